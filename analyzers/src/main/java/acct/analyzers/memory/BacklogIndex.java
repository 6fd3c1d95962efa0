package acct.analyzers.memory;

import acct.formats.dataset.footprints.ByteMap;
import acct.formats.dataset.footprints.ByteSet;
import com.carrotsearch.hppc.LongObjectHashMap;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Deque;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Says which of many backlogs have touched some bytes. It only grows, so it can name one too many. */
final class BacklogIndex {
    private final boolean onHost;
    private final Shelf reads = new Shelf();
    private final Shelf writes = new Shelf();
    private final long staleAt;

    /** Its entries, and each time that a search has met a backlog that the host had passed. */
    private long load;

    /** What turns the space's offsets into the addresses of footprints. */
    private long origin;

    private record Range(long start, long end, Backlog backlog) {}

    private static final class Shelf {
        /** By the bits of their size, and then by their start without those bits. */
        final List<LongObjectHashMap<List<Range>>> ranges = new ArrayList<>();

        /** A bit for each size that is in use. */
        long sizes;

        final ByteMap<List<Backlog>> footprints = new ByteMap<>();
        final IdentityHashMap<ByteSet, List<Backlog>> byFootprint = new IdentityHashMap<>();
    }

    BacklogIndex(@Nullable Backlog last, boolean onHost) {
        this.onHost = onHost;
        Deque<Backlog> oldestFirst = new ArrayDeque<>();
        for (Backlog backlog = last; backlog != null; backlog = backlog.previous) {
            oldestFirst.push(backlog);
        }
        for (Backlog backlog : oldestFirst) {
            for (Lane lane = backlog.newest; lane != null; lane = backlog.olderThan(lane)) {
                lane.forEach(access -> add(access, backlog));
            }
        }
        staleAt = 2 * load + 64;
    }

    boolean isStale() {
        return load > staleAt;
    }

    void add(Access access, Backlog backlog) {
        load++;
        Shelf shelf = access.operation.mayWrite(onHost) ? writes : reads;
        if (access.exactly != null) {
            origin = access.origin;
            List<Backlog> users = shelf.byFootprint.computeIfAbsent(access.exactly, any -> new ArrayList<>(1));
            if (users.isEmpty()) {
                shelf.footprints.add(access.exactly, users);
            }
            users.add(backlog);
            return;
        }
        int size = Long.SIZE - Long.numberOfLeadingZeros(Math.max(0, access.end - access.start));
        while (shelf.ranges.size() <= size) {
            shelf.ranges.add(new LongObjectHashMap<>());
        }
        shelf.sizes |= 1L << size;
        LongObjectHashMap<List<Range>> cells = shelf.ranges.get(size);
        if (!cells.containsKey(access.start >> size)) {
            cells.put(access.start >> size, new ArrayList<>(2));
        }
        cells.get(access.start >> size).add(new Range(access.start, access.end, backlog));
    }

    /** Gives each backlog of another queue that may conflict with the access once, until the visitor has enough. */
    void search(Access access, Predicate<Backlog> visitor) {
        Predicate<Backlog> once = new Predicate<>() {
            @Override
            public boolean test(Backlog backlog) {
                load += backlog.isPassed() ? 1 : 0;
                if (equals(backlog.lastSearch) || backlog.queue.precedes(backlog.lastTick, access.queue)) {
                    return true;
                }
                backlog.lastSearch = this;
                return visitor.test(backlog);
            }
        };
        if (search(writes, access, once) && access.operation.mayWrite(onHost)) {
            search(reads, access, once);
        }
    }

    private boolean search(Shelf shelf, Access access, Predicate<Backlog> visitor) {
        for (long sizes = shelf.sizes; sizes != 0; sizes &= sizes - 1) {
            int size = Long.numberOfTrailingZeros(sizes);
            LongObjectHashMap<List<Range>> cells = shelf.ranges.get(size);
            long first = (access.start >> size) - 1;
            long count = ((access.end - 1) >> size) - first + 1;
            long[] keys = count > cells.size() + 2 ? cells.keys().toArray() : null;
            if (keys != null) {
                Arrays.sort(keys);
            }
            for (int i = 0; i < (keys != null ? keys.length : count); i++) {
                for (Range range : cells.getOrDefault(keys != null ? keys[i] : first + i, List.of())) {
                    if (range.start < access.end && access.start < range.end && !visitor.test(range.backlog)) {
                        return false;
                    }
                }
            }
        }
        return shelf.footprints.isEmpty()
                || shelf.footprints.forEachOwner(
                        access.bytes(origin), users -> users.stream().allMatch(visitor));
    }
}
