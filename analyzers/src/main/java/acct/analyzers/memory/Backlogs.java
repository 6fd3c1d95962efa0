package acct.analyzers.memory;

import acct.analyzers.ordering.Queue;
import com.carrotsearch.hppc.IntObjectHashMap;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** The backlogs of all queues in one address space. A few are searched in turn, and many through an index. */
final class Backlogs {
    private static final int FEW = 12;

    /** The last that was added; they are linked. */
    private @Nullable Backlog last;

    private int size;
    private int tidyAt = FEW;

    /** Null while a look at each is quicker. */
    private @Nullable IntObjectHashMap<Backlog> byQueue;

    /** Built when a search needs it, and dropped once much of it is out of date. */
    @Nullable
    BacklogIndex index;

    @Nullable
    Backlog of(Queue queue) {
        if (byQueue != null) {
            return byQueue.get(queue.id);
        }
        Backlog backlog = last;
        while (backlog != null && !backlog.queue.equals(queue)) {
            backlog = backlog.previous;
        }
        return backlog;
    }

    /** Returns how many kept accesses it dropped to make room. */
    int add(Backlog backlog) {
        int dropped = size >= tidyAt ? dropPassed(null) : 0;
        backlog.previous = last;
        last = backlog;
        size++;
        if (byQueue != null) {
            byQueue.put(backlog.queue.id, backlog);
        } else {
            listByQueue();
        }
        return dropped;
    }

    private void listByQueue() {
        byQueue = size <= 2 ? null : new IntObjectHashMap<>(2 * size);
        for (Backlog backlog = last; byQueue != null && backlog != null; backlog = backlog.previous) {
            byQueue.put(backlog.queue.id, backlog);
        }
    }

    /** Gives those of other queues that may hold a conflict, and returns how many kept accesses it dropped. */
    int search(Access access, boolean onHost, Predicate<Backlog> visitor) {
        int dropped = index != null && index.isStale() ? dropPassed(access.queue) : 0;
        if (size > FEW) {
            index = index != null ? index : new BacklogIndex(last, onHost);
            index.search(access, visitor);
            return dropped;
        }
        for (Backlog backlog = last; backlog != null; backlog = backlog.previous) {
            if (backlog.queue.equals(access.queue)) {
                continue;
            }
            if (backlog.isPassed()) {
                dropped += backlog.forgetEarlier();
            } else if (backlog.start < access.end && access.start < backlog.end && !visitor.test(backlog)) {
                break;
            }
        }
        return dropped;
    }

    private int dropPassed(@Nullable Queue inUse) {
        int dropped = 0;
        Backlog newer = null;
        for (Backlog backlog = last; backlog != null; backlog = backlog.previous) {
            if (!backlog.isPassed() || backlog.queue.equals(inUse)) {
                newer = backlog;
                continue;
            } else if (newer == null) {
                last = backlog.previous;
            } else {
                newer.previous = backlog.previous;
            }
            if (backlog.partner != null) {
                backlog.partner.partner = null;
            }
            dropped += backlog.kept;
            size--;
        }
        index = null;
        tidyAt = Math.max(FEW, 2 * size);
        listByQueue();
        return dropped;
    }

    /** Keeps only each lane's latest access, and returns how many it dropped. */
    int forgetEarlier() {
        int dropped = 0;
        for (Backlog backlog = last; backlog != null; backlog = backlog.previous) {
            dropped += backlog.forgetEarlier();
        }
        return dropped;
    }
}
