package acct.analyzers.counters;

import acct.analyzers.Check;
import acct.analyzers.Finding;
import acct.analyzers.Report;
import acct.analyzers.Severity;
import acct.analyzers.Skipped;
import acct.analyzers.Words;
import acct.formats.notes.counters.EventName;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;

/** Finds counts that were scaled up from a small part of the time. */
final class LowCoverage {
    static final double VERY_LOW = 0.1;
    static final double LOW = 0.5;
    static final double FULL = 0.9999;

    private static final int MOST_NAMED = 3;

    private LowCoverage() {}

    /** Counters of one kind of core share their cause, and so their finding. */
    static void report(Counts counts, Report report) {
        Map<String, List<Tally>> byCause = new LinkedHashMap<>();
        Set<String> unknown = new LinkedHashSet<>();
        for (Tally tally : counts.tallies()) {
            Double coverage = tally.coverage();
            EventName parts = tally.event.parts();
            if (coverage == null && tally.counted > 0 && tally.event.isOfCpu()) {
                unknown.add(tally.event.name());
            } else if (coverage != null && coverage < FULL) {
                tally.judge(coverage < VERY_LOW ? Trust.EXTRAPOLATED : Trust.ESTIMATE);
                if (coverage < LOW && !ranElsewhere(tally)) {
                    byCause.computeIfAbsent(
                                    parts.isHybrid() && tally.counted > 0 ? parts.pmu() : "", any -> new ArrayList<>())
                            .add(tally);
                }
            }
        }
        byCause.forEach((pmu, tallies) -> report.add(finding(pmu, tallies)));
        if (!unknown.isEmpty()) {
            report.add(Skipped.of(
                    Check.LOW_COVERAGE, "PAPI does not say for how long a counter ran; leave multiplexing off"));
        }
    }

    /** A program need never visit a kind of core. Then the other kind's counters ran, and none of this kind's. */
    private static boolean ranElsewhere(Tally tally) {
        Set<String> ran = tally.region.tallies.values().stream()
                .filter(other -> other.counted > 0 && other.event.parts().isHybrid())
                .map(other -> other.event.parts().pmu())
                .collect(Collectors.toSet());
        return tally.event.parts().isHybrid()
                && !ran.isEmpty()
                && !ran.contains(tally.event.parts().pmu());
    }

    private static double coverage(Tally tally) {
        return Objects.requireNonNull(tally.coverage());
    }

    private static Finding finding(String pmu, List<Tally> tallies) {
        Tally worst = Collections.min(tallies, Comparator.comparing(LowCoverage::coverage));
        Set<String> names = new LinkedHashSet<>(List.of(worst.event.name()));
        BitSet processes = new BitSet();
        for (Tally tally : tallies) {
            names.add(tally.event.name());
            processes.or(tally.processes);
        }
        Map<String, Object> evidence = worst.evidence();
        evidence.put("coverage", coverage(worst));
        evidence.put("counters", List.copyOf(names));
        String message = worst.event.name()
                + (worst.counted == 0
                        ? " never ran in " + worst.region.title()
                        : " is an extrapolation from " + Figures.percent(coverage(worst)) + " of the time in "
                                + worst.region.title());
        List<String> others = names.stream().skip(1).toList();
        if (!others.isEmpty()) {
            message += "; " + (others.size() > MOST_NAMED ? others.size() + " more counters" : Words.list(others))
                    + (tallies.stream().allMatch(tally -> tally.counted == 0)
                            ? " never ran either"
                            : " ran for under half of it too");
        }
        String why = worst.counted == 0
                ? "It never got one of the CPU's counters. The events of a group run together or not at all, and the NMI watchdog takes a counter."
                : pmu.isEmpty()
                        ? "The CPU had too few counters for all events, so they took turns. A value is scaled up from its turns, and is right only if the program did the same all the time."
                        : "This CPU has two kinds of core, and the value is scaled up as if the program had spent all its time on "
                                + pmu + ". Never add it to the count of "
                                + (pmu.equals("cpu_core") ? "cpu_atom" : "cpu_core")
                                + ".";
        String fix = pmu.isEmpty()
                ? "count fewer events in each run; on a CPU with two kinds of core, also keep the program on one with `taskset`"
                : "keep the program on one kind of core with `taskset`, and count few events at once";
        return new Finding(
                Check.LOW_COVERAGE,
                coverage(worst) < VERY_LOW ? Severity.WARNING : Severity.NOTE,
                message,
                1,
                processes,
                worst.region.place("counted from here"),
                List.of(),
                why,
                fix,
                evidence,
                null);
    }
}
