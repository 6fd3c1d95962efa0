package acct.formats.dataset;

import java.io.Serializable;
import org.jspecify.annotations.Nullable;

public record ProcessRow(
        @Doc("the process's number, from 0, in the order of the ranks")
        int process,

        @Doc("its MPI or launcher rank") @Nullable Integer rank,
        @Doc("the machine's name") @Nullable String host,
        @Doc("the process id") @Nullable Long pid,
        @Doc("the executable") @Nullable String program,

        @Doc("the OpenACC runtime: `gcc`, `gcc_callbacks`, `nvhpc`, `cray`, `clacc`, `unknown` or `none`")
        String runtime,

        @Doc("true if it used OpenACC and no accelerator, so that its queues and transfers are those of a modelled GPU")
        boolean modelled,

        @Doc("when its times start, in nanoseconds since 1970") @Nullable
        Long startEpochNs,

        @Doc("nanoseconds from then to the end of its last event")
        long spanNs,

        @Doc("its exit status; NULL if it was killed, or the recording ends early") @Nullable
        Integer exitStatus,

        @Doc("host threads with events") int threads,
        @Doc("its rows in `events`") long events,
        @Doc("its rows in `transfers`") long transfers,

        @Doc("the number of the signal that ended the run, if the process did not exit and `acct check` saw it")
        @Nullable
        Integer signal)
        implements Serializable {

    /** A process of which no signal is known. */
    public ProcessRow(
            int process,
            @Nullable Integer rank,
            @Nullable String host,
            @Nullable Long pid,
            @Nullable String program,
            String runtime,
            boolean modelled,
            @Nullable Long startEpochNs,
            long spanNs,
            @Nullable Integer exitStatus,
            int threads,
            long events,
            long transfers) {
        this(
                process,
                rank,
                host,
                pid,
                program,
                runtime,
                modelled,
                startEpochNs,
                spanNs,
                exitStatus,
                threads,
                events,
                transfers,
                null);
    }

    /** Whether its runtime says which present data a kernel gets. */
    public boolean showsKernelData() {
        return runtime.equals("gcc");
    }

    /** Whether its runtime is known to report a wait under the name of a header. */
    public boolean mayPlaceWaitsInHeaders() {
        return runtime.equals("nvhpc");
    }

    /** Whether its runtime puts synchronous work on CUDA's legacy stream, which waits for all others. */
    public boolean usesLegacyStream() {
        return runtime.startsWith("gcc");
    }
}
