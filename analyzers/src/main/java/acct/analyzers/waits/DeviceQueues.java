package acct.analyzers.waits;

import com.carrotsearch.hppc.LongObjectHashMap;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The queues of one device. */
final class DeviceQueues {
    final @Nullable String type;
    final long number;
    final LongObjectHashMap<Queue> byNumber = new LongObjectHashMap<>();

    /** Includes all queues that the host has not passed, so that a wait for all need not visit the others. */
    final List<Queue> busy = new ArrayList<>();

    /** The last thing that ordered the host after its queues was a successful test. */
    boolean testedSinceWait;

    DeviceQueues(@Nullable String type, long number) {
        this.type = type;
        this.number = number;
    }

    void markBusy(Queue queue) {
        if (!queue.listed) {
            queue.listed = true;
            busy.add(queue);
        }
    }
}
