package acct.analyzers.waits;

import acct.formats.dataset.Kind;
import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/** One of the two accesses of a race, apart from the replay that found it. */
record Party(
        int site,
        long tick,
        Kind kind,
        Act act,
        int line,
        long size,
        @Nullable String variable,
        @Nullable Device device,
        @Nullable OnQueue queue)
        implements Serializable {

    record Device(@Nullable String type, long number) implements Serializable {}

    record OnQueue(long number, Device device) implements Serializable {}

    static Party of(Access access) {
        Queue queue = access.queue;
        return new Party(
                access.site,
                access.tick,
                access.kind,
                access.act,
                access.line,
                access.size(),
                access.variable,
                access.device == null ? null : of(access.device),
                queue == null ? null : new OnQueue(queue.number, of(queue.device)));
    }

    private static Device of(DeviceQueues device) {
        return new Device(device.type, device.number);
    }
}
