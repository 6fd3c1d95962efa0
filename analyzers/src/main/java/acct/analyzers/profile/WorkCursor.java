package acct.analyzers.profile;

import static acct.formats.parquet.Column.NULL;

import acct.formats.dataset.Dataset;
import acct.formats.dataset.DeviceWorkRow;
import acct.formats.dataset.Rows;
import acct.formats.dataset.Tables;
import java.io.Closeable;
import java.io.IOException;

/** One process's kernels and copies as the device timed them, in the order of their events. */
final class WorkCursor implements Closeable {
    private static final int SEQ = 0;
    private static final int SITE = 1;
    private static final int KIND = 2;
    private static final int START_NS = 3;
    private static final int DURATION_NS = 4;
    private static final int DEVICE = 5;
    private static final int QUEUE = 6;
    private static final int STREAM = 7;
    private static final int BYTES = 8;
    private static final int NAME = 9;

    private final Rows rows;

    WorkCursor(Dataset dataset, int process) throws IOException {
        rows = dataset.rows(
                Tables.DEVICE_WORK,
                process,
                "seq",
                "site",
                "kind",
                "start_ns",
                "duration_ns",
                "device",
                "queue",
                "stream",
                "bytes",
                "name");
    }

    boolean isMeasured() {
        return rows.count() > 0;
    }

    boolean nextUpTo(long seq) throws IOException {
        return rows.nextUpTo(seq);
    }

    int site() {
        return rows.get(SITE) == NULL ? Span.NO_SITE : (int) rows.get(SITE);
    }

    long queue() {
        return rows.get(QUEUE);
    }

    long durationNs() {
        return Math.max(0, rows.get(DURATION_NS));
    }

    Span.Work work() throws IOException {
        return switch (rows.constant(KIND, DeviceWorkRow.Kind.class)) {
            case KERNEL -> Span.Work.KERNEL;
            case UPLOAD -> Span.Work.UPLOAD;
            case DOWNLOAD -> Span.Work.DOWNLOAD;
            case COPY, FILL -> Span.Work.COPY;
        };
    }

    Track stream() {
        return new Track(Track.Type.STREAM, rows.get(DEVICE), rows.get(STREAM));
    }

    Span span(Track track, long offsetNs) throws IOException {
        long startNs = offsetNs + rows.get(START_NS);
        return new Span(
                track,
                rows.get(SEQ),
                site(),
                work(),
                startNs,
                startNs + durationNs(),
                Math.max(0, rows.get(BYTES)),
                true,
                rows.text(NAME));
    }

    @Override
    public void close() throws IOException {
        rows.close();
    }
}
