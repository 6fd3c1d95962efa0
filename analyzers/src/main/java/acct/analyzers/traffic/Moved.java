package acct.analyzers.traffic;

import acct.analyzers.ProcessTask;
import acct.analyzers.Run;
import acct.formats.dataset.HealthRow;
import acct.formats.dataset.ProcessRow;
import java.io.IOException;
import java.io.Serializable;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** What the checks need of one process's {@link TrafficReplay}. */
final class Moved implements Serializable {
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

    record Task(boolean indirect, Set<String> wordsInKernels) implements ProcessTask<Moved> {
        @Override
        public Moved run(Run run, ProcessRow process) throws IOException {
            return new Moved(run, new TrafficReplay(run, process, new DeviceUse(indirect, wordsInKernels)));
        }
    }

    private Moved(Run run, TrafficReplay replay) {
        process = replay.process;
        loss = run.health(process.process()).stream()
                .filter(row -> row.problem().losesEvents())
                .map(HealthRow::message)
                .findFirst()
                .orElse(null);
        if (endsWell()) {
            replay.allocations.noteLeaks();
        }
        replay.wastes.addTo(wastes, loss == null);
        bytes = replay.bytes;
        ns = replay.ns;
        timed = replay.timed;
        skipsLentData = replay.skipsLentData;
        peakBytes = replay.allocations.peakBytes;
        peakSite = replay.allocations.peakSite;
    }

    boolean endsWell() {
        return loss == null && Objects.equals(process.exitStatus(), 0);
    }
}
