package acct.formats.dataset;

import org.jspecify.annotations.Nullable;

public record CounterRow(
        @Doc("the process") long process,
        @Doc("the counter, as it was named") String name,

        @Doc("the count, scaled up if `coverage` is below 1; NULL if nothing was counted") @Nullable
        Long value,

        @Doc("the same before rounding; NULL if it is a whole number") @Nullable
        Double realValue,

        @Doc("such as `ns`; NULL for plain events") @Nullable
        String unit,

        @Doc("whose work is counted: `thread`, `process`, `system`, `gpu` or `unknown`")
        Counter.Scope scope,

        @Doc("which code is counted: `user`, `kernel`, `all` or `unknown`")
        Counter.Mode mode,

        @Doc("true for a reading, such as a percentage, that cannot be added up")
        boolean isLevel,

        @Doc("time running over time enabled, from 0 to 1; NULL if it is not known") @Nullable
        Double coverage,

        @Doc("the relative error that `perf stat -r` gives; 0.01 is 1 %") @Nullable
        Double spread,

        @Doc("what `acct_expect` said") @Nullable Double expected,

        @Doc("why `value` is NULL, and what to do about it") @Nullable
        String reason,

        @Doc("the same for the rows of a process that were counted together")
        long pass,

        @Doc("`region`, `construct`, `kernel`, `interval`, `thread` (all its life) or `run` (all of a `perf stat`);"
                + " kinds overlap, so add up only one")
        Pass.Kind kind,

        @Doc("the name of the region, the kernel, or the command or CPU that `perf stat` counted") @Nullable
        String region,

        @Doc("the thread, as in `events` or in PAPI's file; NULL if it has no number") @Nullable
        Long thread,

        @Doc("the system's id of the thread") @Nullable Long tid,

        @Doc("for a construct or its kernel, the event's `seq`") @Nullable
        Long seq,

        @Doc("that event's site") @Nullable Long site,

        @Doc("the file in which a named region begins") @Nullable
        String file,

        @Doc("its line") @Nullable Long line,

        @Doc("when counting began, as in `events.start_ns`") @Nullable
        Long startNs,

        @Doc("for how many nanoseconds it went on") @Nullable
        Long durationNs,

        @Doc("nanoseconds on a CPU in that time, over all threads that were counted") @Nullable
        Long cpuNs,

        @Doc("how many passes lie inside this one; acct's own work for them is part of the count") @Nullable
        Long nested,

        @Doc("for a thread, how often it was taken off its CPU") @Nullable
        Long contextSwitches,

        @Doc("for a thread, how often it moved to another CPU") @Nullable
        Long migrations) {}
