package acct.analyzers.counters;

import acct.analyzers.Analyzer;
import acct.analyzers.Check;
import acct.analyzers.Report;
import acct.analyzers.Run;
import acct.analyzers.Skipped;
import acct.analyzers.Words;
import acct.formats.dataset.Counter;
import acct.formats.dataset.CounterSetupRow;
import acct.formats.dataset.Pass;
import acct.formats.dataset.Tables;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Can these counts be believed? */
public final class CountersAnalyzer implements Analyzer {
    private static final int MOST_NAMED = 4;

    private final List<Expectation> given;
    private final @Nullable String cpu;
    private final @Nullable Calibration calibration;

    /** A {@code cpu} that the user names overrides the one in the trace. */
    public CountersAnalyzer(List<Expectation> given, @Nullable String cpu, @Nullable Calibration calibration) {
        this.given = given;
        this.cpu = cpu;
        this.calibration = calibration;
    }

    @Override
    public String name() {
        return "counters";
    }

    @Override
    public void analyze(Run run, Report report) throws IOException {
        if (!run.dataset().manifest().recorded().contains(name())
                || run.dataset().all(Tables.COUNTER_SETUPS).isEmpty()) {
            report.add(new Skipped(name(), null, "none were recorded (add --counters to acct record)"));
            return;
        }
        Counts counts = new Counts(report, given, cpu);
        List<Tally> tallies = counts.tallies();
        if (tallies.stream().allMatch(tally -> tally.counted == 0 && tally.coverage() == null)) {
            List<String> gaps = gaps(tallies);
            report.add(new Skipped(
                    name(),
                    null,
                    gaps.isEmpty() ? "the process ended before anything was counted" : String.join(". ", gaps)));
            return;
        }
        counts.anomalies.report(report);
        DeadCounter.report(counts, report);
        LowCoverage.report(counts, report);
        Errata errata = new Errata(counts);
        CountMismatch mismatch = new CountMismatch(report, errata);
        tallies.forEach(tally -> mismatch.check(tally, tally.own));
        given.stream().distinct().forEach(each -> GivenExpectations.check(each, counts, mismatch, report));
        errata.report(report);
        markBlind(tallies);

        gaps(tallies).forEach(gap -> report.add(Skipped.of(Check.DEAD_COUNTER, gap)));
        if (given.isEmpty() && tallies.stream().allMatch(tally -> tally.own.count == 0)) {
            report.add(Skipped.of(
                    Check.COUNT_MISMATCH,
                    "no count was compared with a known one; use --expect COUNTER=N, or acct_expect"));
        }
        UnjudgedCounts.report(counts, report);
        report.add(CountTable.of(name(), counts, fitting(counts, report)));
    }

    /** perf gives an ordinary user context-switches:u, which is 0 whatever happens. */
    private static void markBlind(List<Tally> tallies) {
        tallies.stream()
                .filter(tally -> tally.event.meaning() == Meaning.SCHEDULING
                        && tally.event.counter().mode() == Counter.Mode.USER
                        && tally.total == 0)
                .forEach(tally -> tally.judge(Trust.DEAD));
    }

    /** The counters that lack values, by reason. Those that only never got their turn have a finding. */
    private static List<String> gaps(List<Tally> tallies) {
        Map<String, Set<String>> byReason = new LinkedHashMap<>();
        for (Tally tally : tallies) {
            boolean lacks = tally.counted == 0 ? tally.coverage() == null : tally.region.key.kind() == Pass.Kind.THREAD;
            if (lacks && tally.reason != null) {
                byReason.computeIfAbsent(tally.reason, any -> new LinkedHashSet<>())
                        .add(tally.event.name());
            }
        }
        List<String> gaps = new ArrayList<>();
        byReason.forEach((reason, names) -> {
            List<String> named =
                    new ArrayList<>(names.stream().limit(MOST_NAMED).toList());
            if (names.size() > MOST_NAMED) {
                named.add(Words.count(names.size() - MOST_NAMED, "other"));
            }
            gaps.add("no value for " + Words.list(named) + ": " + reason);
        });
        return gaps;
    }

    /** A calibration says nothing of another CPU. */
    private @Nullable Calibration fitting(Counts counts, Report report) {
        for (CounterSetupRow setup : counts.setups.values()) {
            String brand = setup.cpu();
            if (calibration != null && !calibration.isOf(setup)) {
                report.add(Skipped.of(
                        Check.COUNT_MISMATCH,
                        "the calibration was made on another CPU than " + brand
                                + ", and was not used; run `acct calibrate` there"));
                return null;
            }
        }
        return calibration;
    }
}
