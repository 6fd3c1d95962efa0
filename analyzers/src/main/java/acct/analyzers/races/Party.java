package acct.analyzers.races;

import acct.analyzers.memory.Access;
import acct.analyzers.memory.Operation;
import acct.analyzers.ordering.DeviceQueues;
import acct.analyzers.ordering.Queue;
import acct.formats.dataset.Kind;
import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/** One of the two accesses of a race, apart from the replay that found it. */
public record Party(
        int site,
        long tick,
        Kind kind,
        Operation operation,
        int line,
        long size,
        @Nullable String variable,
        @Nullable DeviceId device,
        @Nullable OnQueue queue)
        implements Serializable {

    public record DeviceId(@Nullable String type, long number) implements Serializable {}

    public record OnQueue(long number, DeviceId device) implements Serializable {}

    static Party of(Access access) {
        Queue queue = access.queue;
        return new Party(
                access.site,
                access.tick,
                access.kind,
                access.operation,
                access.line,
                access.size(),
                access.variable,
                access.device == null ? null : of(access.device),
                queue == null ? null : new OnQueue(queue.number, of(queue.device)));
    }

    private static DeviceId of(DeviceQueues device) {
        return new DeviceId(device.type, device.number);
    }
}
