package acct.formats.convert;

import acct.formats.dataset.HealthRow;
import com.carrotsearch.hppc.LongLongHashMap;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Deque;
import java.util.EnumSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Takes one process's operations from an importer, and stores them in the order of their start. */
public final class ImportedProcess {
    /** Behind an operation that does not end, this many are held back. Then they overtake it. */
    private static final int MOST_HELD = 1 << 16;

    public @Nullable Integer rank;
    public @Nullable String host;
    public @Nullable Long pid;
    public @Nullable String program;
    public @Nullable Long startEpochNs;

    final Streams streams = new Streams();
    final StepSpool.Track track;
    final LongLongHashMap threads = new LongLongHashMap();
    final Set<Action> actions = EnumSet.noneOf(Action.class);
    final List<HealthRow> problems = new ArrayList<>();
    private final Deque<ImportedStep> held = new ArrayDeque<>();
    private final Set<ImportedStep> overtaken = new LinkedHashSet<>();
    private final ImportedRun run;

    ImportedProcess(ImportedRun run, StepSpool.Track track) {
        this.run = run;
        this.track = track;
    }

    /** Starts a top-level operation. */
    public void begin(ImportedStep step) throws IOException {
        held.add(step);
        if (held.size() > MOST_HELD) {
            ImportedStep oldest = held.remove();
            oldest.overtaken = true;
            overtaken.add(oldest);
            storeFinished();
        }
    }

    /** Says that nothing more will be learnt of it, or of its pieces. */
    public void finish(ImportedStep step) throws IOException {
        if (--step.unfinished == 0 && step.overtaken) {
            overtaken.remove(step);
            store(step);
        }
        storeFinished();
    }

    /** Adds a top-level operation that is complete. */
    public void add(ImportedStep step) throws IOException {
        begin(step);
        finish(step);
    }

    /** Says that part of the input is lost. */
    public void reportCut(String message) {
        if (problems.isEmpty()) {
            problems.add(new HealthRow(null, HealthRow.Problem.CUT, null, message));
        }
    }

    private void storeFinished() throws IOException {
        while (!held.isEmpty() && held.element().unfinished == 0) {
            store(held.remove());
        }
    }

    void storeAll() throws IOException {
        for (Collection<ImportedStep> steps : List.of(overtaken, held)) {
            for (ImportedStep step : steps) {
                store(step);
            }
            steps.clear();
        }
    }

    private void store(ImportedStep step) throws IOException {
        for (ImportedStep piece : step.pieces) {
            // A tool may name the device and the queue only where work is enqueued.
            if (step.lane == ImportedStep.UNKNOWN && (piece.action().isWork() || piece.action() == Action.WAIT)) {
                step.lane = piece.lane;
            }
            step.device = step.device == ImportedStep.UNKNOWN ? piece.device : step.device;
        }
        int origin = run.idOf(step.origin);
        streams.note(step, origin);
        if (step.thread != ImportedStep.UNKNOWN) {
            threads.putIfAbsent(step.thread, threads.size());
        }
        long thread = threads.getOrDefault(step.thread, -1);
        write(step, origin, thread, false);
        for (ImportedStep piece : step.pieces) {
            write(piece, run.idOf(piece.origin), thread, true);
        }
    }

    private void write(ImportedStep step, int origin, long thread, boolean nested) throws IOException {
        actions.add(step.action());
        track.add(step, origin, thread, nested);
    }
}
