package acct.analyzers.waits;

import acct.analyzers.ordering.DeviceQueues;
import acct.analyzers.ordering.Fingerprint;
import acct.analyzers.ordering.Queue;
import acct.analyzers.races.RaceSearch;
import acct.analyzers.replay.Event;
import acct.analyzers.replay.Listener;
import acct.analyzers.replay.Replay;
import acct.analyzers.replay.Wait;
import acct.formats.dataset.Kind;
import acct.formats.dataset.WaitRow;
import com.carrotsearch.hppc.IntObjectHashMap;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** Notes what goes on each queue of a process, and what each wait finds. */
final class QueueListener implements Listener {
    private final Replay replay;

    /** Called from here, since the compiler inlines a call that has two kinds of listener, but not three. */
    private final RaceSearch search;

    private final boolean unified;
    private final IntObjectHashMap<WaitTally> waits = new IntObjectHashMap<>();
    private LastWork[] byQueue = {};

    /** A queue's last work, and its last kernel or download: what an exit without a wait would lose. */
    private static final class LastWork {
        int site;
        int resultSite;
        long result = Queue.NEVER;
    }

    QueueListener(Replay replay, RaceSearch search, boolean unified) {
        this.search = search;
        this.replay = replay;
        this.unified = unified;
    }

    @Override
    public void beforeWaits(Event event) throws IOException {
        search.beforeWaits(event);
    }

    @Override
    public void on(Event event) throws IOException {
        search.on(event);
        for (int i = 0; i < event.waits.size(); i++) {
            Wait wait = event.waits.get(i);
            if (wait.evidence == WaitRow.Evidence.RECORDED && !wait.isUnseen()) {
                tally(wait).add(wait, event.times);
            }
        }
        Queue queue = event.queue;
        if (queue != null && event.isWork()) {
            boolean kernel = event.kind == Kind.COMPUTE;
            queue.activity.kernels += kernel ? event.times : 0;
            queue.activity.transfers += event.transfers.size() * event.times;
            LastWork last = lastWork(queue);
            last.site = event.site;
            if (kernel || RaceSearch.downloadsResult(event, unified)) {
                last.result = event.seq;
                last.resultSite = event.site;
            }
        }
    }

    private WaitTally tally(Wait wait) {
        WaitTally tally = waits.get(wait.site);
        if (tally == null) {
            tally = new WaitTally(replay.process.process(), wait.seq);
            waits.put(wait.site, tally);
        }
        return tally;
    }

    private LastWork lastWork(Queue queue) {
        if (queue.id >= byQueue.length) {
            int known = byQueue.length;
            byQueue = Arrays.copyOf(byQueue, 2 * queue.id + 1);
            for (int i = known; i < byQueue.length; i++) {
                byQueue[i] = new LastWork();
            }
        }
        return byQueue[queue.id];
    }

    @Override
    public void describe(Fingerprint state) {
        // Besides, it only counts, and keeps what each iteration sets again.
        search.describe(state);
    }

    Map<Integer, WaitTally> waits() {
        Map<Integer, WaitTally> sorted = new TreeMap<>();
        for (var wait : waits) {
            sorted.put(wait.key, wait.value);
        }
        return sorted;
    }

    List<QueueUse.QueueEnd> ends() {
        List<QueueUse.QueueEnd> ends = new ArrayList<>();
        for (Queue queue : replay.ordering.queues()) {
            LastWork last = lastWork(queue);
            ends.add(new QueueUse.QueueEnd(
                    queue.device.number,
                    queue.number,
                    queue.last(),
                    last.site,
                    last.result,
                    last.resultSite,
                    queue.passed(),
                    replay.ordering.possiblyKnown(queue, null),
                    queue.activity));
        }
        return ends;
    }

    boolean usesSeveralDevices() {
        int used = 0;
        for (DeviceQueues device : replay.ordering.devices()) {
            used += device.isUsed() ? 1 : 0;
        }
        return used > 1;
    }
}
