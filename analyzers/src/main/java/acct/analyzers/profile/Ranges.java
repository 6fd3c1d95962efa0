package acct.analyzers.profile;

import static acct.formats.parquet.Column.NULL;

import acct.formats.dataset.Dataset;
import acct.formats.dataset.ProcessRow;
import acct.formats.dataset.Rows;
import acct.formats.dataset.Tables;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** NVTX ranges as spans. Each goes on the first level where it overlaps no other. */
final class Ranges {
    /** Deeper ranges are left out. */
    private static final int MOST_LEVELS = 8;

    /** Ranges are stored as they end. Sorting puts outer ones on top, and batches bound the memory. */
    private static final int BATCH = 1 << 16;

    private static final int START_NS = 0;
    private static final int DURATION_NS = 1;
    private static final int FIRST_SEQ = 2;
    private static final int NAME = 3;

    private record Range(
            long startNs, long endNs, long seq, @Nullable String name) {}

    private Ranges() {}

    static void play(Dataset dataset, ProcessRow process, long offsetNs, SpanStream.Sink sink) throws IOException {
        long[] busyUntil = new long[MOST_LEVELS];
        Arrays.fill(busyUntil, Long.MIN_VALUE);
        List<Range> batch = new ArrayList<>();
        try (Rows rows =
                dataset.rows(Tables.NVTX_RANGES, process.process(), "start_ns", "duration_ns", "first_seq", "name")) {
            while (rows.next()) {
                long startNs = rows.get(START_NS);
                long endNs = rows.get(DURATION_NS) == NULL ? process.spanNs() : startNs + rows.get(DURATION_NS);
                batch.add(new Range(
                        offsetNs + startNs, offsetNs + Math.max(startNs, endNs), rows.get(FIRST_SEQ), rows.text(NAME)));
                if (batch.size() == BATCH) {
                    place(batch, busyUntil, sink);
                }
            }
        }
        place(batch, busyUntil, sink);
    }

    private static void place(List<Range> batch, long[] busyUntil, SpanStream.Sink sink) throws IOException {
        batch.sort(Comparator.comparingLong(Range::startNs).thenComparingLong(range -> -range.endNs()));
        for (Range range : batch) {
            int level = 0;
            while (level < MOST_LEVELS && busyUntil[level] > range.startNs()) {
                level++;
            }
            if (level < MOST_LEVELS) {
                busyUntil[level] = range.endNs();
                Track track = new Track(Track.Type.RANGES, 0, level);
                sink.span(new Span(
                        track,
                        range.seq(),
                        Span.NO_SITE,
                        Span.Work.RANGE,
                        range.startNs(),
                        range.endNs(),
                        0,
                        true,
                        range.name()));
            }
        }
        batch.clear();
    }
}
