package acct.formats.dataset;

import java.io.Serializable;
import org.jspecify.annotations.Nullable;

public record CounterSetupRow(
        @Doc("the process") int process,
        @Doc("who counted: `acct`, `perf_stat` or `papi`") Tool tool,
        @Doc("the CPU's brand string") @Nullable String cpu,

        @Doc("vendor, family and model, such as `GenuineIntel-6-26`; on Arm, implementer and part") @Nullable
        String cpuId,

        @Doc("the greatest clock rate that the machine states, in MHz; boost can exceed it") @Nullable
        Long maxMhz,

        @Doc("true if cores run several threads at once") @Nullable
        Boolean smt,

        @Doc("the release of Linux") @Nullable String kernel,
        @Doc("true in a virtual machine") @Nullable Boolean virtualized)
        implements Serializable {

    public enum Tool {
        ACCT,
        PERF_STAT,
        PAPI
    }
}
