package acct.analyzers.ordering;

/**
 * A hash of an analysis's state between two iterations of a loop. Ticks inside the loop count by their age, so two
 * equal fingerprints say that an iteration left the state as it found it.
 */
public final class Fingerprint {
    private final long loopStart;
    private final long now;
    private final long period;
    private long budget;
    private long hash;

    /** @param period the events in one iteration */
    public Fingerprint(long loopStart, long now, long period) {
        this.loopStart = loopStart;
        this.now = now;
        this.period = period;
        this.budget = (1 << 16) + 16 * period;
    }

    public static long mix(long hash, long value) {
        long mixed = (hash ^ value) * 0x9E3779B97F4A7C15L;
        return (mixed ^ (mixed >>> 29)) + 1;
    }

    public Fingerprint add(long value) {
        budget--;
        hash = mix(hash, value);
        return this;
    }

    public Fingerprint addTick(long tick) {
        return add(tick < loopStart ? tick + 1 : tick - now - 1);
    }

    public long now() {
        return now;
    }

    /** The tick at which the iteration that has just ended began. */
    public long iterationStart() {
        return now - period;
    }

    /** Unless the condition holds, the next iteration may do otherwise, whatever the hash says. */
    public Fingerprint require(boolean condition) {
        budget = condition ? budget : -1;
        return this;
    }

    /** False once a condition has failed, or the state has turned out too large to be worth hashing. */
    public boolean isUsable() {
        return budget >= 0;
    }

    public boolean matches(Fingerprint other) {
        return isUsable() && other.isUsable() && hash == other.hash;
    }
}
