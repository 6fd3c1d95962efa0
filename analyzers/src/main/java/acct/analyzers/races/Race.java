package acct.analyzers.races;

import static acct.formats.parquet.Column.NULL;

import acct.analyzers.ordering.Queue;
import java.io.Serializable;
import java.util.BitSet;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** All the times that work from one site was not ordered before work from another. */
public final class Race implements Serializable {
    private static final long serialVersionUID = 1;

    public static final int NO_SITE = -1;
    public static final int MOST_QUEUES = 4;

    /** The first of the most severe occurrences. */
    public record Example(
            int process,
            Verdict verdict,
            Party earlier,
            Party later,
            long sharedBytes,
            boolean onHost,
            int doubtfulWait,
            @Nullable String doubt)
            implements Serializable {}

    public Example example;
    public long count;
    long lastTick = Queue.NEVER;
    public final BitSet processes = new BitSet();

    /** The earlier work's queues; one more than the most stands for many. */
    public final Set<Long> queues = new TreeSet<>();

    long lastQueue = NULL;

    /** The site at which a wait would have prevented every occurrence, if that is not its own later one. */
    public int settledAt;

    Race(Example example, int settledAt) {
        this.example = example;
        this.settledAt = settledAt;
        processes.set(example.process());
    }

    void noteQueue(long queue) {
        if (queue != lastQueue && queues.size() <= MOST_QUEUES) {
            queues.add(queue);
        }
        lastQueue = queue;
    }

    public void add(Race other) {
        count += other.count;
        processes.or(other.processes);
        other.queues.forEach(this::noteQueue);
        settledAt = settledAt == other.settledAt ? settledAt : NO_SITE;
        if (other.example.verdict().outranks(example.verdict())) {
            example = other.example;
        }
    }
}
