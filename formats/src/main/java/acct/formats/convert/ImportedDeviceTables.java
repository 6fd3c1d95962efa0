package acct.formats.convert;

import static acct.formats.parquet.Column.NULL;

import acct.formats.dataset.DatasetBuilder;
import acct.formats.dataset.Tables;
import java.io.Closeable;
import java.io.IOException;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.Map;

/** Writes one imported process's device work, stream waits and NVTX ranges. UNKNOWN is the tables' NULL. */
final class ImportedDeviceTables implements Closeable {
    private static final int MOST_OPEN_RANGES = 100_000;

    private final int process;
    private final RowWriter work;
    private final RowWriter waits;
    private final RowWriter ranges;
    private final Map<Long, Range> open = new LinkedHashMap<>();

    private record Range(Aside.RangeStart start, long firstSeq) {}

    ImportedDeviceTables(DatasetBuilder dataset, int process) throws IOException {
        this.process = process;
        work = new RowWriter(dataset, Tables.DEVICE_WORK, process);
        waits = new RowWriter(dataset, Tables.STREAM_WAITS, process);
        ranges = new RowWriter(dataset, Tables.NVTX_RANGES, process);
    }

    void work(ImportedWork done, long seq, long site, long queue) throws IOException {
        work.number(process).number(seq).number(site).constant(done.kind);
        work.number(done.startNs)
                .number(done.endNs - done.startNs)
                .number(done.device)
                .number(queue)
                .number(done.stream);
        work.number(done.callStartNs).number(done.callEndNs == NULL ? NULL : done.callEndNs - done.callStartNs);
        work.number(done.bytes)
                .number(done.pageable)
                .text(done.name)
                .number(done.blocks)
                .number(done.multiprocessors)
                .end();
    }

    void streamWait(Aside.StreamWait wait, long seq) throws IOException {
        waits.number(process).number(seq).number(wait.startNs()).number(wait.waitingStream());
        waits.number(wait.awaitedStream()).number(wait.awaitedUpToNs()).end();
    }

    void begin(Aside.RangeStart start, long nextSeq) throws IOException {
        open.put(start.id(), new Range(start, nextSeq));
        if (open.size() > MOST_OPEN_RANGES) {
            Iterator<Range> oldest = open.values().iterator();
            write(oldest.next(), NULL, NULL);
            oldest.remove();
        }
    }

    void end(Aside.RangeEnd end, long nextSeq) throws IOException {
        Range range = open.remove(end.id());
        if (range != null) {
            write(range, end.endNs() - range.start().startNs(), nextSeq);
        }
    }

    private void write(Range range, long durationNs, long endSeq) throws IOException {
        ranges.number(process)
                .number(range.start().thread())
                .text(range.start().name())
                .number(range.start().startNs());
        ranges.number(durationNs).number(range.firstSeq()).number(endSeq).end();
    }

    void finish() throws IOException {
        for (Range range : open.values()) {
            write(range, NULL, NULL);
        }
    }

    long workCount() {
        return work.rows();
    }

    @Override
    public void close() throws IOException {
        try (work;
                waits;
                ranges) {
            // Closes all three, even if one fails.
        }
    }
}
