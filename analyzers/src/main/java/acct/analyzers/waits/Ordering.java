package acct.analyzers.waits;

import com.carrotsearch.hppc.IntLongHashMap;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The happens-before relation of one process. It is kept twice once a wait is in doubt: by the waits that certainly
 * happened, and by all that may have. A null queue stands for the host.
 */
final class Ordering {
    private final List<Queue> queues = new ArrayList<>();
    private final List<DeviceQueues> devices = new ArrayList<>();
    private boolean doubts;

    DeviceQueues device(@Nullable String type, long number) {
        for (DeviceQueues device : devices) {
            if (device.number == number && Objects.equals(device.type, type)) {
                return device;
            }
        }
        devices.add(new DeviceQueues(type, number));
        return devices.get(devices.size() - 1);
    }

    List<DeviceQueues> devices() {
        return devices;
    }

    Queue queue(DeviceQueues device, long number) {
        Queue queue = device.byNumber.get(number);
        if (queue == null) {
            queue = new Queue(queues.size(), device, number);
            queues.add(queue);
            device.byNumber.put(number, queue);
        }
        return queue;
    }

    List<Queue> queues() {
        return queues;
    }

    void enqueue(Queue queue, long tick) {
        queue.last = tick;
        queue.device.markBusy(queue);
    }

    /** The last tick of {@code earlier} that work put on {@code later} now certainly comes after. */
    static long known(Queue earlier, @Nullable Queue later) {
        return known(earlier, earlier.sure, later == null ? null : later.sure);
    }

    /** The same if every wait that may have happened did. */
    long possiblyKnown(Queue earlier, @Nullable Queue later) {
        return doubts ? known(earlier, earlier.possible, later == null ? null : later.possible) : known(earlier, later);
    }

    private static long known(Queue earlier, Queue.Clock own, Queue.@Nullable Clock later) {
        IntLongHashMap follows = later == null ? null : later.follows;
        return follows == null ? own.passed : Math.max(own.passed, follows.getOrDefault(earlier.index, Queue.NEVER));
    }

    /** Applies a wait that happened, and says whether it ordered anything new. */
    boolean await(Queue awaited, @Nullable Queue waiter) {
        if (doubts) {
            join(awaited, waiter, true);
        }
        return join(awaited, waiter, false);
    }

    /** Applies a wait that may have happened, and says whether it ordered anything new. */
    boolean mayAwait(Queue awaited, @Nullable Queue waiter, int site) {
        if (!doubts) {
            doubts = true;
            for (Queue queue : queues) {
                queue.possible.passed = queue.sure.passed;
                queue.possible.follows = queue.sure.follows == null ? null : queue.sure.follows.clone();
            }
        }
        boolean news = join(awaited, waiter, true);
        if (news) {
            awaited.doubtfulWait = site;
        }
        return news;
    }

    /** The queues that a wait for all concerns. Waiting may append to the list. */
    List<Queue> busy(DeviceQueues device) {
        List<Queue> busy = device.busy;
        int kept = 0;
        for (int i = 0; i < busy.size(); i++) {
            Queue queue = busy.get(i);
            queue.listed = queue.last > queue.sure.passed || holdsEdges(queue.sure) || holdsEdges(queue.possible);
            if (queue.listed) {
                busy.set(kept++, queue);
            }
        }
        while (busy.size() > kept) {
            busy.remove(busy.size() - 1);
        }
        return busy;
    }

    boolean mayHoldEdges(Queue queue) {
        return holdsEdges(queue.possible);
    }

    private static boolean holdsEdges(Queue.Clock clock) {
        return clock.follows != null && !clock.follows.isEmpty();
    }

    private boolean join(Queue awaited, @Nullable Queue waiter, boolean possible) {
        if (awaited.equals(waiter)) {
            return false;
        }
        boolean news = learn(awaited, awaited.last, waiter, possible);
        Queue.Clock clock = possible ? awaited.possible : awaited.sure;
        IntLongHashMap inherited = clock.follows;
        if (inherited != null && !inherited.isEmpty()) {
            boolean anyPending = false;
            for (var edge : inherited) {
                Queue source = queues.get(edge.key);
                news |= !source.equals(waiter) && learn(source, edge.value, waiter, possible);
                anyPending |= edge.value > (possible ? source.possible : source.sure).passed;
            }
            if (!anyPending) {
                clock.follows = null;
            }
        }
        return news;
    }

    private static boolean learn(Queue source, long tick, @Nullable Queue waiter, boolean possible) {
        Queue.Clock own = possible ? source.possible : source.sure;
        Queue.Clock later = waiter == null ? null : possible ? waiter.possible : waiter.sure;
        if (tick <= known(source, own, later)) {
            return false;
        } else if (waiter == null || later == null) {
            own.passed = tick;
        } else {
            if (later.follows == null) {
                later.follows = new IntLongHashMap();
            }
            later.follows.put(source.index, tick);
            waiter.device.markBusy(waiter);
        }
        return true;
    }
}
