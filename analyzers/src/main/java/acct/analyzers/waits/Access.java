package acct.analyzers.waits;

import acct.formats.dataset.Basis;
import acct.formats.dataset.Kind;
import org.jspecify.annotations.Nullable;

/** One operation's touch on one range of bytes. It is reused for each new one, and copied when it is kept. */
final class Access {
    int site;
    long tick;
    Kind kind = Kind.COMPUTE;
    Act act = Act.KERNEL;
    Basis basis = Basis.CERTAIN;
    long start;
    long end;

    @Nullable
    DeviceQueues device;

    @Nullable
    Queue queue;

    @Nullable
    String variable;

    /** It has a partner on its own timeline, as each block's kernel and copy have in a pipeline. */
    boolean paired;

    void set(Access other) {
        site = other.site;
        tick = other.tick;
        kind = other.kind;
        act = other.act;
        basis = other.basis;
        start = other.start;
        end = other.end;
        device = other.device;
        queue = other.queue;
        variable = other.variable;
        paired = other.paired;
    }

    Access copy() {
        Access copy = new Access();
        copy.set(this);
        return copy;
    }

    long size() {
        return end - start;
    }

    boolean overlaps(Access other) {
        return start < other.end && other.start < end;
    }
}
