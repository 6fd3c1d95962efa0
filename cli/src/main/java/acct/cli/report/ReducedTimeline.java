package acct.cli.report;

import acct.analyzers.profile.Profile;
import acct.analyzers.profile.Span;
import acct.analyzers.profile.SpanStream;
import acct.analyzers.profile.Track;
import acct.analyzers.profile.Window;
import acct.formats.dataset.ProcessRow;
import com.carrotsearch.hppc.LongHashSet;
import com.google.gson.stream.JsonWriter;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;

/** One process's timeline, reduced to a size that does not depend on the number of its events. */
final class ReducedTimeline implements SpanStream.Sink {
    /** These are for the whole page, and are shared among its timelines. */
    private static final int DETAILED_EVENTS = 100_000;

    private static final int BLOCKS = 40_000;
    private static final int MOST_BLOCKS_OF_A_LANE = 8_000;
    private static final int LEAST_BLOCKS_OF_A_LANE = 100;

    private final Profile profile;
    private final ProcessRow process;
    private final TimelineExtent outline;
    private final LongHashSet marked;
    private final DetailedEvents detail;
    private final long fromNs;
    private final long toNs;
    private final long blockNs;
    private final int budget;
    private final List<ReducedLane> lanes = new ArrayList<>();
    private final Map<Track, ReducedLane> laneOfTrack = new HashMap<>();
    private final Map<String, Integer> names = new LinkedHashMap<>();
    private final Map<Long, ReducedLevel> memory = new TreeMap<>();

    /** The waiter's seq, and lane and time at both ends, and whether the wait is certain. */
    private final DeltaColumns arrows = new DeltaColumns(6, 0, 2, 4);

    private long kept;

    private ReducedTimeline(Profile profile, ProcessRow process, Window window, List<Long> seqs, int timelines)
            throws IOException {
        this.profile = profile;
        this.process = process;
        marked = new LongHashSet();
        seqs.forEach(marked::add);
        outline = new TimelineExtent(marked);
        SpanStream.play(profile.run(), process, window, outline);
        budget = DETAILED_EVENTS / timelines;
        detail = new DetailedEvents(outline.firstSeq, outline.lastSeq, seqs, budget);
        fromNs = Math.max(outline.fromNs, window.fromNs());
        toNs = Math.min(outline.toNs, window.toNs());
        List<List<Track>> groups = outline.lanes();
        int blocks = Math.min(MOST_BLOCKS_OF_A_LANE, BLOCKS / timelines / Math.max(1, groups.size()));
        blockNs = Math.max(1, (toNs - fromNs) / Math.max(LEAST_BLOCKS_OF_A_LANE, blocks));
        for (List<Track> tracks : groups) {
            ReducedLane lane = new ReducedLane(lanes.size(), tracks, blockNs);
            lanes.add(lane);
            tracks.forEach(track -> laneOfTrack.put(track, lane));
        }
    }

    /**
     * @param marked the events that findings point at, which are always kept
     * @param timelines how many the page has
     */
    static ReducedTimeline of(Profile profile, ProcessRow process, Window window, List<Long> marked, int timelines)
            throws IOException {
        ReducedTimeline sketch = new ReducedTimeline(profile, process, window, marked, timelines);
        SpanStream.play(profile.run(), process, window, sketch);
        return sketch;
    }

    long spans() {
        return outline.spans;
    }

    @Override
    public void span(Span span) {
        boolean stands = detail.holds(span.seq()) || span.endNs() - span.startNs() > 4 * blockNs;
        // One event can have any number of spans, so the budget for events does not bound them.
        if ((stands && kept < 5L * budget) || marked.contains(span.seq())) {
            kept++;
            lane(span)
                    .keep(
                            span,
                            span.site() == Span.NO_SITE ? -1 : profile.indexOf(span.site()),
                            span.name() == null ? -1 : names.computeIfAbsent(span.name(), any -> names.size()));
        } else {
            lane(span).sum(span);
        }
    }

    @Override
    public void arrow(Span from, Span to, boolean certain) {
        if (detail.holds(to.seq()) && arrows.rows() < budget && lane(from).index != lane(to).index) {
            long resumesNs = Math.min(Math.max(from.endNs(), to.startNs()), to.endNs());
            arrows.add(
                    to.seq(),
                    lane(from).index,
                    from.endNs(),
                    lane(to).index,
                    to.work() == Span.Work.WAIT ? to.endNs() : resumesNs,
                    certain ? 1 : 0);
        }
    }

    @Override
    public void memory(long device, long atNs, long bytes) {
        memory.computeIfAbsent(device, any -> new ReducedLevel(blockNs)).add(atNs, bytes);
    }

    private ReducedLane lane(Span span) {
        return Objects.requireNonNull(laneOfTrack.get(span.track()));
    }

    void write(JsonWriter json) throws IOException {
        json.beginObject().name("process").value(process.process());
        json.name("from").value(fromNs).name("to").value(toNs).name("lanes").beginArray();
        for (ReducedLane lane : lanes) {
            lane.write(json);
        }
        arrows.write(json.endArray().name("arrows"));
        json.name("names").beginArray();
        for (String name : names.keySet()) {
            json.value(name);
        }
        json.endArray().name("memory").beginArray();
        for (Map.Entry<Long, ReducedLevel> level : memory.entrySet()) {
            level.getValue()
                    .write(json.beginObject()
                            .name("device")
                            .value(level.getKey())
                            .name("points"));
            json.endObject();
        }
        json.endArray().endObject();
    }
}
