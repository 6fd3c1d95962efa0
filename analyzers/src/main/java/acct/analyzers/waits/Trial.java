package acct.analyzers.waits;

import acct.analyzers.Run;
import acct.analyzers.Severity;
import acct.formats.dataset.ProcessRow;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Plays a process through the ordering rules as if its program had been changed, so that advice can be checked. */
public final class Trial {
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
            int earlierSite, int laterSite, long firstSeq, long count, Severity severity, boolean fitsIdiom) {}

    /** It sees all if every asynchronous kernel's data was in sight, and all of it was compared. */
    public record Outcome(List<Conflict> conflicts, boolean endsUnwaited, boolean seesAll) {}

    public static final Edit UNCHANGED = new Edit() {};

    private Trial() {}

    public static Outcome of(Run run, ProcessRow process, Edit edit) throws IOException {
        Replay replay = new Replay(run, process, new AccessSites(run), false, edit);
        Map<Long, Race> races = new TreeMap<>();
        replay.races.addTo(races);
        List<Conflict> conflicts = new ArrayList<>();
        for (Race race : races.values()) {
            Verdict verdict = race.example.verdict();
            conflicts.add(new Conflict(
                    race.example.earlier().site,
                    race.example.later().site,
                    race.example.later().tick,
                    race.count,
                    verdict.severity,
                    verdict == Verdict.BLOCKS || verdict == Verdict.IMPLICIT_SCALAR));
        }
        return new Outcome(
                conflicts,
                replay.ordering.queues().stream().anyMatch(queue -> queue.last > queue.sure.passed),
                replay.blindKernels.isEmpty() && !replay.memory.overflowed());
    }
}
