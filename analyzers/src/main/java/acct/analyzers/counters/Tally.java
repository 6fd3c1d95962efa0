package acct.analyzers.counters;

import acct.formats.dataset.Count;
import acct.formats.dataset.Names;
import acct.formats.dataset.Pass;
import java.io.Serializable;
import java.util.BitSet;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** One counter over all passes through one region. */
final class Tally implements Serializable {
    private static final long serialVersionUID = 1;

    final Region region;
    final CountedEvent event;
    final BitSet processes = new BitSet();

    /** Against `acct_expect`. */
    final Samples own;

    /** Against each `--expect` that may mean this counter here. */
    final Map<Expectation, Samples> offered = new HashMap<>();

    long counted;
    double total;
    double spread;

    @Nullable
    String reason;

    private double weight;
    private double coveredWeight;
    private @Nullable Trust judged;

    Tally(Region region, CountedEvent event) {
        this.region = region;
        this.event = event;
        this.own = new Samples(event);
    }

    void add(int process, Pass pass, Count count) {
        processes.set(process);
        Double coverage = count.coverage();
        if (coverage != null) {
            double time = Math.max(1, pass.cpuNs != null ? pass.cpuNs : pass.durationNs != null ? pass.durationNs : 1);
            weight += time;
            coveredWeight += time * coverage;
        }
        if (count.value() == null) {
            reason = count.reason();
            return;
        }
        counted++;
        total += count.amount();
        spread = Math.max(spread, count.spread() == null ? 0 : count.spread());
    }

    /** Takes in the same counter and region of another process. */
    void add(Tally other) {
        processes.or(other.processes);
        own.add(other.own);
        other.offered.forEach((given, samples) ->
                offered.computeIfAbsent(given, any -> new Samples(event)).add(samples));
        counted += other.counted;
        total += other.total;
        spread = Math.max(spread, other.spread);
        reason = other.reason != null ? other.reason : reason;
        weight += other.weight;
        coveredWeight += other.coveredWeight;
        if (other.judged != null) {
            judge(other.judged);
        }
    }

    /** The sum, or for a level the mean. */
    double value() {
        return event.counter().level() ? total / counted : total;
    }

    /** Null if the tool does not say. */
    @Nullable
    Double coverage() {
        return weight == 0 ? null : coveredWeight / weight;
    }

    /** The worst verdict stands. */
    void judge(Trust verdict) {
        judged = judged == null || verdict.compareTo(judged) < 0 ? verdict : judged;
    }

    Trust trust() {
        return counted == 0 ? Trust.NOT_COUNTED : Objects.requireNonNullElse(judged, Trust.PLAUSIBLE);
    }

    /** What every finding on it says. */
    Map<String, Object> evidence() {
        Map<String, Object> evidence = new LinkedHashMap<>();
        evidence.put("counter", event.name());
        evidence.put("kind", Names.of(region.key.kind()));
        Optional.ofNullable(region.key.name()).ifPresent(name -> evidence.put("region", name));
        return evidence;
    }
}
