package acct.analyzers.timing;

import static acct.formats.parquet.Column.NULL;

import acct.analyzers.ordering.DeviceQueues;
import acct.analyzers.ordering.Queue;
import acct.analyzers.replay.DataRange;
import acct.analyzers.replay.Event;
import acct.analyzers.replay.TimedWork;
import acct.analyzers.replay.Wait;
import acct.formats.dataset.Basis;
import acct.formats.dataset.Kind;
import java.io.IOException;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.PriorityQueue;
import org.jspecify.annotations.Nullable;

/** The current event of a replay with device times, and the work that blocked it. */
final class TimedEvent {
    /** How far the device's clock and the host's may disagree. */
    static final long SKEW_NS = 20_000;

    /** NULL stands for all queues in {@code awaited}, and for the host in {@code waiter}. */
    record Await(long awaited, long waiter) implements Serializable {}

    long seq = -1;
    Kind kind = Kind.INIT;
    int site;
    long thread;
    long device;
    long queue;
    long startNs;
    long endNs;

    /** Whether it copies the program's data. */
    boolean copies;

    final List<Await> waits = new ArrayList<>();
    List<TimedWork> work = List.of();

    /** What a library launched between the last event and this one. */
    List<TimedWork> foreign = List.of();

    /** The work whose end let the host go on; null if the host was not blocked. */
    @Nullable
    TimedWork blocker;

    /** All that had not ended when this event began. */
    final PriorityQueue<TimedWork> running =
            new PriorityQueue<>(Comparator.comparingLong((TimedWork each) -> each.endNs));

    private final List<TimedWork> ended = new ArrayList<>();

    void moveTo(Event event) throws IOException {
        seq = event.seq;
        kind = event.kind;
        site = event.site;
        thread = event.time().thread;
        device = event.device.number;
        queue = event.queueNumber;
        startNs = event.time().startNs;
        endNs = event.time().endNs();
        copies = false;
        for (DataRange transfer : event.transfers) {
            copies |= transfer.basis != Basis.CAPTURED;
        }
        waits.clear();
        for (Wait wait : event.waits) {
            if (wait.isCertain()) {
                waits.add(new Await(wait.awaited, wait.waitingQueue));
            }
        }
        work = event.work;
        foreign = event.foreignWork;
        running.addAll(foreign);
        running.addAll(work);
        findBlocker(event.device);
    }

    private void findBlocker(DeviceQueues queues) {
        ended.clear();
        while (!running.isEmpty() && running.element().endNs <= endNs + SKEW_NS) {
            ended.add(running.remove());
        }
        blocker = null;
        for (TimedWork each : ended) {
            boolean unasked = each.endNs - startNs > TimedWork.LONG_NS
                    && each.endNs <= endNs
                    && endNs - each.endNs < TimedWork.LONG_NS
                    && (blocker == null || each.endNs > blocker.endNs + SKEW_NS);
            if (each.endNs > startNs && (unasked || isAwaited(each, queues))) {
                blocker = each;
            }
        }
        for (TimedWork each : ended) {
            if (each.endNs > startNs) {
                running.add(each);
            }
        }
        for (TimedWork each : work) {
            if (each.holdsHostAsPageable() && (blocker == null || each.endNs > blocker.endNs)) {
                blocker = each;
            }
        }
    }

    private boolean isAwaited(TimedWork each, DeviceQueues queues) {
        if (each.seq == seq && each.site >= 0) {
            return queue == NULL;
        }
        Queue its = each.queue == NULL ? null : queues.find(each.queue);
        return its != null && its.precedes(each.seq, null) && kind != Kind.TEST && hostWaits();
    }

    boolean hostWaits() {
        return waits.stream().anyMatch(await -> await.waiter() == NULL);
    }

    boolean isBlockedByOwnWork() {
        return blocker != null && blocker.seq == seq && blocker.site >= 0;
    }

    long blockedNs() {
        return blocker == null ? 0 : Math.max(0, Math.min(blocker.endNs, endNs) - startNs);
    }
}
