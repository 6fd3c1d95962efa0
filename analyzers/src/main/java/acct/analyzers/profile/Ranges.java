package acct.analyzers.profile;

import acct.formats.dataset.Dataset;
import acct.formats.dataset.Rows;
import acct.formats.dataset.Tables;
import java.io.IOException;
import java.util.Arrays;

/** NVTX ranges as spans. Each goes on the first level where it overlaps no other. */
final class Ranges {
    /** Deeper ranges are left out. */
    private static final int MOST_LEVELS = 8;

    private static final int START_NS = 0;
    private static final int DURATION_NS = 1;
    private static final int FIRST_SEQ = 2;
    private static final int NAME = 3;

    private Ranges() {}

    static void play(Dataset dataset, int process, long offsetNs, Timeline.Sink sink) throws IOException {
        long[] busyUntil = new long[MOST_LEVELS];
        Arrays.fill(busyUntil, Long.MIN_VALUE);
        try (Rows rows = dataset.rows(Tables.NVTX_RANGES, process, "start_ns", "duration_ns", "first_seq", "name")) {
            while (rows.next()) {
                long startNs = offsetNs + rows.get(START_NS);
                int level = 0;
                while (level < MOST_LEVELS && busyUntil[level] > startNs) {
                    level++;
                }
                if (level < MOST_LEVELS) {
                    busyUntil[level] = startNs + Math.max(0, rows.get(DURATION_NS));
                    Track track = new Track(Track.Type.RANGES, 0, level);
                    sink.span(new Span(
                            track,
                            rows.get(FIRST_SEQ),
                            Span.NO_SITE,
                            Span.Work.RANGE,
                            startNs,
                            busyUntil[level],
                            0,
                            true,
                            rows.text(NAME)));
                }
            }
        }
    }
}
