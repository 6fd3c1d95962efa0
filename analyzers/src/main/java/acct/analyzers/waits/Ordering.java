package acct.analyzers.waits;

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
        Queue queue = device.find(number);
        return queue != null ? queue : add(device, number);
    }

    private Queue add(DeviceQueues device, long number) {
        Queue queue = new Queue(queues.size(), device, number);
        queues.add(queue);
        device.add(queue);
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

    private static long known(Queue earlier, Clock own, @Nullable Clock later) {
        return later == null ? own.passed : Math.max(own.passed, later.follows(earlier));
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
                queue.possible.copy(queue.sure);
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
            queue.listed = queue.last > queue.sure.passed || queue.sure.edges() > 0 || mayHoldEdges(queue);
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
        return doubts && queue.possible.edges() > 0;
    }

    private boolean join(Queue awaited, @Nullable Queue waiter, boolean possible) {
        if (awaited.equals(waiter)) {
            return false;
        }
        boolean news = learn(awaited, awaited.last, waiter, possible);
        Clock clock = possible ? awaited.possible : awaited.sure;
        boolean anyPending = false;
        for (int edge = 0; edge < clock.edges(); edge++) {
            Queue source = clock.source(edge);
            news |= !source.equals(waiter) && learn(source, clock.tick(edge), waiter, possible);
            anyPending |= clock.tick(edge) > (possible ? source.possible : source.sure).passed;
        }
        if (!anyPending) {
            clock.dropEdges();
        }
        return news;
    }

    private static boolean learn(Queue source, long tick, @Nullable Queue waiter, boolean possible) {
        Clock own = possible ? source.possible : source.sure;
        Clock later = waiter == null ? null : possible ? waiter.possible : waiter.sure;
        if (tick <= known(source, own, later)) {
            return false;
        } else if (waiter == null || later == null) {
            own.passed = tick;
        } else {
            later.follow(source, tick);
            waiter.device.markBusy(waiter);
        }
        return true;
    }
}
