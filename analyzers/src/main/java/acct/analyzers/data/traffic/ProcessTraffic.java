package acct.analyzers.data.traffic;

import acct.analyzers.ReplayTask;
import acct.analyzers.Run;
import acct.analyzers.replay.Replay;
import acct.formats.dataset.HealthRow;
import acct.formats.dataset.ProcessRow;
import java.io.Serializable;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** What the checks need of one process's {@link TrafficListener}. */
final class ProcessTraffic implements Serializable {
    private static final long serialVersionUID = 1;

    final ProcessRow process;
    final Map<Long, Waste> wastes = new TreeMap<>();

    /** Downloads, then uploads. */
    final long[] bytes;

    final long[] ns;
    final boolean timed;
    final boolean skipsLentData;
    final long peakBytes;
    final int peakSite;

    /** Why events are missing; null if none is. */
    final @Nullable String loss;

    record Task(boolean indirect, Set<String> wordsInKernels) implements ReplayTask<ProcessTraffic> {
        @Override
        public Supplier<ProcessTraffic> listen(Run run, Replay replay) {
            TrafficListener traffic =
                    replay.listen(new TrafficListener(run, replay, new DeviceUse(indirect, wordsInKernels)));
            return () -> new ProcessTraffic(run, replay, traffic);
        }
    }

    private ProcessTraffic(Run run, Replay replay, TrafficListener traffic) {
        process = replay.process;
        loss = run.health(process.process()).stream()
                .filter(row -> row.problem().losesEvents())
                .map(HealthRow::message)
                .findFirst()
                .orElse(null);
        if (endsWell()) {
            traffic.allocations.noteLeaks(replay.mappings.all());
        }
        traffic.wastes.addTo(wastes, loss == null);
        bytes = traffic.bytes;
        ns = traffic.ns;
        timed = replay.hasDeviceTimes();
        skipsLentData = traffic.skipsLentData;
        peakBytes = replay.mappings.peakBytes();
        peakSite = replay.mappings.peakSite();
    }

    boolean endsWell() {
        return loss == null && Objects.equals(process.exitStatus(), 0);
    }
}
