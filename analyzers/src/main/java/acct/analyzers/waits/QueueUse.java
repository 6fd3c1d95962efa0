package acct.analyzers.waits;

import acct.analyzers.AccessSites;
import acct.analyzers.ReplayTask;
import acct.analyzers.Run;
import acct.analyzers.ordering.QueueActivity;
import acct.analyzers.races.Race;
import acct.analyzers.races.RaceGaps;
import acct.analyzers.races.RaceSearch;
import acct.analyzers.replay.Replay;
import acct.formats.dataset.ProcessRow;
import java.io.IOException;
import java.io.Serializable;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;

/**
 * What the checks need of one process's replay.
 *
 * @param races by their pair of sites
 * @param waits by their site, in order
 */
record QueueUse(
        ProcessRow process,
        Map<Long, Race> races,
        Map<Integer, WaitTally> waits,
        List<QueueEnd> queues,
        boolean severalDevices,
        RaceGaps gaps,
        boolean overflowed,
        ForeignWork foreignWork)
        implements Serializable {

    record Task(AccessSites.Lines lines, boolean unified) implements ReplayTask<QueueUse> {
        @Override
        public Supplier<QueueUse> listen(Run run, Replay replay) throws IOException {
            RaceSearch search = new RaceSearch(run, replay, lines, unified);
            QueueListener queues = replay.listen(new QueueListener(replay, search, unified));
            ForeignWork foreign = new ForeignWork(run, replay);
            return () -> new QueueUse(
                    replay.process,
                    search.races(),
                    queues.waits(),
                    queues.ends(),
                    queues.usesSeveralDevices(),
                    search.gaps,
                    search.overflowed(),
                    foreign);
        }
    }

    /** A queue when its process ended. Its ticks are the seq of its events. */
    record QueueEnd(
            long device,
            long number,
            long last,
            int lastSite,
            long lastResult,
            int lastResultSite,
            long surelyPassed,
            long possiblyPassed,
            QueueActivity activity)
            implements Serializable {}
}
