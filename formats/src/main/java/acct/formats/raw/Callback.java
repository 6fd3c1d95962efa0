package acct.formats.raw;

import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/** An event of the profiling interface, with the runtime's own values. What lay past valid_bytes is UNKNOWN or null. */
public final class Callback extends Shape {
    public static final long UNKNOWN = Long.MIN_VALUE;

    /** The {@code acc_event_t}; for a pair, that of its start. */
    public final int event;

    public final Target target;
    public final Reported reported;
    public final long parentConstruct;
    public final boolean implicit;

    /** Null unless this is a data event. */
    public final @Nullable Data data;

    /** Null unless this is a launch. */
    public final @Nullable String kernelName;

    public record Target(long deviceType, long deviceNumber, long async) implements Serializable {}

    public record Reported(@Nullable String file, @Nullable String function, long line, long endLine)
            implements Serializable {}

    public record Data(@Nullable String variable, long bytes, long hostAddress, long deviceAddress)
            implements Serializable {}

    public Callback(
            int event,
            @Nullable CodeAddress caller,
            Target target,
            Reported reported,
            long parentConstruct,
            boolean implicit,
            @Nullable Data data,
            @Nullable String kernelName) {
        super(caller);
        this.event = event;
        this.target = target;
        this.reported = reported;
        this.parentConstruct = parentConstruct;
        this.implicit = implicit;
        this.data = data;
        this.kernelName = kernelName;
    }

    /** Whether it has no end event: runtime_shutdown, create, delete, alloc or free. */
    public boolean isPoint() {
        return event >= 5 && event <= 9;
    }
}
