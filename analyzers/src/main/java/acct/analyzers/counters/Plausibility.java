package acct.analyzers.counters;

import acct.analyzers.Check;
import acct.analyzers.Severity;
import acct.formats.dataset.Count;
import acct.formats.dataset.Counter;
import acct.formats.dataset.CounterSetupRow;
import acct.formats.dataset.Pass;
import java.util.BitSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Holds each pass of one process against what a CPU can do. */
final class Plausibility {
    /** No core retires more; the widest that acct does not know are taken to reach the second. */
    private static final int MOST_PER_CYCLE = 16;

    private static final int USUAL_PER_CYCLE = 10;
    private static final double MOST_GHZ = 10;
    private static final double UNLIKELY_GHZ = 7;
    private static final double HIGH_BOOST_GHZ = 5.5;

    /** Room for wide vectors, and for events that add up a queue's length each cycle. */
    private static final int MOST_EVENTS_PER_CYCLE = 256;

    private static final int MOST_CPUS = 1024;

    /** Counters and clocks are not read at one instant. */
    private static final int SKEW_EVENTS = 1000;

    private static final int SKEW_NS = 100_000;
    private static final int SCHEDULER_TICKS_NS = 20_000_000;
    private static final String MEASURE_AGAIN = "measure again without multiplexing, with only the events concerned";

    private final CounterSetupRow setup;
    private final @Nullable Cpu cpu;
    private final Anomalies anomalies;
    private final IdentityHashMap<CountedEvent, Optional<Containment>> nestings = new IdentityHashMap<>();

    Plausibility(CounterSetupRow setup, @Nullable Cpu cpu, Anomalies anomalies) {
        this.setup = setup;
        this.cpu = cpu;
        this.anomalies = anomalies;
    }

    /** Returns which of the pass's counts cannot be right. */
    BitSet check(Pass pass, List<Tally> tallies) {
        BitSet wrong = new BitSet();
        for (int i = 0; i < tallies.size(); i++) {
            note(byItself(pass, tallies.get(i), pass.counts.get(i)), tallies, i, wrong);
        }
        for (int i = 0; i < tallies.size(); i++) {
            for (int other = 0; other < tallies.size() && !wrong.get(i); other++) {
                if (other != i && !wrong.get(other)) {
                    note(
                            against(
                                    tallies.get(i),
                                    pass.counts.get(i),
                                    tallies.get(other).event,
                                    pass.counts.get(other)),
                            tallies,
                            i,
                            wrong);
                }
            }
            if (!wrong.get(i)) {
                note(tooFast(pass, tallies.get(i), pass.counts.get(i)), tallies, i, wrong);
            }
        }
        return wrong;
    }

    private void note(Anomalies.@Nullable Anomaly anomaly, List<Tally> tallies, int index, BitSet wrong) {
        if (anomaly != null) {
            anomalies.add(setup.process(), tallies.get(index), anomaly);
            wrong.set(index);
        }
    }

    /** The most time on CPUs that the count can stand for; null if that is not known. */
    private @Nullable Double timeNs(Pass pass, CountedEvent event) {
        if (pass.cpuNs != null) {
            // Without task-clock, perf's figure is user and system time, which Linux samples.
            return (double) pass.cpuNs
                    + (setup.tool() == CounterSetupRow.Tool.PERF_STAT ? SCHEDULER_TICKS_NS : SKEW_NS);
        } else if (pass.durationNs == null || pass.durationNs <= 0) {
            return null;
        }
        return ((double) pass.durationNs + SKEW_NS) * (event.counter().scope() == Counter.Scope.THREAD ? 1 : MOST_CPUS);
    }

    private static double mostPerNs(CountedEvent event) {
        return MOST_GHZ
                * switch (event.meaning()) {
                    case CYCLES, REFERENCE_CYCLES -> 1;
                    case INSTRUCTIONS, BRANCHES -> MOST_PER_CYCLE;
                    default -> MOST_EVENTS_PER_CYCLE;
                };
    }

    private Anomalies.@Nullable Anomaly byItself(Pass pass, Tally tally, Count count) {
        Long value = count.value();
        CountedEvent event = tally.event;
        boolean isPlainCount = !event.counter().level() && event.counter().unit() == null && !event.isOfGpu();
        if (value == null || !isPlainCount || (value >= 0 && value < Integer.MAX_VALUE)) {
            return null;
        }
        Double time = timeNs(pass, event);
        Double most = time == null ? null : time * mostPerNs(event);
        Anomalies.Anomaly wrap = CounterWrap.find(
                tally, value, most, most != null && event.meaning().isOfCore());
        if (wrap != null || value >= 0) {
            return wrap;
        }
        // Other components may report a change, such as in free memory.
        boolean counts = event.meaning() != Meaning.UNKNOWN || event.counter().scope() != Counter.Scope.UNKNOWN;
        return anomaly(
                "negative",
                counts,
                reads(tally, count) + ", which is negative",
                "Events cannot be taken back. With multiplexing, an event that is the difference of two others is a difference of two estimates, and can come out below zero.",
                MEASURE_AGAIN,
                Map.of("measured", value));
    }

