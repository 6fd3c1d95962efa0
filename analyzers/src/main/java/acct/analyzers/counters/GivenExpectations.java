package acct.analyzers.counters;

import acct.analyzers.Check;
import acct.analyzers.Report;
import acct.analyzers.Skipped;
import acct.formats.dataset.Pass;
import acct.formats.dataset.ProcessRow;
import acct.formats.notes.counters.EventName;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/** Finds what each `--expect` is about. */
final class GivenExpectations {
    private static final int MOST_NAMED = 5;

    private GivenExpectations() {}

    static void check(Expectation given, Counts counts, CountMismatch mismatch, Report report) {
        Set<String> names = new LinkedHashSet<>();
        counts.tallies().forEach(tally -> names.add(tally.event.name()));
        String name = EventName.find(given.counter(), names);
        List<Tally> tallies = counts.tallies().stream()
                .filter(tally -> tally.event.name().equals(name) && tally.counted > 0)
                .toList();
        if (name == null) {
            skip(report, given, "which is not exactly one of the trace's counters: " + some(names));
        } else if (tallies.isEmpty()) {
            skip(report, given, "which has no value");
        } else {
            check(given, name, tallies, counts, mismatch, report);
        }
    }

    private static void check(
            Expectation given, String name, List<Tally> tallies, Counts counts, CountMismatch mismatch, Report report) {
        Set<String> regions = new LinkedHashSet<>();
        tallies.stream()
                .filter(tally -> tally.region.key.kind() == Pass.Kind.REGION)
                .forEach(tally -> regions.add(String.valueOf(tally.region.key.name())));
        String region = given.region() != null
                ? given.region()
                : regions.size() == 1 ? regions.iterator().next() : null;
        List<Tally> meant = tallies.stream()
                .filter(tally -> region != null
                        && region.equals(tally.region.key.name())
                        && tally.region.key.kind() != Pass.Kind.INTERVAL)
                .toList();
        for (Tally tally : meant) {
            Optional.ofNullable(tally.offered.get(given)).ifPresent(samples -> mismatch.check(tally, samples));
        }
        if (meant.isEmpty() && region != null) {
            skip(
                    report,
                    given,
                    "but there is no region " + region + (regions.isEmpty() ? "" : "; there is " + some(regions)));
        } else if (meant.isEmpty() && !checkWhole(given, name, counts, mismatch)) {
            skip(
                    report,
                    given,
                    regions.isEmpty()
                            ? "which has no usable total"
                            : "which has no total; name a region, as in " + name + "@"
                                    + regions.iterator().next() + "=N");
        }
    }

    /** Each rank, and each run of perf stat, should meet it. A command's processes should together. */
    private static boolean checkWhole(Expectation given, String name, Counts counts, CountMismatch mismatch) {
        List<ProcessRow> processes = counts.run.processes();
        boolean ranked = processes.stream().anyMatch(process -> process.rank() != null);
        if (!ranked && counts.isRecording() && counts.totals.size() < counts.setups.size()) {
            return false;
        }
        Map<Tally, Samples> byTally = new LinkedHashMap<>();
        double together = 0;
        for (ProcessTotals totals : counts.totals) {
            ProcessTotals.Total total = totals.byName.get(name);
            Tally whole = total == null ? null : total.whole();
            if (total == null
                    || whole == null
                    || (ranked && processes.get(totals.process).rank() == null)) {
                continue;
            } else if (total.hasGap) {
                return false;
            }
            Samples samples = byTally.computeIfAbsent(whole, any -> new Samples(whole.event));
            if (ranked || !counts.isRecording()) {
                samples.add(totals.process, given.count(), total.sum(), whole.spread);
            }
            together += total.sum();
        }
        for (Map.Entry<Tally, Samples> entry : byTally.entrySet()) {
            if (entry.getValue().count == 0) {
                entry.getValue().add(0, given.count(), together, 0);
            }
            mismatch.check(entry.getKey(), entry.getValue());
        }
        return !byTally.isEmpty();
    }

    private static String some(Set<String> names) {
        return names.stream().limit(MOST_NAMED).collect(Collectors.joining(", "))
                + (names.size() > MOST_NAMED ? ", ..." : "");
    }

    private static void skip(Report report, Expectation given, String rest) {
        report.add(Skipped.of(Check.COUNT_MISMATCH, "--expect names " + given.counter() + ", " + rest));
    }
}
