package acct.analyzers.profile;

/** A stretch of time, in nanoseconds after the start of the run. */
public record Window(long fromNs, long toNs) {
    public static final Window ALL = new Window(Long.MIN_VALUE, Long.MAX_VALUE);

    public boolean overlaps(long startNs, long endNs) {
        return startNs <= toNs && endNs >= fromNs;
    }
}
