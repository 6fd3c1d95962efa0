package acct.analyzers.timing;

import static acct.formats.parquet.Column.NULL;

import acct.analyzers.Run;
import acct.analyzers.replay.Edit;
import acct.analyzers.replay.Replay;
import acct.analyzers.replay.TimedWork;
import acct.formats.dataset.DeviceWorkRow;
import acct.formats.dataset.ProcessRow;
import com.carrotsearch.hppc.LongLongHashMap;
import java.io.IOException;
import java.util.EnumMap;
import java.util.Map;
import java.util.function.IntPredicate;

/**
 * How long a process would take after a change. Host code, runtime calls and device work keep their measured lengths,
 * and are scheduled again: on their queues, on one copy engine each way, and on the multiprocessors.
 */
final class Forecast {
    /** What the host spends on enqueuing one piece of work that it used to sit through. */
    private static final long ENQUEUE_NS = 10_000;

    /** A longer gap before a piece of work is a wait for other work, which the schedule finds by itself. */
    private static final long LONGEST_LATENCY_NS = 50_000;

    /** Copies below this travel with the commands, and need no engine. */
    private static final long SMALL_BYTES = 64 * 1024;

    private final Edit edit;
    private final IntPredicate pinned;

    private final boolean synchronousWorkWaits;

    private final LongLongHashMap queueEnds = new LongLongHashMap();
    private final Map<DeviceWorkRow.Kind, Engine> engines = new EnumMap<>(DeviceWorkRow.Kind.class);
    private long now;
    private long allEnd;

    private Forecast(Edit edit, IntPredicate pinned, ProcessRow process) {
        this.edit = edit;
        this.pinned = pinned;
        this.synchronousWorkWaits = process.usesLegacyStream();
    }

    /** @param pinned the sites whose copies are taken not to hold the host */
    static long spanNs(Run run, ProcessRow process, Edit edit, IntPredicate pinned) throws IOException {
        Forecast forecast = new Forecast(edit, pinned, process);
        try (Replay replay = new Replay(run.dataset(), process)) {
            TimedEvent event = new TimedEvent();
            long lastEndNs = NULL;
            while (replay.next()) {
                event.moveTo(replay.event);
                long queue = edit.queue(replay.event);
                if (lastEndNs == NULL && !event.work.isEmpty()) {
                    event.startNs = event.work.get(0).callStartNs;
                    lastEndNs = event.startNs;
                }
                if (lastEndNs != NULL) {
                    forecast.now += Math.max(0, event.startNs - lastEndNs);
                    lastEndNs = Math.max(lastEndNs, event.endNs);
                    forecast.await(event);
                    forecast.launch(event, queue);
                }
            }
        }
        return Math.max(forecast.now, forecast.allEnd);
    }

    private void await(TimedEvent event) {
        // The driver blocks by itself too, as when it frees memory.
        if (edit.waitsFirst() || (event.blocker != null && !event.isBlockedByOwnWork() && !event.hostWaits())) {
            now = Math.max(now, allEnd);
        }
        for (TimedEvent.Await await : event.waits) {
            long[] instead = edit.awaitedInstead(await.awaited());
            for (long awaited : instead == null ? new long[] {await.awaited()} : instead) {
                long end = awaited == NULL ? allEnd : queueEnds.get(awaited);
                if (await.waiter() == NULL) {
                    now = Math.max(now, end);
                } else {
                    queueEnds.put(await.waiter(), Math.max(queueEnds.get(await.waiter()), end));
                }
            }
        }
    }

    private void launch(TimedEvent event, long queue) {
        TimedWork blocker = event.blocker;
        long measuredNs =
                blocker == null || event.isBlockedByOwnWork() ? event.startNs : Math.min(blocker.endNs, event.endNs);
        if (event.hostWaits() && event.isBlockedByOwnWork()) {
            measuredNs = event.work.get(0).callStartNs - ENQUEUE_NS;
        }
        if (event.isBlockedByOwnWork() && !event.hostWaits()) {
            measuredNs = awaitDriver(event);
        }
        for (TimedWork work : event.work) {
            now += Math.max(0, work.callStartNs - measuredNs);
            boolean held = event.queue == NULL || work.holdsHostAsPageable();
            boolean holds = queue == NULL || (work.holdsHostAsPageable() && !pinned.test(event.site));
            long returnNs = held ? Math.min(Math.max(work.callEndNs, work.endNs), event.endNs) : work.callEndNs;
            long end = schedule(work, queue);
            if (holds) {
                now = end + returnNs - work.endNs;
            } else {
                now += held ? ENQUEUE_NS : Math.max(0, returnNs - Math.max(measuredNs, work.callStartNs));
            }
            measuredNs = Math.max(measuredNs, returnNs);
        }
        now += Math.max(0, event.endNs - measuredNs);
    }

    /** A host that its copies hold back frees the last pass's memory, which waits for the device. Gives when it went on. */
    private long awaitDriver(TimedEvent event) {
        long firstCallNs = event.work.get(0).callStartNs;
        long resumedNs = event.startNs;
        for (TimedWork other : event.running) {
            if (other.endNs <= firstCallNs
                    && firstCallNs - other.endNs < TimedWork.LONG_NS
                    && other.endNs - event.startNs > TimedWork.LONG_NS) {
                resumedNs = Math.max(resumedNs, other.endNs);
            }
        }
        if (resumedNs > event.startNs && !pinned.test(event.site)) {
            now = Math.max(now, allEnd);
        }
        return resumedNs;
    }

    /** Gives the time at which the work ends. */
    private long schedule(TimedWork work, long queue) {
        long after = queue == NULL && synchronousWorkWaits ? allEnd : queueEnds.get(queue);
        long latency = work.startNs - Math.max(work.callStartNs, work.streamFreeNs);
        long ready = Math.max(now, after) + Math.max(0, Math.min(latency, LONGEST_LATENCY_NS));
        long end = ready + work.durationNs();
        if (work.isKernel() || work.bytes >= SMALL_BYTES) {
            Engine engine = engines.computeIfAbsent(work.kind, any -> new Engine());
            engine.forgetBefore(now);
            end = engine.book(ready, work.durationNs(), work.share);
        }
        queueEnds.put(queue, end);
        allEnd = Math.max(allEnd, end);
        return end;
    }
}
