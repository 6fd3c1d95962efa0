package acct.analyzers.waits;

import static acct.formats.parquet.Column.NULL;

import acct.formats.dataset.Dataset;
import acct.formats.dataset.Rows;
import acct.formats.dataset.Tables;
import acct.formats.dataset.WaitRow;
import java.io.Closeable;
import java.io.IOException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Applies the rows of one process's waits table to its ordering. */
final class WaitReplay implements Closeable {
    private static final int AWAITED = 1;
    private static final int WAITER = 2;
    private static final int WAITING_QUEUE = 3;
    private static final int EVIDENCE = 4;
    private static final int SITE = 5;

    final WaitSites sites = new WaitSites();
    private final int process;
    private final Ordering ordering;
    private final UnseenWaits unseen;
    private final Rows rows;
    private final Trial.Edit edit;

    /** A queue's CUDA stream can hold work that OpenACC does not see, so any wait may be needed. */
    private boolean hiddenWork;

    WaitReplay(Dataset dataset, int process, Ordering ordering, Trial.Edit edit) throws IOException {
        this.edit = edit;
        this.process = process;
        this.ordering = ordering;
        this.unseen = new UnseenWaits(ordering);
        this.rows =
                dataset.rows(Tables.WAITS, process, "seq", "awaited", "waiter", "waiting_queue", "evidence", "site");
    }

    /** Applies the waits that come before an event's own work on {@code queue}. */
    void before(long tick, DeviceQueues device, @Nullable Queue queue) throws IOException {
        if (edit.waitsFirst()) {
            await(tick, device, NULL, null, WaitRow.Evidence.IMPLICIT, Race.NO_SITE);
        }
        while (rows.nextUpTo(tick)) {
            WaitRow.Evidence evidence = rows.constant(EVIDENCE, WaitRow.Evidence.class);
            WaitRow.Waiter waiter = rows.constant(WAITER, WaitRow.Waiter.class);
            long waitingQueue = rows.get(WAITING_QUEUE);
            int site = rows.get(SITE) == NULL ? Race.NO_SITE : (int) rows.get(SITE);
            // An unknown waiter could be a queue that is not in use yet, so that wait stays open.
            if (evidence == WaitRow.Evidence.UNSEEN || (waiter == WaitRow.Waiter.QUEUE && waitingQueue == NULL)) {
                unseen.add(rows.get(AWAITED), waiter, waitingQueue, site);
                hiddenWork |= waiter == WaitRow.Waiter.HOST && rows.get(AWAITED) != NULL;
            } else {
                Queue waiting = waitingQueue == NULL ? null : ordering.queue(device, waitingQueue);
                long[] instead = edit.awaitedInstead(rows.get(AWAITED));
                for (int i = 0; i < (instead == null ? 1 : instead.length); i++) {
                    await(tick, device, instead == null ? rows.get(AWAITED) : instead[i], waiting, evidence, site);
                }
            }
        }
        applyUnseen(device, queue);
    }

    void applyUnseen(DeviceQueues device, @Nullable Queue queue) {
        if (!unseen.isEmpty()) {
            unseen.apply(device, queue);
        }
    }

    private void await(
            long tick, DeviceQueues device, long number, @Nullable Queue waiter, WaitRow.Evidence evidence, int site) {
        WaitSites.Tally tally = evidence == WaitRow.Evidence.RECORDED ? sites.note(site, process, tick) : null;
        boolean needed = hiddenWork;
        if (number != NULL) {
            Queue awaited = ordering.queue(device, number);
            applyUnseen(device, awaited);
            // On a device the test could have failed, and then the wait would have been needed.
            needed |= awaited.tested >= awaited.last;
            // A wait that may have happened can have given this queue something to wait for.
            needed |= ordering.mayHoldEdges(awaited) && awaited.sure.edges() == 0;
            needed |= await(awaited, waiter, evidence, site);
            if (tally != null) {
                tally.unusedQueue = awaited.last == Queue.NEVER ? awaited.number : NULL;
            }
        } else {
            List<Queue> busy = ordering.busy(device);
            for (int i = 0; i < busy.size(); i++) {
                needed |= await(busy.get(i), waiter, evidence, site);
            }
            needed |= device.testedSinceWait;
        }
        device.testedSinceWait = evidence == WaitRow.Evidence.TEST;
        if (tally != null) {
            tally.needed |= needed;
        }
    }

    private boolean await(Queue awaited, @Nullable Queue waiter, WaitRow.Evidence evidence, int site) {
        if (evidence == WaitRow.Evidence.POSSIBLE) {
            return ordering.mayAwait(awaited, waiter, site);
        } else if (evidence == WaitRow.Evidence.TEST) {
            awaited.tested = awaited.last;
        }
        if (waiter == null) {
            awaited.activity.hostWaits++;
        } else if (!waiter.equals(awaited)) {
            awaited.activity.waitedForBy(waiter.number, 1);
        }
        return ordering.await(awaited, waiter);
    }

    @Override
    public void close() throws IOException {
        rows.close();
    }
}
