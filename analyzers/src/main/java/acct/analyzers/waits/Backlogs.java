package acct.analyzers.waits;

import com.carrotsearch.hppc.IntObjectHashMap;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.TreeSet;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** The backlogs of all queues in one space. Once there are many, they are indexed by the range that each spans. */
final class Backlogs implements Iterable<Backlog> {
    private static final int MOST_UNINDEXED = 12;

    private final List<Backlog> few = new ArrayList<>(2);
    private @Nullable Index many;

    private static final class Index {
        final IntObjectHashMap<Backlog> byQueue = new IntObjectHashMap<>();
        final TreeSet<Backlog> byStart = new TreeSet<>((a, b) ->
                a.start != b.start ? Long.compare(a.start, b.start) : Integer.compare(a.queue.index, b.queue.index));
        long longest;
    }

    @Nullable
    Backlog of(@Nullable Queue queue) {
        if (many != null) {
            return queue == null ? null : many.byQueue.get(queue.index);
        }
        for (int i = 0; i < few.size(); i++) {
            if (few.get(i).queue.equals(queue)) {
                return few.get(i);
            }
        }
        return null;
    }

    /** The queue's backlog, widened to span the access. */
    Backlog spanning(Queue queue, Access access) {
        Backlog backlog = of(queue);
        if (backlog == null) {
            backlog = new Backlog(queue);
            add(backlog, access);
        } else if (access.start < backlog.start || access.end > backlog.end) {
            if (many != null) {
                many.byStart.remove(backlog);
            }
            boolean passed = backlog.lastTick <= queue.sure.passed;
            backlog.start = passed ? access.start : Math.min(backlog.start, access.start);
            backlog.end = passed ? access.end : Math.max(backlog.end, access.end);
            index(backlog);
        }
        return backlog;
    }

    private void add(Backlog backlog, Access first) {
        backlog.start = first.start;
        backlog.end = first.end;
        if (many == null && few.size() < MOST_UNINDEXED) {
            few.add(backlog);
            return;
        } else if (many == null) {
            many = new Index();
            few.forEach(this::index);
            few.clear();
        }
        index(backlog);
    }

    private void index(Backlog backlog) {
        if (many != null) {
            many.byQueue.put(backlog.queue.index, backlog);
            many.byStart.add(backlog);
            many.longest = Math.max(many.longest, backlog.end - backlog.start);
        }
    }

    /** Whether any queue but this one has a backlog. */
    boolean hasOtherThan(@Nullable Queue queue) {
        return many != null
                || few.size() > 1
                || (few.size() == 1 && !few.get(0).queue.equals(queue));
    }

    /** Visits the backlogs that may reach into the access, until the visitor says false. */
    void visitNear(Access access, Predicate<Backlog> visitor) {
        if (many == null) {
            for (int i = few.size() - 1; i >= 0 && visitor.test(few.get(i)); i--) {
                // Backwards, as the visitor may remove what it is given.
            }
            return;
        }
        TreeSet<Backlog> byStart = many.byStart;
        Backlog bound = new Backlog(byStart.first().queue);
        bound.start = access.start - many.longest;
        for (Backlog next = byStart.higher(bound); next != null && next.start < access.end && visitor.test(next); ) {
            next = byStart.higher(next);
        }
    }

    void remove(Backlog backlog) {
        if (many == null) {
            few.remove(backlog);
        } else {
            many.byQueue.remove(backlog.queue.index);
            many.byStart.remove(backlog);
            many = many.byStart.isEmpty() ? null : many;
        }
    }

    @Override
    public Iterator<Backlog> iterator() {
        return (many == null ? few : many.byStart).iterator();
    }
}
