package acct.analyzers.ordering;

import com.carrotsearch.hppc.LongObjectHashMap;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One device and its queues. */
public final class DeviceQueues {
    private static final int MOST_DIRECT = 1 << 14;

    private static final int MOST_IDLE = 8;

    public final @Nullable String type;
    public final long number;
    private final LongObjectHashMap<Queue> byNumber = new LongObjectHashMap<>();

    /** The same for small numbers, from the default queue's -1 on. */
    private @Nullable Queue[] direct = new Queue[16];

    /** Includes all queues that the host has not passed, so that a wait for all need not visit the others. */
    private final List<Queue> busy = new ArrayList<>();

    /** The last thing that ordered the host after its queues was a successful test. */
    boolean testedSinceWait;

    DeviceQueues(@Nullable String type, long number) {
        this.type = type;
        this.number = number;
    }

    public @Nullable Queue find(long queue) {
        return queue >= -1 && queue < direct.length - 1 ? direct[(int) queue + 1] : byNumber.get(queue);
    }

    void add(Queue queue) {
        byNumber.put(queue.number, queue);
        if (queue.number >= -1 && queue.number < MOST_DIRECT - 1) {
            int slot = (int) queue.number + 1;
            if (slot >= direct.length) {
                direct = Arrays.copyOf(direct, 2 * Integer.highestOneBit(slot));
            }
            direct[slot] = queue;
        }
    }

    public boolean isUsed() {
        return !byNumber.isEmpty();
    }

    /** The queues that a wait for all concerns. Waiting may append to the list. */
    public List<Queue> busy() {
        int kept = 0;
        for (int i = 0; i < busy.size(); i++) {
            Queue queue = busy.get(i);
            queue.listed = queue.isBusy() || queue.possible.clock != null;
            if (queue.listed) {
                busy.set(kept++, queue);
            }
        }
        while (busy.size() > kept) {
            busy.remove(busy.size() - 1);
        }
        return busy;
    }

    boolean hasBusyBeside(Queue own) {
        int i = busy.size() - 1;
        while (i >= 0 && (!busy.get(i).isBusy() || busy.get(i).equals(own))) {
            i--;
        }
        if (busy.size() - i > MOST_IDLE) {
            busy();
        }
        return i >= 0;
    }

    void markBusy(Queue queue) {
        if (!queue.listed) {
            queue.listed = true;
            busy.add(queue);
        }
    }
}
