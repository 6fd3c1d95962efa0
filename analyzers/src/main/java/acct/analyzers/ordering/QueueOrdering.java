package acct.analyzers.ordering;

import static acct.formats.parquet.Column.NULL;

import acct.formats.dataset.WaitRow.Evidence;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * OpenACC's rules for the queues of one process. Once a wait is in doubt the relation is kept twice: by the waits that
 * certainly happened, and by all that may have. Host threads are taken in the order of their events.
 */
public final class QueueOrdering {
    public final Ordering certain = new Ordering();

    private final List<Queue> queues = new ArrayList<>();
    private final List<DeviceQueues> devices = new ArrayList<>();
    private @Nullable UnseenWaits unseen;
    private @Nullable Ordering possible;

    public DeviceQueues device(@Nullable String type, long number) {
        for (DeviceQueues device : devices) {
            if (device.number == number && Objects.equals(device.type, type)) {
                return device;
            }
        }
        devices.add(new DeviceQueues(type, number));
        return devices.get(devices.size() - 1);
    }

    public List<DeviceQueues> devices() {
        return devices;
    }

    public Queue queue(DeviceQueues device, long number) {
        Queue queue = device.find(number);
        return queue != null ? queue : add(device, number);
    }

    private Queue add(DeviceQueues device, long number) {
        Queue queue = new Queue(queues.size(), device, number);
        queues.add(queue);
        device.add(queue);
        return queue;
    }

    public List<Queue> queues() {
        return queues;
    }

    public void enqueue(Queue queue, long tick) {
        queue.last = tick;
        queue.possible.last = tick;
        queue.device.markBusy(queue);
    }

    /** Whether no other queue has work or waits that the host has not passed. */
    public boolean isOnlyBusy(Queue queue) {
        for (int i = 0; i < devices.size(); i++) {
            if (devices.get(i).hasBusyBeside(queue)) {
                return false;
            }
        }
        return true;
    }

    /** As {@link Timeline#knownTo}, if every wait that may have happened did. */
    public long possiblyKnown(Queue earlier, @Nullable Queue later) {
        return possible == null
                ? earlier.knownTo(later)
                : earlier.possible.knownTo(later == null ? null : later.possible);
    }

    /** Notes a wait that can happen at any time from now on. Queue numbers are as in the waits table. */
    public void addUnseen(long awaited, boolean byHost, long waitingQueue, int site) {
        unseen = unseen != null ? unseen : new UnseenWaits(this);
        unseen.add(awaited, byHost, waitingQueue, site);
    }

    /** Lets those waits happen, before a queue or the host (null) is used. */
    public void applyUnseen(DeviceQueues device, @Nullable Queue queue) {
        if (unseen != null) {
            unseen.apply(device, queue);
        }
    }

    /**
     * Applies a wait, and says whether it was needed, or could have been.
     *
     * @param number the queue that is waited for; NULL for all of the device
     * @param waiter null for the host
     * @param times how many like waits it counts for
     */
    public boolean await(
            DeviceQueues device, long number, @Nullable Queue waiter, Evidence evidence, int site, long times) {
        boolean needed = unseen != null && unseen.mayHideWork();
        if (number != NULL) {
            Queue awaited = queue(device, number);
            applyUnseen(device, awaited);
            // On a device the test could have failed, and then the wait would have been needed.
            needed |= awaited.tested >= awaited.last;
            // A wait that may have happened can have given this queue something to wait for.
            needed |= awaited.possible.clock != null && awaited.clock == null;
            needed |= await(awaited, waiter, evidence, site, times);
        } else {
            List<Queue> busy = device.busy();
            for (int i = 0; i < busy.size(); i++) {
                needed |= await(busy.get(i), waiter, evidence, site, times);
            }
            needed |= device.testedSinceWait;
        }
        device.testedSinceWait = evidence == Evidence.TEST;
        return needed;
    }

    private boolean await(Queue awaited, @Nullable Queue waiter, Evidence evidence, int site, long times) {
        if (evidence == Evidence.POSSIBLE) {
            return mayAwait(awaited, waiter, site);
        } else if (evidence == Evidence.TEST) {
            awaited.tested = awaited.last;
        }
        if (waiter == null) {
            awaited.activity.hostWaits += times;
        } else if (!waiter.equals(awaited)) {
            awaited.activity.waitedForBy(waiter.number, times);
        }
        if (possible != null) {
            markBusy(waiter, possible.follow(waiter == null ? null : waiter.possible, awaited.possible));
        }
        return markBusy(waiter, certain.follow(waiter, awaited));
    }

    /** Applies a wait that may have happened, and says whether it ordered anything new. */
    boolean mayAwait(Queue awaited, @Nullable Queue waiter, int site) {
        if (possible == null) {
            possible = certain.fork(
                    queues, queues.stream().map(queue -> queue.possible).toList());
        }
        boolean news = possible.follow(waiter == null ? null : waiter.possible, awaited.possible);
        awaited.doubtfulWait = news ? site : awaited.doubtfulWait;
        return markBusy(waiter, news);
    }

    private static boolean markBusy(@Nullable Queue waiter, boolean news) {
        if (news && waiter != null) {
            waiter.device.markBusy(waiter);
        }
        return news;
    }

    public void describe(Fingerprint state) {
        for (int i = 0; i < queues.size() && state.isUsable(); i++) {
            Queue queue = queues.get(i);
            certain.describe(queue, state.addTick(queue.tested).add(queue.doubtfulWait));
            if (possible != null) {
                possible.describe(queue.possible, state);
            }
        }
    }
}
