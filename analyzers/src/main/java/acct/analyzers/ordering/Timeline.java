package acct.analyzers.ordering;

import org.jspecify.annotations.Nullable;

/** Work that runs in order: a host thread, a queue, a CUDA stream or an MPI request. Its ticks only grow. */
public class Timeline {
    public static final long NEVER = -1;

    long last = NEVER;
    long passed = NEVER;

    /** What its next work follows on other timelines; null for nothing that the host has not passed. */
    @Nullable
    Clock clock;

    /** Its place in clocks, which it gets when another timeline first follows it. */
    int index = -1;

    /** Notes new work. */
    public void advance(long tick) {
        last = tick;
    }

    /** The tick of its last work. */
    public long last() {
        return last;
    }

    /** Its work up to this tick has finished before anything that begins from now on. */
    public long passed() {
        return passed;
    }

    /** Whether waiting for it may order anything. */
    public boolean isBusy() {
        return last > passed || clock != null;
    }

    /** The last of its ticks that the next work of {@code later} follows; a null {@code later} is the host. */
    public long knownTo(@Nullable Timeline later) {
        Clock known = later == null || index < 0 ? null : later.clock;
        return known == null ? passed : Math.max(passed, known.get(index));
    }

    /** Whether its work at that tick has finished before the next work of {@code later} starts. */
    @SuppressWarnings("ReferenceEquality")
    public boolean precedes(long tick, @Nullable Timeline later) {
        return tick <= passed || this == later || tick <= knownTo(later);
    }
}
