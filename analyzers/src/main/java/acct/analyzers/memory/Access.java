package acct.analyzers.memory;

import acct.analyzers.ordering.DeviceQueues;
import acct.analyzers.ordering.Queue;
import acct.formats.dataset.Basis;
import acct.formats.dataset.Kind;
import acct.formats.dataset.footprints.ByteSet;
import org.jspecify.annotations.Nullable;

/** One operation's touch on one range of bytes. It is reused for each new one, and copied when it is kept. */
public class Access {
    public static final int NO_LINE = -1;

    public int site;
    public long tick;
    public Kind kind = Kind.COMPUTE;
    public Operation operation = Operation.KERNEL;
    public Basis basis = Basis.CERTAIN;
    public long start;
    public long end;

    /** In a kernel built by `acct cc`, the line that made it. */
    public int line = NO_LINE;

    /** Which of its bytes, by their addresses, which are {@code origin} more than start and end; null for all. */
    public @Nullable ByteSet exactly;

    public long origin;

    public @Nullable DeviceQueues device;

    public @Nullable Queue queue;

    public @Nullable String variable;

    /** It has a partner on its own timeline, as each block's kernel and copy have in a pipeline. */
    public boolean paired;

    /** Makes it one of another event, or of other host code. */
    public void begin(int newSite, long newTick, Kind newKind, DeviceQueues newDevice, @Nullable Queue newQueue) {
        site = newSite;
        tick = newTick;
        kind = newKind;
        device = newDevice;
        queue = newQueue;
    }

    final void set(Access other) {
        site = other.site;
        tick = other.tick;
        kind = other.kind;
        operation = other.operation;
        basis = other.basis;
        start = other.start;
        end = other.end;
        line = other.line;
        exactly = other.exactly;
        origin = other.origin;
        device = other.device;
        queue = other.queue;
        variable = other.variable;
        paired = other.paired;
    }

    /** Whether it is to the same bytes as another of its lane, and under the same name. */
    @SuppressWarnings("ReferenceEquality") // Names come from a table, and a wrong no only costs time.
    final boolean repeats(Access other) {
        return start == other.start
                && end == other.end
                && exactly == other.exactly
                && origin == other.origin
                && variable == other.variable
                && kind == other.kind;
    }

    Access copy() {
        Access copy = new Access();
        copy.set(this);
        return copy;
    }

    public long size() {
        return exactly == null ? end - start : exactly.size();
    }

    boolean overlaps(Access other) {
        if (start >= other.end || other.start >= end) {
            return false;
        } else if (exactly == null) {
            return other.exactly == null || other.overlaps(this);
        }
        return other.exactly == null
                ? exactly.next(origin + other.start) < origin + other.end
                : !exactly.and(other.exactly).isEmpty();
    }

    public long sharedBytes(Access other) {
        if (exactly != null) {
            return exactly.and(other.bytes(origin)).size();
        }
        return other.exactly != null
                ? other.sharedBytes(this)
                : Math.min(end, other.end) - Math.max(start, other.start);
    }

    /** Its addresses, given those of the space. */
    ByteSet bytes(long spaceOrigin) {
        return exactly != null ? exactly : ByteSet.of(spaceOrigin + start, spaceOrigin + end);
    }

    /** The queue that would have to wait for it to come later; null for the host. */
    public @Nullable Queue waiter() {
        return operation.isByHost() ? null : queue;
    }
}
