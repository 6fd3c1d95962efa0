package acct.analyzers.waits;

import acct.formats.accesses.ByteMap;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * The pending accesses of one kind, from one site, on one queue. A newer access replaces the bytes of older ones:
 * whatever follows the newer follows the older too.
 */
final class Lane {
    private static final int FIRST_SWEEP = 64;

    final Access latest = new Access();

    /** The neighbours in the backlog's list, which is in order of last use. */
    @Nullable
    Lane older;

    @Nullable
    Lane newer;

    /** Earlier accesses by start; they do not overlap each other. */
    private @Nullable TreeMap<Long, Access> earlier;

    /** The same for accesses that have a footprint; there are never more of them than bytes. */
    private @Nullable ByteMap<Access> footprints;

    private int sweepAt = FIRST_SWEEP;

    Lane(Access first) {
        latest.set(first);
    }

    /** Adds an access and drops those up to {@code passed}; returns by how many the kept accesses grew. */
    int add(Access access, long passed) {
        int before = kept();
        if (latest.tick <= passed) {
            forgetEarlier();
        } else if (latest.exactly != null) {
            if (!latest.exactly.equals(access.exactly)) {
                footprints = footprints != null ? footprints : new ByteMap<>();
                footprints.put(latest.exactly, latest.copy());
            }
        } else if (latest.start < access.start || latest.end > access.end) {
            keep(latest.copy(), passed);
        }
        latest.set(access);
        return kept() - before;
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
        if (latest.overlaps(probe)) {
            return latest;
        }
        Access newest = null;
        if (footprints != null) {
            for (Access access : footprints.owners(probe.bytes(latest.origin)).keySet()) {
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
