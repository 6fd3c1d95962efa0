package acct.analyzers.ordering;

import com.carrotsearch.hppc.LongLongHashMap;
import java.io.IOException;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.io.Serializable;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** What went on one queue, and who waited for it. */
public final class QueueActivity implements Serializable {
    private static final long serialVersionUID = 1;

    public long kernels;
    public long transfers;
    public long hostWaits;
    private transient @Nullable LongLongHashMap queueWaits;

    void waitedForBy(long queue, long times) {
        if (queueWaits == null) {
            queueWaits = new LongLongHashMap();
        }
        queueWaits.addTo(queue, times);
    }

    /** How often each other queue waited. */
    public Map<Long, Long> queueWaits() {
        Map<Long, Long> sorted = new TreeMap<>();
        if (queueWaits != null) {
            for (var wait : queueWaits) {
                sorted.put(wait.key, wait.value);
            }
        }
        return sorted;
    }

    public void add(QueueActivity other) {
        kernels += other.kernels;
        transfers += other.transfers;
        hostWaits += other.hostWaits;
        other.queueWaits().forEach(this::waitedForBy);
    }

    // HPPC's maps are not serializable.
    private void writeObject(ObjectOutputStream out) throws IOException {
        out.defaultWriteObject();
        out.writeObject(queueWaits());
    }

    private void readObject(ObjectInputStream in) throws IOException, ClassNotFoundException {
        in.defaultReadObject();
        ((Map<?, ?>) in.readObject()).forEach((queue, times) -> waitedForBy((Long) queue, (Long) times));
    }
}
