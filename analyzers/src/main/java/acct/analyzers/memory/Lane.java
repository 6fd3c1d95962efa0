package acct.analyzers.memory;

import acct.formats.dataset.footprints.ByteMap;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * The pending accesses of one kind, from one site, on one queue. A newer access replaces the bytes of older ones:
 * whatever follows the newer follows the older too. The lane itself is the latest access.
 */
final class Lane extends Access {
    private static final int FIRST_SWEEP = 64;

    /** The neighbours in the backlog's ring. */
    Lane older = this;

    Lane newer = this;

    /** Earlier accesses by start; they do not overlap each other. */
    private @Nullable TreeMap<Long, Access> earlier;

    /** The same for accesses that have a footprint; there are never more of them than bytes. */
    private @Nullable ByteMap<Access> footprints;

    private int sweepAt = FIRST_SWEEP;

    Lane(Access first) {
        set(first);
    }

    boolean takes(Access access) {
        return site == access.site && operation == access.operation && basis == access.basis && line == access.line;
    }

    void moveAfter(Lane front) {
        older.newer = newer;
        newer.older = older;
        newer = front.newer;
        older = front;
        newer.older = this;
        front.newer = this;
    }

    /** Adds an access and drops those up to {@code passed}; returns by how many the kept accesses grew. */
    int add(Access access, long passed) {
        boolean onlyRepeats = access.repeats(this) && earlier == null && footprints == null;
        int growth = onlyRepeats ? 0 : replace(access, passed);
        tick = access.tick;
        paired = access.paired;
        return growth;
    }

    private int replace(Access access, long passed) {
        int before = kept();
        if (tick <= passed) {
            forgetEarlier();
        } else if (exactly != null) {
            if (!exactly.equals(access.exactly)) {
                footprints = footprints != null ? footprints : new ByteMap<>();
                footprints.put(exactly, copy());
            }
        } else if (start < access.start || end > access.end || access.exactly != null) {
            keep(copy(), passed);
        }
        set(access);
        return kept() - before;
    }

    void forEach(Consumer<Access> action) {
        action.accept(this);
        if (earlier != null) {
            earlier.values().forEach(action);
        }
        if (footprints != null) {
            footprints.owners().forEach((access, bytes) -> {
                Access rest = access.copy();
                rest.exactly = bytes;
                action.accept(rest);
            });
        }
    }

    int kept() {
        return earlier == null ? 0 : earlier.size();
    }

    void forgetEarlier() {
        footprints = null;
        earlier = null;
    }

    private void keep(Access access, long passed) {
        if (earlier == null) {
            earlier = new TreeMap<>();
        }
        for (Access old = lastOverlapping(earlier, access); old != null; old = lastOverlapping(earlier, access)) {
            earlier.remove(old.start);
            if (old.end > access.end) {
                Access rest = old.copy();
                rest.start = access.end;
                earlier.put(rest.start, rest);
            }
            if (old.start < access.start) {
                old.end = access.start;
                earlier.put(old.start, old);
            }
        }
        earlier.put(access.start, access);
        if (earlier.size() >= sweepAt) {
            earlier.values().removeIf(old -> old.tick <= passed);
            sweepAt = Math.max(FIRST_SWEEP, 2 * earlier.size());
        }
    }

    private static @Nullable Access lastOverlapping(NavigableMap<Long, Access> accesses, Access range) {
        Map.Entry<Long, Access> last = accesses.lowerEntry(range.end);
        return last != null && last.getValue().end > range.start ? last.getValue() : null;
    }

    /** The newest access after tick {@code known} that shares bytes with {@code probe}. */
    @Nullable
    Access unordered(Access probe, long known) {
        if (overlaps(probe)) {
            return this;
        }
        Access newest = null;
        if (footprints != null) {
            for (Access access : footprints.owners(probe.bytes(origin)).keySet()) {
                newest = access.tick > (newest == null ? known : newest.tick) ? access : newest;
            }
        }
        Map.Entry<Long, Access> entry = earlier == null ? null : earlier.lowerEntry(probe.end);
        while (earlier != null && entry != null && entry.getValue().end > probe.start) {
            Access access = entry.getValue();
            if (access.tick > (newest == null ? known : newest.tick) && access.overlaps(probe)) {
                newest = access;
            }
            entry = earlier.lowerEntry(entry.getKey());
        }
        return newest;
    }
}
