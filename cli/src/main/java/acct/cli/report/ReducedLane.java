package acct.cli.report;

import acct.analyzers.Words;
import acct.analyzers.profile.Span;
import acct.analyzers.profile.Track;
import acct.formats.dataset.Names;
import com.google.gson.stream.JsonWriter;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;

/** A lane of the page: single spans, and blocks that sum up runs of short ones. Both are rows of a flat array. */
final class ReducedLane {
    private static final int WORKS = Span.Work.values().length;

    final int index;
    private final List<Track> tracks;
    private final long blockNs;

    /** Start, duration, seq, directive, work, bytes, name. */
    private final DeltaColumns spans = new DeltaColumns(7, 0, 2);

    /** Start, duration, count, and the time in each kind of work. */
    private final DeltaColumns blocks = new DeltaColumns(3 + WORKS, 0);

    private final long[] busyNs = new long[WORKS];
    private long count;
    private long startNs;
    private long endNs;
    private long closesAtNs = Long.MIN_VALUE;
    private boolean measured;

    /** @param blockNs how long a block may grow */
    ReducedLane(int index, List<Track> tracks, long blockNs) {
        this.index = index;
        this.tracks = tracks;
        this.blockNs = blockNs;
    }

    void keep(Span span, int directive, int name) {
        measured |= span.measured();
        closeBlock();
        spans.add(
                span.startNs(),
                span.endNs() - span.startNs(),
                span.seq(),
                directive,
                span.work().ordinal(),
                span.bytes(),
                name);
    }

    void sum(Span span) {
        measured |= span.measured();
        // Only forwards: the spans of a shared lane are not in order, and must not open a block each.
        if (span.startNs() > closesAtNs) {
            closeBlock();
            closesAtNs = span.startNs() + blockNs;
        }
        startNs = count == 0 ? span.startNs() : Math.min(startNs, span.startNs());
        endNs = count == 0 ? span.endNs() : Math.max(endNs, span.endNs());
        count++;
        busyNs[span.work().ordinal()] += span.endNs() - span.startNs();
    }

    private void closeBlock() {
        if (count > 0) {
            long[] row = Arrays.copyOf(new long[] {startNs, endNs - startNs, count}, 3 + WORKS);
            System.arraycopy(busyNs, 0, row, 3, WORKS);
            blocks.add(row);
            Arrays.fill(busyNs, 0);
            count = 0;
        }
    }

    void write(JsonWriter json) throws IOException {
        closeBlock();
        Track first = tracks.get(0);
        boolean host = first.type() == Track.Type.THREAD;
        String name =
                tracks.size() == 1 ? first.name() : Words.count(tracks.size(), host ? "more thread" : "more queue");
        json.beginObject()
                .name("name")
                .value(name)
                .name("type")
                .value(Names.of(first.type()))
                .name("measured")
                .value(measured);
        spans.write(json.name("spans"));
        blocks.write(json.name("blocks"));
        json.endObject();
    }
}
