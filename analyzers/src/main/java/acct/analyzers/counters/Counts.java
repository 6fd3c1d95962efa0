package acct.analyzers.counters;

import acct.analyzers.Run;
import acct.formats.counters.Count;
import acct.formats.counters.Counter;
import acct.formats.counters.CounterSetupRow;
import acct.formats.counters.EventName;
import acct.formats.counters.Pass;
import acct.formats.counters.PassReader;
import acct.formats.dataset.Tables;
import java.io.IOException;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** A run's counts, gathered by region and by process in one reading, during which each pass is checked by itself. */
final class Counts {
    private static final int MOST_REGIONS = 10_000;

    final Run run;
    final Map<Region.Key, Region> regions = new LinkedHashMap<>();
    final List<Totals> totals = new ArrayList<>();
    final Map<Integer, CounterSetupRow> setups = new TreeMap<>();
    final Anomalies anomalies = new Anomalies();

    @Nullable
    Long contextSwitches;

    @Nullable
    Long migrations;

    private final List<Expectation> given;
    private final @Nullable String namedCpu;
    private final Map<Counter, Event> events = new HashMap<>();
    private final Map<String, List<Expectation>> givenByCounter = new HashMap<>();
    private final Map<String, Optional<Cpu>> cpus = new HashMap<>();

    Counts(Run run, List<Expectation> given, @Nullable String namedCpu) throws IOException {
        this.run = run;
        this.given = given;
        this.namedCpu = namedCpu;
        run.dataset().all(Tables.COUNTER_SETUPS).forEach(setup -> setups.put(setup.process(), setup));
        for (CounterSetupRow setup : setups.values()) {
            Totals ofProcess = new Totals(setup.process());
            Plausibility plausibility = new Plausibility(setup, cpu(setup.process()), anomalies);
            try (PassReader passes = new PassReader(run.dataset(), setup.process())) {
                for (Pass pass = passes.next(); pass != null; pass = passes.next()) {
                    add(pass, ofProcess, plausibility);
                }
            }
            totals.add(ofProcess);
        }
    }

    private void add(Pass pass, Totals ofProcess, Plausibility plausibility) {
        Region region = regionOf(pass, ofProcess.process);
        region.add(pass);
        List<Tally> tallies = new ArrayList<>(pass.counts.size());
        for (Count count : pass.counts) {
            tallies.add(region.tallies.computeIfAbsent(
                    count.counter().name(),
                    any -> new Tally(region, events.computeIfAbsent(count.counter(), Event::of))));
        }
        BitSet impossible = plausibility.check(pass, tallies);
        for (int i = 0; i < tallies.size(); i++) {
            Count count = pass.counts.get(i);
            tallies.get(i).add(ofProcess.process, pass, count);
            ofProcess.add(tallies.get(i), count, !impossible.get(i));
            if (count.value() != null && !impossible.get(i)) {
                sample(tallies.get(i), count, ofProcess.process);
            }
        }
        if (pass.kind.isWhole()) {
            contextSwitches = sum(contextSwitches, pass.contextSwitches);
            migrations = sum(migrations, pass.migrations);
        }
    }

    private static @Nullable Long sum(@Nullable Long sum, @Nullable Long more) {
        return sum == null ? more : more == null ? sum : Long.valueOf(sum + more);
    }

    private void sample(Tally tally, Count count, int process) {
        double spread = count.spread() == null ? 0 : count.spread();
        Double expected = count.expected();
        if (expected != null && Double.isFinite(expected)) {
            tally.own.add(process, expected, count.amount(), spread);
        }
        for (Expectation each : givenByCounter.computeIfAbsent(tally.event.name(), this::givenFor)) {
            tally.offered
                    .computeIfAbsent(each, any -> new Samples(tally.event))
                    .add(process, each.count(), count.amount(), spread);
        }
    }

    private List<Expectation> givenFor(String name) {
        return given.stream()
                .distinct()
                .filter(each -> EventName.find(each.counter(), List.of(name)) != null)
                .toList();
    }

    private Region regionOf(Pass pass, int process) {
        int site = pass.site == null ? -1 : run.firstSiteAtPlaceOf(pass.site.intValue());
        Region.Key key = new Region.Key(pass.kind, pass.region, site, pass.file, pass.line);
        if (regions.size() >= MOST_REGIONS && !regions.containsKey(key)) {
            key = new Region.Key(pass.kind, pass.region == null ? null : "(all others)", -1, null, null);
        }
        return regions.computeIfAbsent(key, fresh -> new Region(fresh, run, process));
    }

    List<Tally> tallies() {
        return regions.values().stream()
                .flatMap(region -> region.tallies.values().stream())
                .toList();
    }

    /** Whether acct did the counting. */
    boolean isRecording() {
        return setups.values().stream().anyMatch(setup -> setup.tool() == CounterSetupRow.Tool.ACCT);
    }

    /** The brand that the user or the trace gives. */
    @Nullable
    String brand(int process) {
        return namedCpu != null
                ? namedCpu
                : Objects.requireNonNull(setups.get(process)).cpu();
    }

    /** Null if acct does not know it. */
    @Nullable
    Cpu cpu(int process) {
        String id = namedCpu != null
                ? namedCpu
                : Objects.requireNonNull(setups.get(process)).cpuId();
        String brand = brand(process);
        return cpus.computeIfAbsent(id + " " + brand, any -> Optional.ofNullable(Cpu.find(id, brand)))
                .orElse(null);
    }
}
