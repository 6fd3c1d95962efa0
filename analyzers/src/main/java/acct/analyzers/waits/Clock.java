package acct.analyzers.waits;

import com.carrotsearch.hppc.IntIntHashMap;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** One queue's vector clock, kept sparse: what the host has passed is not repeated for each queue. */
final class Clock {
    private static final int MOST_SEARCHED = 8;
    private static final Queue[] NO_SOURCES = {};
    private static final long[] NO_TICKS = {};

    /** The host, and so everything enqueued from now on, comes after this queue's ticks up to here. */
    long passed = Queue.NEVER;

    /** An edge says that this queue's later work comes after a tick of another queue. */
    private int edges;

    private Queue[] sources = NO_SOURCES;
    private long[] ticks = NO_TICKS;

    /** Each source's edge by its queue's index, once there are many. */
    private @Nullable IntIntHashMap positions;

    int edges() {
        return edges;
    }

    Queue source(int edge) {
        return sources[edge];
    }

    long tick(int edge) {
        return ticks[edge];
    }

    /** The last tick of that queue that an edge gives. */
    long follows(Queue source) {
        int edge = edgeFrom(source);
        return edge < 0 ? Queue.NEVER : ticks[edge];
    }

    private int edgeFrom(Queue source) {
        if (positions != null) {
            return positions.getOrDefault(source.index, -1);
        }
        int edge = edges - 1;
        while (edge >= 0 && !sources[edge].equals(source)) {
            edge--;
        }
        return edge;
    }

    void follow(Queue source, long tick) {
        int edge = edgeFrom(source);
        if (edge < 0) {
            edge = edges++;
            if (edge == sources.length || edge >= MOST_SEARCHED) {
                makeRoom(source, edge);
            }
            sources[edge] = source;
        }
        ticks[edge] = tick;
    }

    private void makeRoom(Queue source, int edge) {
        if (edge == sources.length) {
            sources = Arrays.copyOf(sources, Math.max(1, 2 * edge));
            ticks = Arrays.copyOf(ticks, sources.length);
        }
        if (edge >= MOST_SEARCHED) {
            if (positions == null) {
                positions = new IntIntHashMap();
                for (int known = 0; known < edge; known++) {
                    positions.put(sources[known].index, known);
                }
            }
            positions.put(source.index, edge);
        }
    }

    void dropEdges() {
        edges = 0;
        if (positions != null) {
            positions = null;
            sources = NO_SOURCES;
            ticks = NO_TICKS;
        }
    }

    /** Makes an unused clock equal to another. */
    void copy(Clock other) {
        passed = other.passed;
        for (int edge = 0; edge < other.edges; edge++) {
            follow(other.sources[edge], other.ticks[edge]);
        }
    }
}
