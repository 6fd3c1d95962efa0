package acct.formats.dataset;

import java.io.Serializable;
import org.jspecify.annotations.Nullable;

public record HealthRow(
        @Doc("the process; NULL if it concerns the whole run") @Nullable
        Integer process,

        @Doc("`unfinished`, `stopped`, `cut`, `damaged`, `unreadable`, `missing_rank`, `bypassed`,"
                + " `running`, `left_out`, `no_places`, `uncertain_model`,"
                + " `hidden_waits`, `hidden_data`, `no_queues`, `no_device_times`, `no_cupti`, `serialized`, `unread_errors`,"
                + " `unfollowed_mpi`, `uninstrumented`, `unchecked_mapping` or `unknown_clause`")
        Problem problem,

        @Doc("the time from which it applies, as in `events.start_ns`") @Nullable
        Long fromNs,

        @Doc("what is missing, and what to do about it") String message,

        @Doc("the directive or call at which it occurred, as in `sites`") @Nullable
        Integer site,

        @Doc("where it has no site, the file in which it occurred") @Nullable
        String file,

        @Doc("the line in that file") @Nullable Integer line)
        implements Serializable {

    /** A problem that has no place. */
    public HealthRow(@Nullable Integer process, Problem problem, @Nullable Long fromNs, String message) {
        this(process, problem, fromNs, message, null, null, null);
    }

    public enum Problem {
        /** The process died. Nothing that it had begun is missing. */
        UNFINISHED,
        STOPPED,
        CUT,
        DAMAGED,
        /** A file that may be one of the run's processes could not be read. */
        UNREADABLE,
        MISSING_RANK,
        /** A program got past the collector, as a static one does. */
        BYPASSED,
        /** A process that uses OpenACC had not ended. */
        RUNNING,
        /** A file of another run lay beside the run's own. */
        LEFT_OUT,
        /** Sites lack their file and line. */
        NO_PLACES,
        /** A device might have mapped data otherwise than the model does. */
        UNCERTAIN_MODEL,
        /** The program may hold waits that neither the runtime nor the source shows. */
        HIDDEN_WAITS,
        /** Some data does not reach the runtime's entry points. */
        HIDDEN_DATA,
        /** The runtime does not show queues at all. */
        NO_QUEUES,
        /** Device times were asked for, and all or some are missing. */
        NO_DEVICE_TIMES,
        /** The process used CUDA, but its calls are out of sight. */
        NO_CUPTI,
        /** GPU counters ran kernels one at a time, so times say nothing of an ordinary run. */
        SERIALIZED,
        /** A log has more errors than were read. */
        UNREAD_ERRORS,
        /** An MPI call's buffers are out of sight. */
        UNFOLLOWED_MPI,
        /** Part of a program that was built by `acct cc` shows no accesses. */
        UNINSTRUMENTED,
        /** A run on the CPU cannot show whether a GPU would find the data. */
        UNCHECKED_MAPPING,
        /** The runtime passed data in a way that acct does not know. */
        UNKNOWN_CLAUSE;

        /** Whether it is about the files that were converted, and not about what the program's runtime shows. */
        public boolean concernsInput() {
            return compareTo(NO_PLACES) <= 0;
        }

        /** Whether part of the run is missing that a recording could have held. */
        public boolean isIncomplete() {
            return losesEvents() || losesProcesses();
        }

        /** Whether there may be a process of which the dataset has little or nothing. */
        public boolean losesProcesses() {
            return this == UNREADABLE || this == MISSING_RANK || this == BYPASSED || this == RUNNING;
        }

        public boolean losesEvents() {
            return this == STOPPED || this == CUT || this == DAMAGED;
        }
    }
}
