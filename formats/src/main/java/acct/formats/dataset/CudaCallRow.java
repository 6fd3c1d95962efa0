package acct.formats.dataset;

import org.jspecify.annotations.Nullable;

public record CudaCallRow(
        @Doc("the process") long process,
        @Doc("the host thread, as in `events`") long thread,

        @Doc("when a call that blocks began, and when any other returned; as in `events.start_ns`")
        long startNs,

        @Doc("when it returned; NULL if it never did") @Nullable
        Long endNs,

        @Doc("`allocate`, `free`, `launch`, `sync_stream`, `sync_context`, `record_event`, `sync_event` or `reset`")
        Action action,

        @Doc("the driver's function") String name,
        @Doc("the kernel's symbol") @Nullable String kernel,
        @Doc("the context's id") long context,
        @Doc("the stream's handle; 0 for the legacy stream") long stream,

        @Doc("the device address, or the event's handle") @Nullable
        Long handle,

        @Doc("the size of an allocation") @Nullable Long bytes,

        @Doc("the file of the innermost script frame with a line, or else of the program's call") @Nullable
        String file,

        @Doc("its line") @Nullable Long line,
        @Doc("its function") @Nullable String function) {

    /** The ordinal is the number in raw files. */
    public enum Action {
        ALLOCATE,
        FREE,
        LAUNCH,
        SYNC_STREAM,
        SYNC_CONTEXT,
        RECORD_EVENT,
        SYNC_EVENT,
        RESET
    }
}