    private Anomalies.@Nullable Anomaly against(Tally tally, Count count, CountedEvent other, Count otherCount) {
        CountedEvent event = tally.event;
        // A 0 is a dead counter, and an extrapolation has its own finding.
        if (!isSolid(count)
                || !isSolid(otherCount)
                || otherCount.amount() <= 0
                || count.amount() <= otherCount.amount()
                || !event.sharesViewWith(other)) {
            return null;
        }
        boolean exact = isExact(count) && isExact(otherCount);
        double ratio = count.amount() / otherCount.amount();
        double leastRatio = (count.amount() - SKEW_EVENTS) / otherCount.amount() / (exact ? 1.01 : 1.1);
        String both = ", against " + Figures.count(otherCount.amount()) + " of " + other.name();
        Containment nesting = nestings.computeIfAbsent(event, any -> Optional.ofNullable(Containment.of(event)))
                .orElse(null);
        if (nesting != null && nesting.isWhole(other) && leastRatio > 1) {
            return anomaly(
                    "part",
                    exact && nesting.certain(),
                    reads(tally, count) + both + ", of which it is a part",
                    "There cannot be more of these than there are " + nesting.noun()
                            + ". One of the two is wrong, or counts something other than its name says, such as prefetches.",
                    MEASURE_AGAIN,
                    Map.of("measured", Figures.json(count.amount()), "other", other.name(), "ratio", ratio));
        }
        int width = cpu == null || cpu.mostPerCycle() == 0 ? USUAL_PER_CYCLE : cpu.mostPerCycle();
        if (event.meaning() == Meaning.INSTRUCTIONS && other.meaning() == Meaning.CYCLES && leastRatio > width) {
            return anomaly(
                    "width",
                    leastRatio > MOST_PER_CYCLE && !isEstimate(count) && !isEstimate(otherCount),
                    reads(tally, count) + both + ": " + Figures.rough(ratio) + " instructions a cycle",
                    "That is more than the core can retire: "
                            + (width == USUAL_PER_CYCLE ? "hardly any CPU passes " : "this CPU does not pass ") + width
                            + ". One of the two counts is wrong.",
                    MEASURE_AGAIN,
                    Map.of("measured", Figures.json(count.amount()), "other", other.name(), "ratio", ratio));
        }
        return null;
    }

    private Anomalies.@Nullable Anomaly tooFast(Pass pass, Tally tally, Count count) {
        CountedEvent event = tally.event;
        Double time = timeNs(pass, event);
        if (time == null
                || !isSolid(count)
                || !event.meaning().isOfCore()
                || event.counter().level()) {
            return null;
        }
        boolean isClock = event.meaning() == Meaning.CYCLES || event.meaning() == Meaning.REFERENCE_CYCLES;
        Long statedMhz = setup.maxMhz();
        double unlikely = !isClock
                ? mostPerNs(event)
                : statedMhz == null
                        ? UNLIKELY_GHZ
                        : Math.min(UNLIKELY_GHZ, Math.max(HIGH_BOOST_GHZ, statedMhz / 500.0));
        double perNs = count.amount() / time;
        if (perNs <= unlikely) {
            return null;
        }
        return anomaly(
                "rate",
                perNs > mostPerNs(event) && !isEstimate(count),
                reads(tally, count) + ": at least " + Figures.rough(perNs) + (isClock ? " GHz" : " each nanosecond"),
                isClock ? "No boost clock reaches that." : "That is more than a core can do.",
                MEASURE_AGAIN,
                Map.of("measured", Figures.json(count.amount()), "per_ns", perNs));
    }

    private static boolean isSolid(Count count) {
        return count.value() != null && (count.coverage() == null || count.coverage() >= LowCoverage.VERY_LOW);
    }

    private static boolean isEstimate(Count count) {
        return count.coverage() != null && count.coverage() < LowCoverage.FULL;
    }

    private static boolean isExact(Count count) {
        return count.coverage() != null && !isEstimate(count);
    }

    private static String reads(Tally tally, Count count) {
        return tally.event.name() + " reads " + Figures.count(count.amount()) + " in " + tally.region.title();
    }

    private static Anomalies.Anomaly anomaly(
            String cause, boolean proven, String message, String why, String fix, Map<String, Object> evidence) {
        return new Anomalies.Anomaly(
                Check.IMPOSSIBLE_COUNT, cause, proven ? Severity.ERROR : Severity.WARNING, message, why, fix, evidence);
    }
}
