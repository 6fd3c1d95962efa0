package acct.formats.raw;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Objects;
import java.util.PriorityQueue;
import org.jspecify.annotations.Nullable;

/**
 * A cursor over the operations of all threads, in the order of their start. The operations nested in one follow it
 * directly. It allocates only for new shapes.
 */
public final class Operations {
    /** Threads that have more operations, other than the current one. */
    private final PriorityQueue<Waiting> waiting = new PriorityQueue<>();

    private final double nsPerTick;
    private @Nullable Waiting current;
    private ThreadCursor.Slot slot = new ThreadCursor.Slot();
    private int nextInGroup;
    private int thread;
    private int threadsSeen;
    private long bytesRead;

    private static final class Waiting implements Comparable<Waiting> {
        final ThreadCursor cursor;
        final int order;

        Waiting(ThreadCursor cursor, int order) {
            this.cursor = cursor;
            this.order = order;
        }

        @Override
        public int compareTo(Waiting other) {
            int byTime = Long.compare(cursor.startTicks(), other.cursor.startTicks());
            return byTime != 0 ? byTime : Integer.compare(order, other.order);
        }
    }

    /** The chunks are ordered by thread and index. */
    Operations(Collection<Chunk> chunks, double nsPerTick) {
        this.nsPerTick = nsPerTick;
        List<Chunk> ofThread = new ArrayList<>();
        for (Chunk chunk : chunks) {
            if (!ofThread.isEmpty() && ofThread.get(0).thread() != chunk.thread()) {
                ofThread = new ArrayList<>();
            }
            ofThread.add(chunk);
            if (ofThread.size() == 1) {
                waiting.add(new Waiting(new ThreadCursor(ofThread), chunk.thread()));
            }
        }
    }

    /** Moves to the next operation; false at the end. */
    public boolean next() throws IOException {
        if (current != null && nextInGroup < current.cursor.groupSize) {
            slot = current.cursor.group[nextInGroup++];
            return true;
        }
        current = earliest(current);
        if (current == null) {
            return false;
        }
        ThreadCursor cursor = current.cursor;
        if (cursor.number < 0) {
            cursor.number = threadsSeen++;
        }
        thread = cursor.number;
        slot = cursor.group[0];
        nextInGroup = 1;
        return true;
    }

    /** A thread is first read when its time has come, so that only those alive at once take memory. */
    private @Nullable Waiting earliest(@Nullable Waiting spent) throws IOException {
        Waiting candidate = spent;
        while (true) {
            if (candidate != null && readGroup(candidate.cursor)) {
                Waiting rival = waiting.peek();
                if (rival == null || candidate.compareTo(rival) < 0) {
                    return candidate;
                }
                waiting.add(candidate);
            }
            candidate = waiting.poll();
            if (candidate == null || candidate.cursor.groupSize > 0) {
                return candidate;
            }
        }
    }

    private boolean readGroup(ThreadCursor cursor) throws IOException {
        boolean found = cursor.readGroup();
        bytesRead += cursor.bytesStarted;
        cursor.bytesStarted = 0;
        return found;
    }

    public Shape shape() {
        return Objects.requireNonNull(slot.shape, "call next() first");
    }

    /** 0, 1, ... by first appearance. */
    public int thread() {
        return thread;
    }

    /** 0 for a top-level operation. */
    public int depth() {
        return slot.depth;
    }

    /** Since {@link RawHeader#startEpochNs}. */
    public long startNs() {
        return toNs(slot.startTicks);
    }

    /** -1 if it never ended; 0 for a point event. */
    public long durationNs() {
        return slot.endTicks < 0 ? -1 : toNs(slot.endTicks) - toNs(slot.startTicks);
    }

    /** What the routine returned, where {@link Entry} names a result; else 0. */
    public long result() {
        return slot.result;
    }

    /** libgomp's current device type after this call; -1 if not known. */
    public int deviceType() {
        return slot.deviceType;
    }

    /** libgomp's current device number after this call; -1 if not known. */
    public int deviceNumber() {
        return slot.deviceNumber;
    }

    /** For progress; it grows a chunk at a time, to about the file's size. */
    public long bytesRead() {
        return bytesRead;
    }

    /** A length of time that a note gives in the collector's ticks. */
    public long toNs(long ticks) {
        return (long) ((double) ticks * nsPerTick);
    }
}
