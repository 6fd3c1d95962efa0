package acct.analyzers.counters;

import acct.formats.dataset.Count;
import acct.formats.dataset.Dataset;
import acct.formats.dataset.Names;
import acct.formats.dataset.Pass;
import acct.formats.dataset.PassReader;
import acct.formats.notes.counters.EventName;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.DoubleSummaryStatistics;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Works out what a counter does from its readings on the kernels of acct-calibrate. */
public final class CalibrationFit {
    /** The prefix of the expectations by which the kernels state their counts. */
    private static final String KNOWN = "known:";

    private static final double EXACT = 0.01;
    private static final double FITS = 0.05;

    /** What the kernels know exactly. */
    public enum Quantity {
        INSTRUCTIONS,
        BRANCHES,
        LOADS,
        STORES,
        FLOPS,
        PAGE_FAULTS;

        static @Nullable Quantity of(Meaning meaning) {
            return Arrays.stream(values())
                    .filter(quantity -> quantity.name().equals(meaning.name()))
                    .findFirst()
                    .orElse(null);
        }

        public String words() {
            return Names.of(this).replace('_', ' ');
        }
    }

    /** What an excess may follow, simplest first. */
    private static final List<List<Quantity>> SUSPECTS = List.of(
            List.of(Quantity.LOADS),
            List.of(Quantity.STORES),
            List.of(Quantity.LOADS, Quantity.STORES),
            List.of(Quantity.BRANCHES),
            List.of(Quantity.INSTRUCTIONS),
            List.of(Quantity.FLOPS));

    /** @param known each quantity for one iteration */
    record Reading(String kernel, double iterations, Map<Quantity, Double> known, double count) {}

    private record Kernel(Map<Quantity, Double> known, Line line, double scatter) {
        double of(List<Quantity> quantities) {
            return quantities.stream()
                    .mapToDouble(quantity -> known.getOrDefault(quantity, 0.0))
                    .sum();
        }
    }

    private CalibrationFit() {}

    /** Fits the one counter with which the kernels were recorded. */
    public static Calibration.Result of(Dataset recording, String name) throws IOException {
        List<Reading> readings = new ArrayList<>();
        String reason = "the kernels did not run";
        try (PassReader passes = new PassReader(recording, 0)) {
            for (Pass pass = passes.next(); pass != null; pass = passes.next()) {
                Map<String, Count> counts = new HashMap<>();
                pass.counts.forEach(count -> counts.put(count.counter().name(), count));
                Count count = counts.get(name);
                Double iterations = known(counts, "iterations");
                if (count != null && count.value() == null) {
                    reason = String.valueOf(count.reason());
                } else if (count != null && iterations != null) {
                    Map<Quantity, Double> known = new EnumMap<>(Quantity.class);
                    for (Quantity quantity : Quantity.values()) {
                        Optional.ofNullable(known(counts, Names.of(quantity)))
                                .ifPresent(total -> known.put(quantity, total / iterations));
                    }
                    readings.add(new Reading(String.valueOf(pass.region), iterations, known, count.amount()));
                }
            }
        }
        return readings.isEmpty()
                ? Calibration.Result.without(name, Calibration.Verdict.NOT_COUNTED, reason, List.of())
                : of(name, readings);
    }

    private static @Nullable Double known(Map<String, Count> counts, String quantity) {
        Count count = counts.get(KNOWN + quantity);
        return count == null ? null : count.expected();
    }

    static Calibration.Result of(String name, List<Reading> readings) {
        Quantity own = Quantity.of(Meaning.of(EventName.of(name)));
        Map<String, List<Reading>> byKernel = new LinkedHashMap<>();
        readings.stream()
                .filter(reading -> own == null || reading.known().containsKey(own))
                .forEach(reading -> byKernel.computeIfAbsent(reading.kernel(), any -> new ArrayList<>())
                        .add(reading));
        List<Kernel> kernels = new ArrayList<>();
        List<Calibration.Row> rows = new ArrayList<>();
        byKernel.forEach((kernelName, ofKernel) -> {
            Kernel kernel = fit(ofKernel);
            kernels.add(kernel);
            rows.add(new Calibration.Row(
                    kernelName,
                    own == null ? null : kernel.of(List.of(own)),
                    kernel.line().slope(),
                    kernel.line().offset()));
        });
        if (own == null || kernels.isEmpty()) {
            return Calibration.Result.without(
                    name, Calibration.Verdict.NO_KNOWN_COUNT, "no kernel has a known count of it", rows);
        }
        return judge(name, own, kernels, rows);
    }

