package acct.formats.dataset;

import org.jspecify.annotations.Nullable;

public record NvtxRangeRow(
        @Doc("the process, as in `processes`") long process,

        @Doc("the host thread that began it, as in `events`")
        long thread,

        @Doc("its name") @Nullable String name,

        @Doc("when it began, on the clock of `events.start_ns`")
        long startNs,

        @Doc("its length in nanoseconds; NULL if it never ended") @Nullable
        Long durationNs,

        @Doc("the `seq` of the first event that began after it did")
        long firstSeq,

        @Doc("one more than the `seq` of the last event that began in it; NULL if it never ended") @Nullable
        Long endSeq) {}
