package acct.analyzers.counters;

import acct.analyzers.Check;
import acct.analyzers.Report;
import acct.analyzers.Severity;
import acct.analyzers.Words;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Finds counts that are off by the width of a hardware counter. */
final class CounterWrap {
    private static final int[] WIDTHS = {48, 40, 32};

    /** What remains must be this much smaller than the width, or any count would fit. */
    private static final int MARGIN = 16;

    private CounterWrap() {}

    /**
     * Null if the count does not look wrapped.
     *
     * @param most the greatest count that can be true, if that is known
     * @param proven whether {@code most} is certain
     */
    static Anomalies.@Nullable Anomaly find(Tally tally, long value, @Nullable Double most, boolean proven) {
        if (most != null && Math.abs((double) value) <= most) {
            return null;
        }
        for (int width : WIDTHS) {
            double span = Math.scalb(1.0, width);
            boolean bounded = most != null && most <= span / MARGIN;
            if (!bounded && width != WIDTHS[0]) {
                continue;
            }
            double window = most != null && bounded ? most : span / (MARGIN * MARGIN);
            long turns = Math.round(value / span);
            long remainder = value - (turns << width);
            if (turns != 0
                    && (bounded ? Math.abs(turns) <= MARGIN : Math.abs(turns) == 1)
                    && Math.abs((double) remainder) <= window) {
                return anomaly(
                        tally,
                        value,
                        width,
                        remainder,
                        proven ? Severity.ERROR : Severity.WARNING,
                        proven
                                ? "That many cannot have happened in the time, but what remains without the power of two can."
                                : "A count so near to a power of two is seldom chance, but the file does not prove that it is too large.");
            }
        }
        return null;
    }

    /** Reports a count that misses its expectation by a counter's width, and says whether it did. */
    static boolean reportAgainst(Tally tally, Samples samples, Report report) {
        double missed = samples.expected() - samples.measured();
        for (int width : WIDTHS) {
            double span = Math.scalb(1.0, width);
            double turns = Math.rint(missed / span);
            // Sizes are often powers of two themselves, and half of one is no wrap.
            if (turns != 0
                    && tally.event.isOfCpu()
                    && (turns < 0 ? turns == -1 : samples.measured() < span)
                    && Math.abs(missed - turns * span)
                            <= Math.min(span / 1000, tally.event.allowance(samples.expected()))
                    && !Deviation.isSimpleFraction(samples.measured() / samples.expected())) {
                tally.judge(Trust.WRAPPED);
                Anomalies.Anomaly anomaly = anomaly(
                        tally,
                        Math.round(samples.measured()),
                        width,
                        Math.round(samples.measured() + turns * span),
                        Severity.WARNING,
                        "With the power of two set right, it is the " + Figures.count(samples.expected())
                                + " that was expected.");
                report.add(Anomalies.finding(anomaly, tally, samples.misses, samples.missedIn));
                return true;
            }
        }
        return false;
    }

    private static Anomalies.Anomaly anomaly(
            Tally tally, long value, int width, long truth, Severity severity, String why) {
        String start = tally.event.name() + " reads " + Words.number(value) + " in " + tally.region.title()
                + ", which is off by 2^" + width;
        boolean backwards = truth < 0;
        return new Anomalies.Anomaly(
                Check.COUNTER_WRAP,
                "wrap",
                severity,
                start
                        + (backwards
                                ? ": the counter went back by " + Words.number(-truth)
                                : ": the true count is " + Words.number(truth)),
                width + " bits is the width of a hardware counter, whose end or sign the reading tool mishandled. "
                        + why,
                (backwards ? "leave this count out" : "use " + Words.number(truth))
                        + ", and upgrade the tool that read the counter",
                backwards
                        ? Map.of("measured", value, "width", width)
                        : Map.of("measured", value, "width", width, "corrected", truth));
    }
}