    private static Kernel fit(List<Reading> readings) {
        Line line = Line.through(readings, Reading::iterations, Reading::count);
        double scatter = readings.stream()
                .mapToDouble(
                        reading -> Math.abs(reading.count() - line.at(reading.iterations())) / reading.iterations())
                .max()
                .orElse(0);
        return new Kernel(readings.get(0).known(), line, scatter);
    }

    private static Calibration.Result judge(
            String name, Quantity own, List<Kernel> kernels, List<Calibration.Row> rows) {
        List<Quantity> itself = List.of(own);
        List<Kernel> working =
                kernels.stream().filter(kernel -> kernel.of(itself) > 0).toList();
        if (working.stream().allMatch(kernel -> kernel.line().slope() <= EXACT * kernel.of(itself))) {
            return Calibration.Result.without(
                    name, Calibration.Verdict.DEAD, "it stays near 0 while the kernels work", rows);
        } else if (working.stream()
                .anyMatch(kernel ->
                        kernel.scatter() > 2 * FITS * Math.abs(kernel.line().slope()))) {
            return Calibration.Result.without(name, Calibration.Verdict.NOISY, "its readings do not repeat", rows);
        }
        DoubleSummaryStatistics ratios = working.stream()
                .mapToDouble(kernel -> kernel.line().slope() / kernel.of(itself))
                .summaryStatistics();
        double offset = working.stream()
                .mapToDouble(kernel -> kernel.line().offset())
                .sorted()
                .toArray()[working.size() / 2];
        Calibration.Verdict verdict = Calibration.Verdict.UNEXPLAINED;
        List<Quantity> follows = List.of();
        double excess = 0;
        if (kernels.stream()
                .allMatch(kernel -> Math.abs(excess(kernel, own)) <= EXACT * Math.max(1, kernel.of(itself)))) {
            verdict = Calibration.Verdict.EXACT;
        } else if (share(kernels, own, itself) != null) {
            verdict = Calibration.Verdict.RATIO;
        } else {
            for (List<Quantity> suspect : SUSPECTS) {
                Double share = share(kernels, own, suspect);
                if (share != null && follows.isEmpty()) {
                    verdict = Calibration.Verdict.FOLLOWS;
                    follows = suspect;
                    excess = share;
                }
            }
        }
        double slope = verdict == Calibration.Verdict.FOLLOWS ? 1 : ratios.getAverage();
        return new Calibration.Result(
                name,
                verdict,
                null,
                new Calibration.Model(own, slope, offset, follows, excess, ratios.getMin(), ratios.getMax()),
                rows);
    }

    private static double excess(Kernel kernel, Quantity own) {
        return kernel.line().slope() - kernel.of(List.of(own));
    }

    /** How much of the excess comes with each of the suspect's events; null if no one figure fits all kernels. */
    private static @Nullable Double share(List<Kernel> kernels, Quantity own, List<Quantity> suspect) {
        double squares = kernels.stream()
                .mapToDouble(kernel -> kernel.of(suspect) * kernel.of(suspect))
                .sum();
        double share = kernels.stream()
                        .mapToDouble(kernel -> excess(kernel, own) * kernel.of(suspect))
                        .sum()
                / squares;
        double room = FITS
                * kernels.stream()
                        .mapToDouble(kernel -> Math.abs(excess(kernel, own)))
                        .max()
                        .orElse(0);
        return kernels.stream().allMatch(kernel -> Math.abs(excess(kernel, own) - share * kernel.of(suspect)) <= room)
                ? share
                : null;
    }
}
