package acct.analyzers.races;

import acct.analyzers.AccessSites;
import acct.analyzers.ProcessTask;
import acct.analyzers.Run;
import acct.analyzers.Severity;
import acct.analyzers.replay.Edit;
import acct.analyzers.replay.Replay;
import acct.formats.dataset.ProcessRow;
import java.io.IOException;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;

/** Plays a process through the ordering rules as if its program had been changed, so that advice can be checked. */
public record Trial(AccessSites.Lines lines, Change change) implements ProcessTask<Trial.Outcome> {
    /** Makes a fresh edit for each process. It may travel, so it must not refer to a run. */
    public interface Change extends Serializable {
        Edit in(Run run);
    }

    /** Unordered work of two sites. It fits an idiom if, say, blocks each keep to one queue. */
    public record Conflict(
            int earlierSite, int laterSite, long firstSeq, long count, Severity severity, boolean fitsIdiom)
            implements Serializable {}

    /** It sees all if every asynchronous kernel's data was in sight, and all of it was compared. */
    public record Outcome(int process, List<Conflict> conflicts, boolean endsUnwaited, boolean seesAll)
            implements Serializable {}

    @Override
    public Outcome run(Run run, ProcessRow process) throws IOException {
        try (Replay replay = new Replay(run.dataset(), process, change.in(run))) {
            RaceSearch search = replay.listen(new RaceSearch(run, replay, lines, false));
            replay.play();
            return outcome(replay, search);
        }
    }

    private static Outcome outcome(Replay replay, RaceSearch search) {
        List<Conflict> conflicts = new ArrayList<>();
        for (Race race : search.races().values()) {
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
                replay.process.process(),
                conflicts,
                replay.ordering.queues().stream().anyMatch(queue -> queue.last() > queue.passed()),
                search.gaps.blindKernels.isEmpty() && !search.overflowed());
    }
}
