package acct.analyzers.waits;

import acct.analyzers.ProcessTask;
import acct.analyzers.Run;
import acct.analyzers.Severity;
import acct.formats.dataset.ProcessRow;
import java.io.IOException;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Plays a process through the ordering rules as if its program had been changed, so that advice can be checked. */
public record Trial(AccessSites.Lines lines, Change change) implements ProcessTask<Trial.Outcome> {
    /** Makes a fresh edit for each process. It may travel, so it must not refer to a run. */
    public interface Change extends Serializable {
        Edit in(Run run);
    }

    /** A change to a program's queues and waits. It sees each event once, in order, and may keep state. */
    public interface Edit {
        /** Moves to the next event, and gives the queue that it goes on; NULL if it is synchronous. */
        default long queue(int site, long recorded) {
            return recorded;
        }

        /** Whether the host waits for all queues before this event. */
        default boolean waitsFirst() {
            return false;
        }

        /** The queues that take the place of one that this event waits for (NULL for all); null for no change. */
        default long @Nullable [] awaitedInstead(long recorded) {
            return null;
        }
    }

    /** Unordered work of two sites. It fits an idiom if, say, blocks each keep to one queue. */
    public record Conflict(
            int earlierSite, int laterSite, long firstSeq, long count, Severity severity, boolean fitsIdiom)
            implements Serializable {}

    /** It sees all if every asynchronous kernel's data was in sight, and all of it was compared. */
    public record Outcome(int process, List<Conflict> conflicts, boolean endsUnwaited, boolean seesAll)
            implements Serializable {}

    public static final Edit UNCHANGED = new Edit() {};

    @Override
    public Outcome run(Run run, ProcessRow process) throws IOException {
        Replay replay = new Replay(run, process, new AccessSites(run, lines, process), false, change.in(run));
        List<Conflict> conflicts = new ArrayList<>();
        for (Race race : replay.races.bySites().values()) {
            Verdict verdict = race.example.verdict();
            conflicts.add(new Conflict(
                    race.example.earlier().site(),
                    race.example.later().site(),
                    race.example.later().tick(),
                    race.count,
                    verdict.severity,
                    verdict == Verdict.BLOCKS || verdict == Verdict.IMPLICIT_SCALAR));
        }
        return new Outcome(
                process.process(),
                conflicts,
                replay.ordering.queues().stream().anyMatch(queue -> queue.last > queue.sure.passed),
                replay.blindKernels.isEmpty() && !replay.memory.overflowed());
    }
}
