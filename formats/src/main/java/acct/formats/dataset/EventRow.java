package acct.formats.dataset;

import org.jspecify.annotations.Nullable;

public record EventRow(
        @Doc("the process, as in `processes`") long process,
        @Doc("the event's position in its process, from 0") long seq,

        @Doc("the host thread, numbered from 0 in each process") @Nullable
        Long thread,

        @Doc("`compute`, `enter_data`, `exit_data`, `update`, `wait`, `test`, `host_data`, `memcpy`, `allocate`,"
                + " `free`, `query`, `init`, `set_device` or `shutdown`; a data region is an `enter_data` and"
                + " an `exit_data`")
        Kind kind,

        @Doc("when the host began it, in nanoseconds after the process's `start_epoch_ns`; NULL in a log") @Nullable
        Long startNs,

        @Doc("nanoseconds that the host spent in it; NULL if it never ended, or is known from the source alone")
        @Nullable
        Long durationNs,

        @Doc("`host`, `nvidia`, `radeon` or `other`") @Nullable
        String deviceType,

        @Doc("the device number") @Nullable Long device,

        @Doc("the async queue; -1 for the default queue of a bare `async`, NULL if synchronous") @Nullable
        Long queue,

        @Doc("where it came from, as in `sites`") long site,
        @Doc("the site's corrected file") @Nullable String file,

        @Doc("the site's corrected line, a directive's first") @Nullable
        Long line,

        @Doc("the site's function") @Nullable String function,

        @Doc("for a kernel, the `seq` of the `use` rows in `mappings` that list its data; NULL if none is in sight")
        @Nullable
        Long usesSeq) {

    public static final String HOST = "host";
    public static final long DEFAULT_QUEUE = -1;
}
