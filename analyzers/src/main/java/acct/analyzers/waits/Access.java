package acct.analyzers.waits;

import acct.formats.dataset.Basis;
import acct.formats.dataset.Kind;
import acct.formats.dataset.footprints.ByteSet;
import org.jspecify.annotations.Nullable;

/** One operation's touch on one range of bytes. It is reused for each new one, and copied when it is kept. */
class Access {
    int site;
    long tick;
    Kind kind = Kind.COMPUTE;
    Act act = Act.KERNEL;
    Basis basis = Basis.CERTAIN;
    long start;
    long end;

    /** In a kernel built by `acct cc`, the line that made it. */
    int line = AccessSites.NONE;

    /** Which of its bytes, by their addresses, which are {@code origin} more than start and end; null for all. */
    @Nullable
    ByteSet exactly;

    long origin;

    @Nullable
    DeviceQueues device;

    @Nullable
    Queue queue;

    @Nullable
    String variable;

    /** It has a partner on its own timeline, as each block's kernel and copy have in a pipeline. */
    boolean paired;

    final void set(Access other) {
        site = other.site;
        tick = other.tick;
        kind = other.kind;
        act = other.act;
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

    long size() {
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

    long sharedBytes(Access other) {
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
    @Nullable
    Queue waiter() {
        return act.isByHost() ? null : queue;
    }
}
