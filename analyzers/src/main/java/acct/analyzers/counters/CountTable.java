package acct.analyzers.counters;

import acct.analyzers.Place;
import acct.analyzers.Summary;
import acct.analyzers.Words;
import acct.formats.UserPaths;
import acct.formats.dataset.CounterSetupRow;
import acct.formats.dataset.Names;
import acct.formats.dataset.Pass;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The counts and rates of each region, with how far each can be trusted. */
final class CountTable {
    private static final int MOST_REGIONS = 8;
    private static final int VALUE_END = 42;
    private static final int RATE_WIDTH = 16;

    private final Counts counts;
    private final @Nullable Calibration calibration;
    private final List<String> lines = new ArrayList<>();

    private CountTable(Counts counts, @Nullable Calibration calibration) {
        this.counts = counts;
        this.calibration = calibration;
    }

    static Summary of(String analyzer, Counts counts, @Nullable Calibration calibration) {
        CountTable table = new CountTable(counts, calibration);
        Map<String, Object> data = table.machine();
        boolean hasWhole =
                counts.regions.keySet().stream().anyMatch(key -> key.kind().isWhole());
        List<Region> regions = counts.regions.values().stream()
                .filter(region -> !(hasWhole && region.key.kind() == Pass.Kind.INTERVAL))
                .sorted(Comparator.<Region, Integer>comparing(region -> order(region.key.kind()))
                        .thenComparing(region -> -region.durationNs))
                .toList();
        List<Object> rows = new ArrayList<>();
        for (int i = 0; i < regions.size(); i++) {
            rows.add(table.data(regions.get(i)));
            if (i < MOST_REGIONS - 1 || i == regions.size() - 1) {
                table.print(regions.get(i));
            }
        }
        if (regions.size() > MOST_REGIONS) {
            table.lines.add(
                    Words.count(regions.size() - MOST_REGIONS, "more region") + "; --format json lists them all");
        }
        if (regions.stream().anyMatch(region -> region.key.kind() == Pass.Kind.KERNEL)) {
            table.lines.add(
                    "GPU counters ran the kernels one at a time, so the times are not those of an ordinary run");
        }
        data.put("regions", rows);
        return new Summary(analyzer, table.lines, data);
    }

    private static int order(Pass.Kind kind) {
        return switch (kind) {
            case REGION -> 0;
            case KERNEL -> 1;
            case CONSTRUCT -> 2;
            case INTERVAL, THREAD, RUN -> 3;
        };
    }

    private Map<String, Object> machine() {
        CounterSetupRow setup = counts.setups.values().iterator().next();
        Map<String, Object> data = new LinkedHashMap<>();
        List<String> facts = new ArrayList<>();
        fact(data, facts, "cpu", counts.brand(setup.process()), brand -> brand);
        fact(data, facts, "kernel", setup.kernel(), kernel -> "Linux " + kernel);
        fact(data, facts, "virtualized", setup.virtualized(), virtual -> virtual ? "virtual machine" : "not virtual");
        fact(
                data,
                facts,
                "context_switches",
                counts.contextSwitches,
                count -> Words.number(count) + " context switch" + (count == 1 ? "" : "es"));
        fact(data, facts, "migrations", counts.migrations, count -> Words.count(count, "migration"));
        if (!facts.isEmpty()) {
            lines.add(String.join(", ", facts));
        }
        return data;
    }

    private static <T> void fact(
            Map<String, Object> data, List<String> facts, String key, @Nullable T value, Function<T, String> words) {
        if (value != null) {
            data.put(key, value);
            facts.add(words.apply(value));
        }
    }

    private void print(Region region) {
        Place place = region.place("");
        String file = place.file();
        lines.add(region.title()
                + (place.line() == null || file == null ? "" : " at " + UserPaths.baseName(file) + ":" + place.line())
                + (region.passes == 1
                        ? ""
                        : ", " + Words.count(region.passes, region.key.kind() == Pass.Kind.THREAD ? "thread" : "pass"))
                + (region.durationNs == 0 || region.partlyTimed ? "" : ", " + Words.duration(region.durationNs)));
        for (Tally tally : region.tallies.values()) {
            Rates.Rate rate = Rates.of(tally);
            String unit = tally.event.counter().unit();
            String value = tally.counted == 0
                    ? "-"
                    : "ns".equals(unit)
                            ? Words.duration(Math.round(tally.value()))
                            : Figures.count(tally.value()) + (unit == null ? "" : " " + unit);
            row("  " + tally.event.name(), value, rate == null ? "" : rate.text(), verdict(tally));
            Calibration.Estimate estimate = estimate(tally);
            if (estimate != null) {
                row(
                        "    corrected",
                        Figures.count(estimate.low()),
                        estimate.isRange() ? "to " + Figures.count(estimate.high()) : "",
                        "by calibration");
            }
        }
    }

    private static String verdict(Tally tally) {
        Double coverage = tally.coverage();
        boolean scaled = tally.trust() == Trust.ESTIMATE || tally.trust() == Trust.EXTRAPOLATED;
        return tally.trust().words
                + (scaled && coverage != null ? ", " + Math.max(1, (int) (100 * coverage)) + "%" : "");
    }

    private void row(String name, String value, String rate, String verdict) {
        String start = name;
        if (name.length() + 1 + value.length() > VALUE_END) {
            lines.add(name);
            start = "";
        }
        lines.add(start + " ".repeat(Math.max(1, VALUE_END - start.length() - value.length())) + value + "  " + rate
                + " ".repeat(Math.max(1, RATE_WIDTH - rate.length())) + verdict);
    }

    private Calibration.@Nullable Estimate estimate(Tally tally) {
        return calibration == null || !tally.trust().isUsable()
                ? null
                : calibration.correct(tally, counts.isRecording());
    }

    private Map<String, Object> data(Region region) {
        Map<String, Object> data = new LinkedHashMap<>();
        Place place = region.place("");
        data.put("kind", Names.of(region.key.kind()));
        put(data, "name", region.key.name());
        put(data, "file", place.line() == null ? null : place.file());
        put(data, "line", place.line());
        data.put("passes", region.passes);
        put(data, "duration_ns", region.durationNs == 0 || region.partlyTimed ? null : region.durationNs);
        data.put("counters", region.tallies.values().stream().map(this::data).toList());
        return data;
    }

    private Map<String, Object> data(Tally tally) {
        Map<String, Object> data = new LinkedHashMap<>();
        data.put("name", tally.event.name());
        put(data, "value", tally.counted == 0 ? null : Figures.json(tally.value()));
        put(data, "unit", tally.event.counter().unit());
        put(data, "coverage", tally.coverage());
        data.put("trust", Names.of(tally.trust()));
        put(data, "reason", tally.counted == 0 ? tally.reason : null);
        Rates.Rate rate = Rates.of(tally);
        if (rate != null) {
            data.put(
                    "rate",
                    new TreeMap<>(Map.of(
                            "value",
                            Figures.json(rate.value()),
                            "unit",
                            rate.unit(),
                            "trust",
                            Names.of(rate.trust()))));
        }
        Calibration.Estimate estimate = estimate(tally);
        if (estimate != null) {
            data.put(
                    "corrected",
                    new TreeMap<>(Map.of("low", Math.round(estimate.low()), "high", Math.round(estimate.high()))));
        }
        return data;
    }

    private static void put(Map<String, Object> data, String key, @Nullable Object value) {
        if (value != null) {
            data.put(key, value);
        }
    }
}
