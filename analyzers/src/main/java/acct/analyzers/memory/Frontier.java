package acct.analyzers.memory;

import acct.analyzers.ordering.Timeline;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;

/**
 * The latest of some pending accesses, each with the span of those that it follows. Whatever follows or misses these
 * conflicts with none of them, so a correct program seldom needs a search.
 */
final class Frontier {
    /** A wider one is tidied only when it has doubled, and rules nothing out. */
    private static final int NARROW = 16;

    private static final Point[] NONE = {};

    /** Those past the size are spare. */
    private Point[] points = NONE;

    private int size;
    private int tidyAt;

    private static final class Point {
        Timeline timeline;
        long tick;
        long start;
        long end;

        Point(Timeline timeline) {
            this.timeline = timeline;
        }

        boolean overlaps(Access access) {
            return start < access.end && access.start < end;
        }

        void span(long from, long to) {
            start = Math.min(start, from);
            end = Math.max(end, to);
        }
    }

    /** Whether no access can be both unordered with this one and on its bytes. */
    boolean rulesOut(Access access) {
        for (int i = 0; i < size; i++) {
            Point point = points[i];
            if ((size > NARROW && i >= NARROW)
                    || (point.overlaps(access) && !point.timeline.precedes(point.tick, access.queue))) {
                return false;
            }
        }
        return true;
    }

    @SuppressWarnings("ReferenceEquality")
    void add(Timeline timeline, Access access) {
        long start = access.start;
        long end = access.end;
        for (int i = size <= NARROW || size >= tidyAt ? size - 1 : -1; i >= 0; i--) {
            Point point = points[i];
            if (point.tick <= point.timeline.passed()) {
                remove(i);
            } else if (point.timeline == timeline
                    // While there is room, other bytes keep their own point, so that the spans stay tight.
                    || ((size > NARROW / 2 || point.overlaps(access))
                            && point.timeline.precedes(point.tick, timeline))) {
                start = Math.min(start, point.start);
                end = Math.max(end, point.end);
                remove(i);
            }
        }
        if (size > NARROW && size >= tidyAt) {
            keepOneOfEachTimeline();
        }
        if (size == points.length) {
            points = Arrays.copyOf(points, 2 * size + 1);
        }
        if (points[size] == null) {
            points[size] = new Point(timeline);
        }
        Point point = points[size++];
        if (point.timeline != timeline) {
            point.timeline = timeline;
        }
        point.tick = access.tick;
        point.start = start;
        point.end = end;
    }

    private void remove(int i) {
        if (i != --size) {
            Point spare = points[i];
            points[i] = points[size];
            points[size] = spare;
        }
    }

    private void keepOneOfEachTimeline() {
        Map<Timeline, Point> kept = new HashMap<>();
        for (int i = size - 1; i >= 0; i--) {
            Point point = points[i];
            Point twin = kept.putIfAbsent(point.timeline, point);
            if (twin != null) {
                twin.tick = Math.max(twin.tick, point.tick);
                twin.span(point.start, point.end);
                remove(i);
            }
        }
        tidyAt = 2 * size;
    }
}
