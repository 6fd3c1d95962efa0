package acct.analyzers.counters;

import acct.analyzers.Check;
import acct.analyzers.Finding;
import acct.analyzers.Report;
import acct.analyzers.Severity;
import acct.analyzers.Words;
import acct.formats.dataset.Names;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** Compares counts with what was expected of them. */
final class CountMismatch {
    private final Report report;
    private final Errata errata;

    CountMismatch(Report report, Errata errata) {
        this.report = report;
        this.errata = errata;
    }

    void check(Tally tally, Samples samples) {
        if (samples.count == 0 || tally.trust() == Trust.DEAD) {
            return;
        } else if (samples.misses == 0) {
            tally.judge(Trust.AS_EXPECTED);
            return;
        }
        if (!DeadCounter.reportAgainst(tally, samples, report) && !CounterWrap.reportAgainst(tally, samples, report)) {
            report(tally, samples, Deviation.of(samples));
        }
    }

    private void report(Tally tally, Samples samples, Deviation deviation) {
        tally.judge(deviation.allowsComparison() ? Trust.COMPARABLE : Trust.MISMATCH);
        CountedEvent event = tally.event;
        boolean leaks = errata.of(tally).stream().anyMatch(Erratum::leaks);
        Map<String, Object> evidence = tally.evidence();
        evidence.put("expected", Figures.json(samples.expected()));
        evidence.put("measured", Figures.json(samples.measured()));
        evidence.put("pattern", Names.of(deviation.shape()));
        evidence.put("ratio", Figures.json(deviation.ratio()));
        evidence.put("offset", Figures.json(deviation.offset()));
        evidence.put("confirmed", deviation.confirmed());
        evidence.put("samples", samples.count);
        evidence.put("comparable", deviation.allowsComparison());
        evidence.put("scope", Names.of(event.counter().scope()));

        String message = event.name() + " reads " + Figures.count(samples.measured()) + " in " + tally.region.title()
                + ", where " + Figures.count(samples.expected()) + " was expected: " + headline(deviation);
        List<String> why = new ArrayList<>(List.of(meaning(deviation, samples), others(event, leaks)));
        why.addAll(suspicions(tally, deviation));
        report.add(new Finding(
                Check.COUNT_MISMATCH,
                Severity.WARNING,
                message,
                samples.misses,
                samples.missedIn,
                tally.region.place("counted from here"),
                List.of(),
                String.join(" ", why),
                fix(event, deviation),
                evidence,
                null));
    }

    private static String headline(Deviation deviation) {
        String offset =
                Figures.count(Math.abs(deviation.offset())) + (deviation.offset() < 0 ? " too few" : " too many");
        return switch (deviation.shape()) {
            case RATIO -> "a systematic " + Figures.ratio(deviation.ratio());
            case OFFSET -> "a fixed offset, " + offset;
            case LINEAR -> Figures.ratio(deviation.ratio()) + ", and besides " + offset;
            case NOISE -> "noise";
            case IRREGULAR -> "an error that changes with the size";
            case UNDETERMINED -> Figures.ratio(deviation.ratio()) + ", or " + offset;
        };
    }

    private static String meaning(Deviation deviation, Samples samples) {
        int sizes = samples.sizes().size();
        String proportional =
                " The count is still proportional to the work, so it is good for comparing runs of like code, but not as an absolute figure.";
        return switch (deviation.shape()) {
            case RATIO ->
                (deviation.confirmed()
                                ? "The ratio is the same at " + sizes + " sizes. That is"
                                : "A count so near to a simple fraction of the expected one is, though only one size was run, most likely")
                        + " not noise and not a broken install: the counter works, and counts "
                        + (deviation.ratio() > 1 ? "something else as well." : "only part of what was expected.")
                        + proportional;
            case OFFSET ->
                (deviation.confirmed() ? "The difference is the same at " + sizes + " sizes, as" : "This is what")
                        + " start-up or the reading of the counter would give. Differences between counts are good for comparisons.";
            case LINEAR ->
                "One straight line fits " + sizes
                        + " sizes, so this is not noise. Differences between counts are good for comparisons.";
            case NOISE ->
                "The counts scatter by about as much as they miss, so a single one is not good for comparisons.";
            case IRREGULAR ->
                "Neither one ratio nor one offset fits the " + sizes
                        + " sizes, so counts at different sizes are not good for comparisons.";
            case UNDETERMINED ->
                (samples.count > 1
                                ? "It repeats, so it is not noise, but one size cannot tell a ratio from an offset."
                                : "One count cannot tell a ratio from an offset or from noise.")
                        + " Whether it is good for comparisons is open.";
        };
    }

