package acct.analyzers.counters;

import acct.analyzers.Check;
import acct.analyzers.Report;
import acct.analyzers.Severity;
import acct.formats.dataset.Counter;
import acct.formats.dataset.Pass;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Finds counters that read 0 throughout a process that gave them something to count. */
final class DeadCounter {
    /** Events of a witness, from which some code must have run. */
    private static final double SOME_WORK = 1e4;

    /** A region may stay within the nearer caches for long, but hardly for this long. */
    private static final double MUCH_WORK = 1e9;

    private static final long SOME_TIME_NS = 1_000_000;
    private static final int CLEARLY_EXPECTED = 100;
    private static final String FIX =
            "leave it out, and every rate made from it; try a newer kernel, a machine that is not virtual, or the event's native name";

    private DeadCounter() {}

    static void report(Counts counts, Report report) {
        Anomalies dead = new Anomalies();
        for (ProcessTotals totals : counts.totals) {
            boolean virtual = Boolean.TRUE.equals(
                    Objects.requireNonNull(counts.setups.get(totals.process)).virtualized());
            for (ProcessTotals.Total total : totals.byName.values()) {
                Anomalies.Anomaly anomaly =
                        total.watched && total.magnitude == 0 ? judge(total, totals, virtual) : null;
                if (anomaly != null) {
                    total.tallies.forEach(tally -> tally.judge(Trust.DEAD));
                    dead.add(totals.process, total.tallies.iterator().next(), anomaly);
                }
            }
        }
        dead.report(report);
    }

    private static Anomalies.@Nullable Anomaly judge(ProcessTotals.Total total, ProcessTotals totals, boolean virtual) {
        CountedEvent event = total.event;
        Meaning meaning = event.meaning();
        boolean isAccess = meaning == Meaning.LOADS || meaning == Meaning.STORES || meaning == Meaning.CACHE_ACCESSES;
        if (!(meaning.isUnavoidable() || isAccess)
                || event.counter().mode() == Counter.Mode.KERNEL
                || event.name().matches(".*[:/][a-zA-Z]?[Gh]")) {
            return null;
        }
        boolean farCache =
                meaning == Meaning.CACHE_ACCESSES && !event.parts().event().startsWith("papi_l1");
        double needed = farCache && total.whole() == null ? MUCH_WORK : SOME_WORK;
        ProcessTotals.Total witness = totals.byName.values().stream()
                .filter(other -> other.event.sharesViewWith(event) && isWitness(other, event, needed))
                .findFirst()
                .orElse(null);
        boolean ran = !event.parts().isHybrid()
                && (!farCache || total.whole() != null)
                && total.tallies.stream()
                        .anyMatch(tally ->
                                tally.region.durationNs >= SOME_TIME_NS || tally.region.key.kind() == Pass.Kind.RUN)
                && totals.byName.values().stream()
                        .noneMatch(other -> other.event.meaning().isUnavoidable() && other.magnitude > 0);
        if (witness == null && !ran) {
            return null;
        }
        String why = "The 0 is not a measurement: the event was accepted, but nothing counts it. "
                + (virtual
                        ? "This is a virtual machine, and hypervisors pass on only some events."
                        : "Old kernels and hypervisors do this to some events.");
        return new Anomalies.Anomaly(
                Check.DEAD_COUNTER,
                "dead",
                witness != null && meaning.isUnavoidable() ? Severity.ERROR : Severity.WARNING,
                event.name() + " reads 0 throughout, "
                        + (witness == null ? "although code ran" : "while " + witness.event.name() + " counts"),
                why,
                FIX,
                witness == null ? Map.of("measured", 0) : Map.of("measured", 0, "witness", witness.event.name()));
    }

    private static boolean isWitness(ProcessTotals.Total other, CountedEvent event, double needed) {
        Containment nesting = Containment.of(other.event);
        return (other.event.meaning().isUnavoidable() && other.magnitude >= needed)
                || (nesting != null && nesting.isWhole(event) && other.magnitude >= CLEARLY_EXPECTED);
    }

    /** Reports a CPU counter that reads 0 wherever a count was expected, and says whether it did. */
    static boolean reportAgainst(Tally tally, Samples samples, Report report) {
        if (tally.total != 0
                || !tally.event.isOfCpu()
                || samples.expected() < CLEARLY_EXPECTED
                || tally.trust() == Trust.EXTRAPOLATED) {
            return false;
        }
        tally.judge(Trust.DEAD);
        Anomalies.Anomaly anomaly = new Anomalies.Anomaly(
                Check.DEAD_COUNTER,
                "dead",
                Severity.WARNING,
                tally.event.name() + " reads 0 in " + tally.region.title() + ", where "
                        + Figures.count(samples.expected()) + " was expected",
                "Either nothing counts this event here, or the compiler removed the work or did it with instructions that the event leaves out.",
                "check the compiled code; if the work is there, " + FIX,
                Map.of("measured", 0, "expected", Figures.json(samples.expected())));
        report.add(Anomalies.finding(anomaly, tally, samples.misses, samples.missedIn));
        return true;
    }
}
