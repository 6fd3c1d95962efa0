package acct.analyzers.counters;

import acct.analyzers.Check;
import acct.analyzers.Place;
import acct.analyzers.Report;
import acct.analyzers.Words;
import acct.formats.dataset.Counter;
import acct.formats.dataset.CudaCallRow;
import acct.formats.dataset.Tables;
import java.io.IOException;
import java.util.List;
import java.util.function.Predicate;

/** Lists the counts that are called plausible only because a check could not judge them. */
final class UnjudgedCounts {
    private static final int MOST_NAMED = 3;

    private UnjudgedCounts() {}

    static void report(Counts counts, Report report) throws IOException {
        skip(
                counts,
                report,
                List.of(Check.DEAD_COUNTER, Check.IMPOSSIBLE_COUNT),
                tally -> tally.event.meaning() == Meaning.UNKNOWN,
                "acct does not know what these count; give a known count with --expect: ");
        skip(
                counts,
                report,
                List.of(Check.KNOWN_ERRATUM),
                tally -> tally.event.parts().event().matches("r\\p{XDigit}+|.*=.*"),
                "events that are given as codes are not looked up; give their names: ");
        skip(
                counts,
                report,
                List.of(Check.DEAD_COUNTER),
                tally -> tally.event.isOfCpu()
                        && tally.event.meaning() != Meaning.UNKNOWN
                        && counts.totals.stream()
                                .map(totals -> totals.byName.get(tally.event.name()))
                                .allMatch(total -> total == null || total.magnitude == 0),
                "these read 0 throughout, which can be true; give a known count with --expect: ");
        skip(
                counts,
                report,
                List.of(Check.IMPOSSIBLE_COUNT, Check.COUNTER_WRAP),
                tally -> tally.event.isOfCpu() && tally.region.unbounded,
                "no time is given that would bound these; count task-clock too: ");
        if (counts.tallies().stream().anyMatch(tally -> tally.event.counter().scope() == Counter.Scope.GPU)) {
            skipGraphs(counts, report);
        }
    }

    private static void skip(
            Counts counts, Report report, List<Check> checks, Predicate<Tally> unjudged, String reason) {
        List<String> names = counts.tallies().stream()
                .filter(tally -> tally.trust() == Trust.PLAUSIBLE || tally.trust() == Trust.ESTIMATE)
                .filter(unjudged)
                .map(tally -> tally.event.name())
                .distinct()
                .toList();
        if (!names.isEmpty()) {
            report.skip(checks, reason + Words.some(names, MOST_NAMED), List.of());
        }
    }

    private static void skipGraphs(Counts counts, Report report) throws IOException {
        for (int process : counts.setups.keySet()) {
            try (var calls =
                    counts.run.dataset().rows(Tables.CUDA_CALLS, process, "action", "kernel", "file", "line")) {
                while (calls.next()) {
                    if (calls.constant(0, CudaCallRow.Action.class) == CudaCallRow.Action.LAUNCH
                            && calls.text(1) == null) {
                        String file = calls.text(2);
                        report.skip(
                                List.of(Check.COUNT_MISMATCH),
                                "the kernels of CUDA graphs were not counted",
                                file == null
                                        ? List.of()
                                        : List.of(new Place("gap", file, (int) calls.get(3), null, null, "")));
                    }
                }
            }
        }
    }
}
