package acct.analyzers.waits;

import acct.formats.dataset.Basis;
import com.carrotsearch.hppc.LongObjectHashMap;
import org.jspecify.annotations.Nullable;

/** Finds, for each access, the pending accesses to the same bytes that nothing orders before it. */
final class Memory {
    /** About 130 bytes each. */
    static final int MOST_KEPT = 500_000;

    /** A kernel's conflicts are never proven, and more than this for one access are all the same missing wait. */
    private static final int MOST_KERNEL_CONFLICTS = 16;

    /** Each conflict of an exact access may be another proven race, but the search has to end. */
    private static final int MOST_PROVEN_CONFLICTS = 256;

    /** Whether the host and the device share one copy of each byte, which is the host's. */
    final boolean unified;

    final Space host = new Space(true);
    private final LongObjectHashMap<Space> mappings = new LongObjectHashMap<>();
    private final Races races;

    private int kept;
    private boolean overflowed;

    Memory(Races races, boolean unified) {
        this.unified = unified;
        this.races = races;
    }

    /** Null if the access is synchronous and nothing can be pending there. */
    @Nullable
    Space mapping(long id, Access access) {
        Space space = mappings.get(id);
        if (space == null && access.queue != null && access.act != Act.UNMAP) {
            space = new Space(false);
            mappings.put(id, space);
        }
        return space;
    }

    void unmap(long id, Access access) {
        Space space = mappings.remove(id);
        if (space != null) {
            if (!space.isOnlyOf(access.queue)) {
                check(space, access);
            }
            if (kept > 0) {
                kept -= space.forgetEarlier();
            }
        }
    }

    void touch(Space space, Access access) {
        Backlog own = access.queue == null ? null : space.backlog(access.queue, access);
        if (!space.onHost && access.act.isByDirective()) {
            space.pair(access, own);
        }
        boolean writes = access.act.mayWrite(space.onHost);
        if (own == null || !space.isQuiet(own, writes)) {
            check(space, access);
        }
        int growth = own == null ? 0 : own.add(access, writes);
        if (growth != 0 && (kept += growth) > MOST_KEPT) {
            forgetEarlier();
        }
    }

    private void check(Space space, Access access) {
        boolean mayProve = !access.act.isKernel() && access.basis == Basis.CERTAIN;
        search(space.copies, access, space.onHost, mayProve ? MOST_PROVEN_CONFLICTS : MOST_KERNEL_CONFLICTS);
        search(space.kernels, access, space.onHost, MOST_KERNEL_CONFLICTS);
    }

    private void search(Backlogs among, Access access, boolean onHost, int mostConflicts) {
        int conflictsLeft = mostConflicts;
        Backlog backlog = among.first(access.start, access.end);
        for (; backlog != null && conflictsLeft > 0; backlog = among.next(backlog, access.end)) {
            if (backlog.queue.equals(access.queue)) {
                continue;
            }
            if (backlog.isPassed()) {
                kept -= backlog.kept;
                among.release(backlog);
            } else if (backlog.overlaps(access.start, access.end)) {
                conflictsLeft -= compare(backlog, access, onHost, conflictsLeft);
            }
        }
    }

    /** Returns the number of conflicts. */
    private int compare(Backlog backlog, Access access, boolean onHost, int mostConflicts) {
        long known = Ordering.known(backlog.queue, access.queue);
        if (backlog.lastWriteTick <= known && !access.act.mayWrite(onHost)) {
            return 0;
        }
        int conflicts = 0;
        Lane lane = backlog.newest;
        for (; lane != null && lane.tick > known && conflicts < mostConflicts; lane = backlog.olderThan(lane)) {
            Access earlier = access.act.conflictsWith(lane.act, onHost) ? lane.unordered(access, known) : null;
            if (earlier != null) {
                conflicts++;
                races.add(earlier, access, onHost);
            }
        }
        return conflicts;
    }

    private void forgetEarlier() {
        overflowed = true;
        kept = 0;
        host.forgetEarlier();
        for (var mapping : mappings) {
            mapping.value.forgetEarlier();
        }
    }

    /** Whether pending accesses had to be dropped, so that races may have been missed. */
    boolean overflowed() {
        return overflowed;
    }
}
