package acct.analyzers.counters;

import acct.formats.dataset.Count;
import acct.formats.dataset.Pass;
import java.io.Serializable;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Each counter over all of one process. */
final class ProcessTotals implements Serializable {
    private static final long serialVersionUID = 1;

    final int process;
    final Map<String, Total> byName = new LinkedHashMap<>();

    ProcessTotals(int process) {
        this.process = process;
    }

    static final class Total implements Serializable {
        private static final long serialVersionUID = 1;

        final CountedEvent event;
        final Set<Tally> tallies = new LinkedHashSet<>();

        /** Over all passes, though they may overlap. */
        double magnitude;

        /** Whether some pass was counted for most of its time, so that a 0 means something. */
        boolean watched;

        /** A thread's count is missing or impossible, so that the sum is not the process's. */
        boolean hasGap;

        private @Nullable Tally whole;
        private double sum;

        Total(CountedEvent event) {
            this.event = event;
        }

        /** The tally that stands for the whole process; null if only regions were counted. */
        @Nullable
        Tally whole() {
            return whole;
        }

        double sum() {
            return sum;
        }

        /** Intervals make up the whole only where nothing else does. */
        private void addToWhole(Tally tally, double amount) {
            boolean isInterval = tally.region.key.kind() == Pass.Kind.INTERVAL;
            boolean hadIntervals = whole != null && whole.region.key.kind() == Pass.Kind.INTERVAL;
            if (whole == null || (hadIntervals && !isInterval)) {
                whole = tally;
                sum = amount;
            } else if (isInterval == hadIntervals) {
                sum += amount;
            }
        }
    }

    /** Refers to the run's tallies from now on, in place of the process's own. */
    void moveTo(Map<Tally, Tally> merged) {
        for (Total total : byName.values()) {
            List<Tally> own = List.copyOf(total.tallies);
            total.tallies.clear();
            own.forEach(tally -> total.tallies.add(merged.get(tally)));
            total.whole = merged.get(total.whole);
        }
    }

    void add(Tally tally, Count count, boolean possible) {
        Total total = byName.computeIfAbsent(tally.event.name(), any -> new Total(tally.event));
        Pass.Kind kind = tally.region.key.kind();
        total.tallies.add(tally);
        total.hasGap |= !possible || (count.value() == null && kind == Pass.Kind.THREAD);
        if (count.value() != null) {
            total.magnitude += Math.abs(count.amount());
            total.watched |= count.coverage() == null || count.coverage() >= LowCoverage.LOW;
            if (kind.isWhole() || kind == Pass.Kind.INTERVAL) {
                total.addToWhole(tally, count.amount());
            }
        }
    }
}
