package acct.analyzers.counters;

import java.io.Serializable;
import java.util.BitSet;
import java.util.List;
import java.util.NavigableMap;
import java.util.TreeMap;

/** Counts beside what was expected of them, gathered by the expected size. */
final class Samples implements Serializable {
    private static final long serialVersionUID = 1;

    private static final int MOST_SIZES = 4096;

    final CountedEvent event;
    final BitSet missedIn = new BitSet();
    long count;
    long misses;

    private final NavigableMap<Double, Size> sizes = new TreeMap<>();
    private double worstError;
    private double worstExpected;
    private double worstMeasured;

    static final class Size implements Serializable {
        private static final long serialVersionUID = 1;

        final double expected;
        long count;
        double sum;
        double least = Double.POSITIVE_INFINITY;
        double most = Double.NEGATIVE_INFINITY;

        Size(double expected) {
            this.expected = expected;
        }

        double mean() {
            return sum / count;
        }
    }

    Samples(CountedEvent event) {
        this.event = event;
    }

    /** @param spread the relative error of a mean of several runs, or 0 */
    void add(int process, double expected, double measured, double spread) {
        count++;
        double error = Math.abs(measured - expected);
        boolean missed = error > event.allowance(expected);
        if (missed) {
            misses++;
            missedIn.set(process);
        }
        if (missed && error > worstError) {
            worstError = error;
            worstExpected = expected;
            worstMeasured = measured;
        }
        keep(expected, missed, 1, measured, measured * (1 - spread), measured * (1 + spread));
    }

    void add(Samples other) {
        count += other.count;
        misses += other.misses;
        missedIn.or(other.missedIn);
        if (other.worstError > worstError) {
            worstError = other.worstError;
            worstExpected = other.worstExpected;
            worstMeasured = other.worstMeasured;
        }
        for (Size more : other.sizes.values()) {
            double error = Math.max(more.most - more.expected, more.expected - more.least);
            keep(more.expected, error > event.allowance(more.expected), more.count, more.sum, more.least, more.most);
        }
    }

    /** Past the limit, there is still room for those that miss. */
    private void keep(double expected, boolean missed, long times, double sum, double least, double most) {
        if (sizes.containsKey(expected) || sizes.size() < (missed ? 2 * MOST_SIZES : MOST_SIZES)) {
            Size size = sizes.computeIfAbsent(expected, Size::new);
            size.count += times;
            size.sum += sum;
            size.least = Math.min(size.least, least);
            size.most = Math.max(size.most, most);
        }
    }

    /** From the smallest to the largest. */
    List<Size> sizes() {
        return List.copyOf(sizes.values());
    }

    /** Of the count that is furthest off. */
    double expected() {
        return worstExpected;
    }

    double measured() {
        return worstMeasured;
    }
}
