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

        /** Changes whenever a backlog is added or widened. */
        long version = 1;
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
            many.version++;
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
        Backlog own = of(access.queue);
        if (own != null && own.start <= access.start && access.end <= own.end && isAlone(own, many)) {
            return;
        }
        TreeSet<Backlog> byStart = many.byStart;
        Backlog bound = bound(many, access.start);
        for (Backlog next = byStart.higher(bound); next != null && next.start < access.end && visitor.test(next); ) {
            next = byStart.higher(next);
        }
    }

    /** Sorts before every backlog that can reach {@code address}. */
    private static Backlog bound(Index index, long address) {
        Backlog bound = new Backlog(index.byStart.first().queue);
        bound.start = address - index.longest;
        return bound;
    }

    /** Whether no other backlog overlaps it. A pipeline asks again and again, so the answer is kept. */
    private static boolean isAlone(Backlog own, Index index) {
        if (own.checkedVersion != index.version) {
            own.checkedVersion = index.version;
            own.alone = true;
            for (Backlog next = index.byStart.higher(bound(index, own.start));
                    own.alone && next != null && next.start < own.end;
                    next = index.byStart.higher(next)) {
                own.alone = next.equals(own) || next.end <= own.start;
            }
        }
        return own.alone;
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