    private static String others(CountedEvent event, boolean leaks) {
        if (leaks) {
            return "Other processes could have added to it: on this CPU the event can leak between a core's threads.";
        }
        String indirectly = event.meaning().tolerance > 0.01
                        && event.meaning() != Meaning.LOADS
                        && event.meaning() != Meaning.STORES
                ? ", though they can cause more of these by competing for the machine."
                : ".";
        return switch (event.counter().scope()) {
            case THREAD -> "Other processes cannot have added to it, as it is counted per thread" + indirectly;
            case PROCESS ->
                "It includes the command's start-up, threads and children. Other processes cannot have added to it"
                        + indirectly;
            case SYSTEM -> "Other processes could have added to it, as it counts all that runs on those CPUs.";
            case GPU ->
                event.meaning() == Meaning.GPU_INSTRUCTIONS
                        ? "Other processes cannot have added to it, as it is counted per kernel."
                        : "Other work on this GPU could have added to it, and caches keep traffic from memory.";
            case UNKNOWN ->
                "The file does not say whose work was counted: other processes could have added to it only if that was the whole system's, as with `perf stat -a`.";
        };
    }

    private List<String> suspicions(Tally tally, Deviation deviation) {
        List<String> suspicions = new ArrayList<>();
        errata.of(tally).forEach(erratum -> suspicions.add(erratum.text()));
        if (suspicions.isEmpty()
                && tally.event.meaning().isFloatingPoint()
                && deviation.shape() == Deviation.Shape.RATIO) {
            suspicions.add(
                    deviation.ratio() > 1
                            ? "One suspicion is that floating-point loads, stores or moves are counted too."
                            : "One suspicion is that a vector or fused instruction counts once; on AMD Zen, another is the pairing of two counters that this event needs.");
        }
        Double coverage = tally.coverage();
        if (coverage != null && coverage < LowCoverage.FULL) {
            suspicions.add("It is an estimate from " + Figures.percent(coverage) + " of the time.");
        }
        if (tally.region.nested > 0
                && deviation.ratio() >= 1
                && !tally.event.isOfGpu()
                && !tally.event.meaning().isFloatingPoint()) {
            suspicions.add(
                    "It includes acct's own work for " + Words.count(tally.region.nested, "pass") + " inside it.");
        }
        return suspicions;
    }

    private static String fix(CountedEvent event, Deviation deviation) {
        if (deviation.shape() == Deviation.Shape.NOISE) {
            return "lengthen the region, keep it on one CPU, count fewer events at once, and compare medians";
        }
        String first = deviation.shape() == Deviation.Shape.OFFSET
                ? "subtract the offset, or lengthen the region"
                : deviation.confirmed()
                        ? "check the expectation against the compiled code"
                        : "check the expectation against the compiled code, and run a second size";
        if (CalibrationFit.Quantity.of(event.meaning()) == null || !event.name().matches("[\\w.:/=,-]+")) {
            return first;
        }
        return first + "; `acct calibrate --counters " + event.name() + "` tries the counter on known counts"
                + (event.meaning().isFloatingPoint()
                        ? ", with more arithmetic per load and store, to show what the error follows"
                        : "");
    }
}
