package acct.formats.raw;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A cursor over the operations of all threads, in the order of their start. The operations nested in one follow it
 * directly. It allocates only for new shapes.
 */
public final class Operations {
    /** Threads that have more operations, other than the current one. */
    private final ThreadQueue waiting;

    private final double nsPerTick;
    private @Nullable ThreadCursor current;

    /** What the current thread has read ahead: the slots from {@code next} up to {@code end}. */
    private Slot[] slots = {};

    private int next;
    private int end;

    /** When another thread's turn comes. */
    private long rivalTicks;

    private Slot slot = new Slot();
    private int thread;
    private int threadsSeen;
    private long bytesRead;

    /** The chunks are ordered by thread and index. */
    Operations(Collection<Chunk> chunks, double nsPerTick) {
        this.nsPerTick = nsPerTick;
        List<ThreadCursor> threads = new ArrayList<>();
        List<Chunk> ofThread = new ArrayList<>();
        for (Chunk chunk : chunks) {
            if (!ofThread.isEmpty() && ofThread.get(0).thread() != chunk.thread()) {
                ofThread = new ArrayList<>();
            }
            ofThread.add(chunk);
            if (ofThread.size() == 1) {
                threads.add(new ThreadCursor(ofThread));
            }
        }
        waiting = new ThreadQueue(threads);
    }

    /** Moves to the next operation; false at the end. */
    public boolean next() throws IOException {
        if ((next == end || (slots[next].startTicks >= rivalTicks && slots[next].depth == 0)) && !turn()) {
            return false;
        }
        slot = slots[next++];
        return true;
    }

    /** Turns to the thread whose operation is next. */
    private boolean turn() throws IOException {
        ThreadCursor earliest = current;
        if (earliest != null && next < end) {
            earliest.next = next;
            earliest.nextTicks = slots[next].startTicks;
            earliest = waiting.exchange(earliest);
        } else if (earliest != null) {
            earliest.next = end;
        }
        if (earliest == null || earliest.next == earliest.count) {
            earliest = readAhead(earliest);
        }
        current = earliest;
        if (earliest == null) {
            return false;
        }
        if (earliest.number < 0) {
            earliest.number = threadsSeen++;
        }
        thread = earliest.number;
        slots = earliest.slots;
        next = earliest.next;
        end = earliest.count;
        rivalTicks = waiting.earliestTicks();
        return true;
    }

    /** A thread is first read when its time has come, so that only those alive at once take memory. */
    private @Nullable ThreadCursor readAhead(@Nullable ThreadCursor spent) throws IOException {
        ThreadCursor earliest = spent;
        while (earliest == null || earliest.next == earliest.count) {
            if (earliest != null) {
                bytesRead += earliest.readBatch();
            }
            if (earliest != null && earliest.count > 0) {
                earliest = waiting.exchange(earliest);
            } else if (waiting.isEmpty()) {
                return null;
            } else {
                earliest = waiting.removeEarliest();
            }
        }
        return earliest;
    }

    public Shape shape() {
        Shape shape = Objects.requireNonNull(slot.shape, "call next() first");
        if (shape.attachment == null) {
            shape.attachment = shape.firstOfSite.attachment;
        }
        return shape;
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
