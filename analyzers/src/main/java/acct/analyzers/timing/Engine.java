package acct.analyzers.timing;

import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;

/** A copy engine or a device's multiprocessors, as a forecast books them. Work that was booked first keeps its place. */
final class Engine {
    private static final int WHOLE = 1000;

    /** How much of it is taken from each time on. */
    private final TreeMap<Long, Integer> loads = new TreeMap<>(Map.of(Long.MIN_VALUE, 0));

    /** Books work that needs a share of the engine, and gives its end; it slows where less than that is free. */
    long book(long readyNs, long durationNs, double share) {
        int needed = Math.max(1, (int) (share * WHOLE));
        long at = readyNs;
        for (long left = durationNs; left > 0; ) {
            int load = loadAt(at);
            int taken = Math.min(needed, WHOLE - load);
            long next = Objects.requireNonNullElse(loads.higherKey(at), Long.MAX_VALUE);
            long end = taken == 0 ? Long.MAX_VALUE : at + left * needed / taken;
            left = end <= next ? 0 : left - (next - at) * taken / needed;
            if (end < next) {
                loads.put(end, load);
            }
            loads.put(at, load + taken);
            if (loadAt(at - 1) == load + taken) {
                loads.remove(at);
            }
            at = Math.min(end, next);
        }
        return at;
    }

    private int loadAt(long ns) {
        return Objects.requireNonNull(loads.floorEntry(ns)).getValue();
    }

    /** Nothing will be booked before this time any more. */
    void forgetBefore(long ns) {
        int load = loadAt(ns);
        loads.headMap(ns).clear();
        loads.put(Long.MIN_VALUE, load);
    }
}
