package acct.formats.imports.trace;

import acct.formats.dataset.HealthRow;
import acct.formats.imports.input.ImportLimits;
import acct.formats.notes.errors.Failure;
import acct.formats.raw.RawHeader;
import com.carrotsearch.hppc.LongHashSet;
import com.carrotsearch.hppc.LongLongHashMap;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Deque;
import java.util.EnumSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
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
    public RawHeader.Vendor runtime = RawHeader.Vendor.NVHPC;

    final StreamQueues streams = new StreamQueues();
    final StepSpool.Track track;
    private final LongLongHashMap threads = new LongLongHashMap();
    final Set<ImportedAction> actions = EnumSet.noneOf(ImportedAction.class);
    final List<HealthRow> problems = new ArrayList<>();
    final List<Failure> errors = new ArrayList<>();
    final BitSet threadsWithEvents = new BitSet();
    private final Deque<ImportedStep> held = new ArrayDeque<>();
    private final Set<ImportedStep> overtaken = new LinkedHashSet<>();
    private final LongHashSet devices = new LongHashSet();

    private final LongHashSet lanes = new LongHashSet();
    private final ImportedRun run;
    private int heldCount;

    ImportedProcess(ImportedRun run, StepSpool.Track track) {
        this.run = run;
        this.track = track;
    }

    /** Starts a top-level operation. */
    public void begin(ImportedStep step) throws IOException {
        held.add(step);
        countHeld();
    }

    private void countHeld() throws IOException {
        if (++heldCount > MOST_HELD) {
            ImportedStep oldest = held.element();
            oldest.overtaken = true;
            overtaken.add(oldest);
            releaseOldest();
            storeFinished();
        }
    }

    private void releaseOldest() throws IOException {
        List<ExtraRecord> followers = held.remove().followers;
        heldCount -= 1 + followers.size();
        storeOutside(followers);
        followers.clear();
    }

    /** Adds something that belongs to no operation. */
    public void add(ExtraRecord extra) throws IOException {
        if (held.isEmpty()) {
            storeOutside(List.of(extra));
        } else {
            held.getLast().followers.add(extra);
            countHeld();
        }
    }

    /** Adds an error, which its importer may go on filling in. {@code within} is the open operation that it lies in. */
    public void add(Failure error, long thread, @Nullable ImportedStep within) {
        error.thread = thread == ImportedStep.UNKNOWN ? null : numberOf(thread);
        if (within != null) {
            within.add(new ExtraRecord.ErrorMark(errors.size()));
        }
        errors.add(error);
    }

    /** The number of the thread that has this id in the tool; -1 for UNKNOWN. */
    public int numberOf(long thread) {
        if (thread != ImportedStep.UNKNOWN) {
            threads.putIfAbsent(thread, threads.size());
        }
        return (int) threads.getOrDefault(thread, -1);
    }

    private void storeOutside(List<ExtraRecord> extras) throws IOException {
        for (ExtraRecord extra : extras) {
            track.add(extra, false);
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

    /** About how many operations' worth of memory it holds. */
    long weight() {
        long steps = Stream.concat(held.stream(), overtaken.stream())
                .mapToLong(ImportedStep::weight)
                .sum();
        return steps + errors.size() + (threads.size() + lanes.size()) / 2;
    }

    /** Says that part of the input is lost. */
    public void reportCut(String message) {
        if (problems.isEmpty()) {
            report(HealthRow.Problem.CUT, message);
        }
    }

    public void report(HealthRow.Problem problem, String message) {
        problems.add(new HealthRow(null, problem, null, message));
    }

    private void storeFinished() throws IOException {
        while (!held.isEmpty() && held.element().unfinished == 0) {
            store(held.element());
            releaseOldest();
        }
    }

    void storeAll() throws IOException {
        for (ImportedStep step : overtaken) {
            store(step);
        }
        overtaken.clear();
        held.forEach(step -> step.unfinished = 0);
        storeFinished();
    }

    private void store(ImportedStep step) throws IOException {
        for (ImportedStep piece : step.pieces) {
            // A tool may name the device and the queue only where work is enqueued.
            if (step.lane == ImportedStep.UNKNOWN
                    && (piece.action().isWork() || piece.action() == ImportedAction.WAIT)) {
                step.lane = piece.lane;
            }
            step.device = step.device == ImportedStep.UNKNOWN ? piece.device : step.device;
        }
        int origin = run.idOf(step.origin);
        streams.note(step, origin);
        int thread = numberOf(step.thread);
        run.require(ImportLimits.THREADS, threads.size());
        if (thread >= 0) {
            threadsWithEvents.set(thread);
        }
        write(step, origin, thread, false);
        for (ExtraRecord extra : step.extras) {
            track.add(extra, true);
        }
        for (ImportedStep piece : step.pieces) {
            write(piece, run.idOf(piece.origin), thread, true);
        }
    }

    private void write(ImportedStep step, int origin, long thread, boolean nested) throws IOException {
        actions.add(step.action());
        lanes.add(step.lane);
        if (devices.add(step.device)) {
            run.require(ImportLimits.DEVICES, devices.size());
        }

        track.add(step, origin, thread, nested);
    }
}
