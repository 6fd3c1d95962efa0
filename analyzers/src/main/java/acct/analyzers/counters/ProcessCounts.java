package acct.analyzers.counters;

import acct.analyzers.ProcessTask;
import acct.analyzers.Run;
import acct.formats.dataset.Count;
import acct.formats.dataset.Counter;
import acct.formats.dataset.CounterSetupRow;
import acct.formats.dataset.Pass;
import acct.formats.dataset.PassReader;
import acct.formats.dataset.ProcessRow;
import acct.formats.dataset.Tables;
import acct.formats.notes.counters.EventName;
import java.io.IOException;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** One process's counts, gathered by region in one reading, during which each pass is checked by itself. */
final class ProcessCounts implements Serializable {
    private static final long serialVersionUID = 1;

    final Map<Region.Key, Region> regions = new LinkedHashMap<>();
    final ProcessTotals totals;
    final Anomalies anomalies = new Anomalies();

    @Nullable
    Long contextSwitches;

    @Nullable
    Long migrations;

    private final List<Expectation> given;

    private final Map<Counter, CountedEvent> events = new HashMap<>();
    private final Map<String, List<Expectation>> givenByCounter = new HashMap<>();

    record Task(List<Expectation> given, @Nullable String namedCpu) implements ProcessTask<ProcessCounts> {
        @Override
        public ProcessCounts run(Run run, ProcessRow process) throws IOException {
            ProcessCounts counts = new ProcessCounts(process.process(), given);
            CounterSetupRow setup = run.dataset()
                    .of(Tables.COUNTER_SETUPS, process.process(), CounterSetupRow::process)
                    .get(0);
            Plausibility plausibility = new Plausibility(setup, Cpu.of(setup, namedCpu), counts.anomalies);
            try (PassReader passes = new PassReader(run.dataset(), process.process())) {
                for (Pass pass = passes.next(); pass != null; pass = passes.next()) {
                    counts.add(run, pass, plausibility);
                }
            }
            return counts;
        }
    }

    private ProcessCounts(int process, List<Expectation> given) {
        this.totals = new ProcessTotals(process);
        this.given = given;
    }

    private void add(Run run, Pass pass, Plausibility plausibility) {
        int site = pass.site == null ? -1 : run.firstSiteAtPlaceOf(pass.site.intValue());
        Region region = Region.in(
                regions, new Region.Key(pass.kind, pass.region, site, pass.file, pass.line), run, totals.process);
        region.add(pass);
        List<Tally> tallies = new ArrayList<>(pass.counts.size());
        for (Count count : pass.counts) {
            tallies.add(region.tallies.computeIfAbsent(
                    count.counter().name(),
                    any -> new Tally(region, events.computeIfAbsent(count.counter(), CountedEvent::of))));
        }
        BitSet impossible = plausibility.check(pass, tallies);
        for (int i = 0; i < tallies.size(); i++) {
            Count count = pass.counts.get(i);
            tallies.get(i).add(totals.process, pass, count);
            totals.add(tallies.get(i), count, !impossible.get(i));
            if (count.value() != null && !impossible.get(i)) {
                sample(tallies.get(i), count, totals.process);
            }
        }
        if (pass.kind.isWhole()) {
            contextSwitches = sum(contextSwitches, pass.contextSwitches);
            migrations = sum(migrations, pass.migrations);
        }
    }

    static @Nullable Long sum(@Nullable Long sum, @Nullable Long more) {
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
}
