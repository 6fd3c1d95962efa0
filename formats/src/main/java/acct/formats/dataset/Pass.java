package acct.formats.dataset;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The counts that were taken together, over one pass through a region. {@link CounterRow} describes the fields. */
public final class Pass {
    public enum Kind {
        REGION,
        CONSTRUCT,
        KERNEL,
        INTERVAL,
        THREAD,
        RUN;

        /** Whether passes of this kind hold all others of their thread or process. */
        public boolean isWhole() {
            return this == THREAD || this == RUN;
        }
    }

    public final Kind kind;
    public final List<Count> counts = new ArrayList<>();
    public @Nullable String region;
    public @Nullable Long thread;
    public @Nullable Long tid;
    public @Nullable Long seq;
    public @Nullable Long site;
    public @Nullable String file;
    public @Nullable Long line;
    public @Nullable Long startNs;
    public @Nullable Long durationNs;
    public @Nullable Long cpuNs;
    public @Nullable Long nested;
    public @Nullable Long contextSwitches;
    public @Nullable Long migrations;

    public Pass(Kind kind, @Nullable String region) {
        this.kind = kind;
        this.region = region;
    }
}
