package acct.formats.dataset;

import org.jspecify.annotations.Nullable;

public record ErrorRow(
        @Doc("the process") int process,
        @Doc("the record's position in its process, from 0") int id,
        @Doc("the host thread, as in `events`") @Nullable Integer thread,

        @Doc("when it happened, as in `events.start_ns`") @Nullable
        Long timeNs,

        @Doc("the `seq` of the event that was open on that thread; NULL if none was") @Nullable
        Long seq,

        @Doc("that event's site") @Nullable Integer site,

        @Doc("who reported it: `runtime`, `cuda`, `signal`, `exit`, `program` or `sanitizer`")
        Source source,

        @Doc("the runtime, CUDA function, signal, exception type or kernel, or the source given to `acct_error`")
        @Nullable
        String name,

        @Doc("`out_of_memory`, `device_fault`, `mapping`, `crash`, `abort`, `exit` or `other`; or a fact beside an"
                + " error: `faulting_kernel`, `present_entry`, `free_memory`")
        Cause cause,

        @Doc("the CUDA error, signal number or exit status") @Nullable
        Integer code,

        @Doc("what was said") String message,

        @Doc("true if it ended the process, false if a handler got it; NULL if only what follows can tell") @Nullable
        Boolean fatal,

        @Doc("true if it came from an exit handler or a static destructor")
        boolean teardown,

        @Doc("how often it occurred; of many repeats the first few and the last have a row")
        long repeats,

        @Doc("the device that it names") @Nullable Long device,
        @Doc("the host address that it names") @Nullable Long address,

        @Doc("the size of that data, or of the request") @Nullable
        Long bytes,

        @Doc("the innermost script frame's file, or else that of the program's innermost frame") @Nullable
        String file,

        @Doc("that frame's line") @Nullable Integer line,
        @Doc("that frame's function") @Nullable String function) {

    public enum Source {
        RUNTIME,
        CUDA,
        SIGNAL,
        EXIT,
        PROGRAM,
        /** compute-sanitizer or cuda-memcheck, which saw the instruction itself. */
        SANITIZER
    }

    /** The errors are in order from the one that says the most about a failure. */
    public enum Cause {
        /** A kernel failed, and every later call will. */
        DEVICE_FAULT,
        OUT_OF_MEMORY,
        /** Data is not present, or only in part. */
        MAPPING,
        CRASH,
        OTHER,
        ABORT,
        EXIT,
        /** The driver's dump names this kernel. */
        FAULTING_KERNEL,
        /** A runtime's dump of its present table lists this data, with the place that mapped it. */
        PRESENT_ENTRY,
        /** The device had this many bytes free when an allocation failed. */
        FREE_MEMORY;

        public boolean isError() {
            return compareTo(EXIT) <= 0;
        }
    }
}
