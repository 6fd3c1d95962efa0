package acct.analyzers.counters;

import acct.analyzers.Report;
import acct.analyzers.Run;
import acct.formats.dataset.CounterSetupRow;
import acct.formats.dataset.ProcessRow;
import acct.formats.dataset.Tables;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** A run's counts, gathered by region and by process. */
final class Counts {

    final Run run;
    final Map<Region.Key, Region> regions = new LinkedHashMap<>();
    final List<ProcessTotals> totals = new ArrayList<>();
    final Map<Integer, CounterSetupRow> setups = new TreeMap<>();
    final Anomalies anomalies = new Anomalies();

    @Nullable
    Long contextSwitches;

    @Nullable
    Long migrations;

    private final @Nullable String namedCpu;
    private final Map<String, Optional<Cpu>> cpus = new HashMap<>();

    Counts(Report report, List<Expectation> given, @Nullable String namedCpu) throws IOException {
        this.run = report.run();
        this.namedCpu = namedCpu;
        run.dataset().all(Tables.COUNTER_SETUPS).forEach(setup -> setups.put(setup.process(), setup));
        List<ProcessRow> counted = run.processes().stream()
                .filter(process -> setups.containsKey(process.process()))
                .toList();
        report.forEachProcess(counted, new ProcessCounts.Task(given, namedCpu), this::add);
    }

    private void add(ProcessCounts process) {
        Map<Tally, Tally> merged = new HashMap<>();
        process.regions.forEach((key, region) ->
                Region.in(regions, key, run, process.totals.process).add(region, merged));
        anomalies.add(process.anomalies, merged);
        process.totals.moveTo(merged);
        totals.add(process.totals);
        contextSwitches = ProcessCounts.sum(contextSwitches, process.contextSwitches);
        migrations = ProcessCounts.sum(migrations, process.migrations);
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
        CounterSetupRow setup = Objects.requireNonNull(setups.get(process));
        return cpus.computeIfAbsent(
                        setup.cpuId() + " " + setup.cpu(), any -> Optional.ofNullable(Cpu.of(setup, namedCpu)))
                .orElse(null);
    }
}
