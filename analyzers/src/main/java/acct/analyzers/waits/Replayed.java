package acct.analyzers.waits;

import acct.analyzers.ProcessTask;
import acct.analyzers.Run;
import acct.formats.dataset.ProcessRow;
import java.io.IOException;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Map;

/**
 * What the checks need of one process's {@link Replay}.
 *
 * @param races by their pair of sites
 * @param waits by their site, in order
 * @param blindKernels the sites of asynchronous kernels whose data is out of sight
 */
record Replayed(
        ProcessRow process,
        Map<Long, Race> races,
        Map<Integer, WaitSites.Tally> waits,
        List<QueueEnd> queues,
        boolean severalDevices,
        BitSet blindKernels,
        boolean overflowed,
        boolean hostUnfollowed)
        implements Serializable {

    record Task(AccessSites.Lines lines, boolean unified) implements ProcessTask<Replayed> {
        @Override
        public Replayed run(Run run, ProcessRow process) throws IOException {
            return of(new Replay(run, process, new AccessSites(run, lines, process), unified, Trial.UNCHANGED));
        }
    }

    /** A queue when its process ended. The ticks are those of {@link Queue}. */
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

    static Replayed of(Replay replay) {
        List<QueueEnd> queues = new ArrayList<>();
        for (Queue queue : replay.ordering.queues()) {
            queues.add(new QueueEnd(
                    queue.device.number,
                    queue.number,
                    queue.last,
                    queue.lastSite,
                    queue.lastResult,
                    queue.lastResultSite,
                    queue.sure.passed,
                    replay.ordering.possiblyKnown(queue, null),
                    queue.activity));
        }
        int devices = 0;
        for (DeviceQueues device : replay.ordering.devices()) {
            devices += device.isUsed() ? 1 : 0;
        }
        return new Replayed(
                replay.process,
                replay.races.bySites(),
                replay.waitSites.bySite(),
                queues,
                devices > 1,
                replay.blindKernels,
                replay.memory.overflowed(),
                replay.touchReplay.hostUnfollowed);
    }
}
