package acct.analyzers.waits;

import com.carrotsearch.hppc.LongLongHashMap;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** What went on one queue, and who waited for it. */
final class QueueActivity {
    long kernels;
    long transfers;
    long hostWaits;
    private @Nullable LongLongHashMap queueWaits;

    void waitedForBy(long queue, long times) {
        if (queueWaits == null) {
            queueWaits = new LongLongHashMap();
        }
        queueWaits.addTo(queue, times);
    }

    /** How often each other queue waited. */
    Map<Long, Long> queueWaits() {
        Map<Long, Long> sorted = new TreeMap<>();
        if (queueWaits != null) {
            for (var wait : queueWaits) {
                sorted.put(wait.key, wait.value);
            }
        }
        return sorted;
    }

    void add(QueueActivity other) {
        kernels += other.kernels;
        transfers += other.transfers;
        hostWaits += other.hostWaits;
        other.queueWaits().forEach(this::waitedForBy);
    }
}
