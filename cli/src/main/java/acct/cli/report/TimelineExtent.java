package acct.cli.report;

import acct.analyzers.profile.Span;
import acct.analyzers.profile.SpanStream;
import acct.analyzers.profile.Track;
import com.carrotsearch.hppc.LongHashSet;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Predicate;

/** A first look at a timeline: its extent and its tracks, from which a sketch is planned. */
final class TimelineExtent implements SpanStream.Sink {
    private static final int MOST_THREADS = 16;
    private static final int MOST_QUEUES = 32;
    private static final int MOST_MARKED_TRACKS = 32;

    private final LongHashSet marked;
    private final Map<Track, long[]> spansOfTrack = new HashMap<>();
    private final Set<Track> markedTracks = new HashSet<>();
    long spans;
    long firstSeq = Long.MAX_VALUE;
    long lastSeq;
    long fromNs = Long.MAX_VALUE;
    long toNs = Long.MIN_VALUE;

    TimelineExtent(LongHashSet marked) {
        this.marked = marked;
    }

    @Override
    public void span(Span span) {
        spans++;
        firstSeq = Math.min(firstSeq, span.seq());
        lastSeq = Math.max(lastSeq, span.seq());
        fromNs = Math.min(fromNs, span.startNs());
        toNs = Math.max(toNs, span.endNs());
        spansOfTrack.computeIfAbsent(span.track(), any -> new long[1])[0]++;
        if (markedTracks.size() < MOST_MARKED_TRACKS && marked.contains(span.seq())) {
            markedTracks.add(span.track());
        }
    }

    /** The tracks of each lane, from the top. Past a limit, the least busy threads share one, as do such queues. */
    List<List<Track>> lanes() {
        List<List<Track>> lanes = new ArrayList<>();
        addLanes(lanes, track -> track.type().compareTo(Track.Type.THREAD) < 0, Integer.MAX_VALUE);
        addLanes(lanes, track -> track.type() == Track.Type.THREAD, MOST_THREADS);
        addLanes(lanes, Track::isOnDevice, MOST_QUEUES);
        return lanes;
    }

    private void addLanes(List<List<Track>> lanes, Predicate<Track> kind, int most) {
        List<Track> busiestFirst = spansOfTrack.entrySet().stream()
                .filter(entry -> kind.test(entry.getKey()))
                .sorted(Comparator.comparingLong((Map.Entry<Track, long[]> entry) -> -entry.getValue()[0])
                        .thenComparing(Map.Entry::getKey))
                .map(Map.Entry::getKey)
                .toList();
        Set<Track> alone = new TreeSet<>(busiestFirst.subList(0, Math.min(most, busiestFirst.size())));
        markedTracks.stream().filter(kind).forEach(alone::add);
        alone.forEach(track -> lanes.add(List.of(track)));
        if (alone.size() < busiestFirst.size()) {
            lanes.add(busiestFirst.stream()
                    .filter(track -> !alone.contains(track))
                    .toList());
        }
    }
}
