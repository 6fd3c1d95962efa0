package acct.analyzers.waits;

import com.carrotsearch.hppc.IntObjectHashMap;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** The backlogs of all queues in one space. Once there are many, they are indexed by the range that each spans. */
final class Backlogs {
    private static final int MOST_UNINDEXED = 12;

    /** The last of a few, which are linked. */
    private @Nullable Backlog last;

    private int linked;
    private @Nullable Index many;

    private static final class Index {
        /** Unmixed, since a pipeline takes its queues in turn, and then finds the slots and the backlogs in turn. */
        final IntObjectHashMap<Backlog> byQueue = new IntObjectHashMap<>() {
            @Override
            protected int hashKey(int index) {
                return index;
            }
        };

        final TreeSet<Backlog> byStart = new TreeSet<>((a, b) ->
                a.start != b.start ? Long.compare(a.start, b.start) : Integer.compare(a.queue.index, b.queue.index));
        long longest;

        void add(Backlog backlog) {
            byQueue.put(backlog.queue.index, backlog);
            byStart.add(backlog);
            longest = Math.max(longest, backlog.end - backlog.start);
        }
    }

    @Nullable
    Backlog of(Queue queue) {
        if (many != null) {
            return many.byQueue.get(queue.index);
        }
        Backlog backlog = last;
        while (backlog != null && !backlog.queue.equals(queue)) {
            backlog = backlog.previous;
        }
        return backlog;
    }

    void add(Backlog backlog) {
        if (linked == MOST_UNINDEXED) {
            many = new Index();
            while (last != null) {
                Backlog moved = last;
                last = moved.previous;
                moved.previous = null;
                many.add(moved);
            }
            linked = 0;
        }
        if (many != null) {
            many.add(backlog);
        } else {
            backlog.previous = last;
            last = backlog;
            linked++;
        }
    }

    /** Makes the backlog span the range, and no more if nothing in it is pending. */
    void widen(Backlog backlog, long start, long end) {
        if (many != null) {
            many.byStart.remove(backlog);
        }
        boolean passed = backlog.isPassed();
        backlog.start = passed ? start : Math.min(backlog.start, start);
        backlog.end = passed ? end : Math.max(backlog.end, end);
        if (many != null) {
            many.add(backlog);
        }
    }

    /** The first backlog that may reach into the range, if any does. */
    @Nullable
    Backlog first(long start, long end) {
        return many == null ? last : next(new Backlog(many.byStart.first().queue, start - many.longest, 0), end);
    }

    /** The one after that, which may have been removed since. */
    @Nullable
    Backlog next(Backlog backlog, long end) {
        if (many == null) {
            return backlog.previous;
        }
        Backlog next = many.byStart.higher(backlog);
        return next != null && next.start < end ? next : null;
    }

    /** Drops a backlog that the host has passed. One of a few stays, as a loop will use it again. */
    void release(Backlog backlog) {
        if (backlog.kept > 0) {
            backlog.forgetEarlier();
        }
        if (many != null) {
            if (backlog.partner != null) {
                backlog.partner.partner = null;
            }
            many.byQueue.remove(backlog.queue.index);
            many.byStart.remove(backlog);
            many = many.byStart.isEmpty() ? null : many;
        }
    }

    /** Keeps only each lane's latest access, and returns how many it dropped. */
    int forgetEarlier() {
        int dropped = 0;
        Backlog backlog = many == null ? last : many.byStart.first();
        for (; backlog != null; backlog = next(backlog, Long.MAX_VALUE)) {
            if (backlog.kept > 0) {
                dropped += backlog.kept;
                backlog.forgetEarlier();
            }
        }
        return dropped;
    }
}
