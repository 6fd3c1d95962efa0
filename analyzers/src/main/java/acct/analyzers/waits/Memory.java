package acct.analyzers.waits;

import com.carrotsearch.hppc.LongObjectHashMap;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Finds, for each access, the pending accesses to the same bytes that nothing orders before it. */
final class Memory {
    /** About 130 bytes each. */
    static final int MOST_KEPT = 500_000;

    /** More kernels than this on one queue are all the same missing wait. */
    private static final int MOST_KERNEL_CONFLICTS = 16;

    final Space host = new Space(true);
    private final LongObjectHashMap<Space> mappings = new LongObjectHashMap<>();
    private final Races races;
    private int kept;
    private boolean overflowed;

    Memory(Races races) {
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
            check(space, access);
            for (Backlog backlog : space.backlogs) {
                kept -= backlog.kept;
            }
        }
    }

    void touch(Space space, Access access) {
        Backlog own = access.queue == null ? null : space.backlog(access.queue);
        if (!space.onHost) {
            space.pair(access, own);
        }
        if (space.backlogs.size() > (own == null ? 0 : 1)) {
            check(space, access);
        }
        if (own != null) {
            kept += own.add(access);
            if (kept > MOST_KEPT) {
                forgetEarlier();
            }
        }
    }

    private void check(Space space, Access access) {
        List<Backlog> backlogs = space.backlogs;
        for (int i = backlogs.size() - 1; i >= 0; i--) {
            Backlog backlog = backlogs.get(i);
            if (backlog.queue.equals(access.queue)) {
                continue;
            } else if (backlog.lastTick <= backlog.queue.sure.passed) {
                kept -= backlog.kept;
                backlogs.set(i, backlogs.get(backlogs.size() - 1));
                backlogs.remove(backlogs.size() - 1);
                continue;
            }
            long known = Ordering.known(backlog.queue, access.queue);
            if (backlog.lastTick > known) {
                check(space, backlog, access, known);
            }
        }
    }

    private void check(Space space, Backlog backlog, Access access, long known) {
        boolean writes = access.act.mayWrite(space.onHost);
        int kernelConflicts = 0;
        for (Lane lane = backlog.newest; lane != null && lane.latest.tick > known; lane = lane.older) {
            Act act = lane.latest.act;
            boolean wanted = (writes || act.mayWrite(space.onHost))
                    && !(act.isKernel() && kernelConflicts >= MOST_KERNEL_CONFLICTS);
            Access earlier = wanted ? lane.unordered(access, known) : null;
            if (earlier != null) {
                kernelConflicts += act.isKernel() ? 1 : 0;
                races.add(earlier, access, space.onHost);
            }
        }
    }

    private void forgetEarlier() {
        overflowed = true;
        kept = 0;
        host.backlogs.forEach(Backlog::forgetEarlier);
        for (var mapping : mappings) {
            mapping.value.backlogs.forEach(Backlog::forgetEarlier);
        }
    }

    /** Whether pending accesses had to be dropped, so that races may have been missed. */
    boolean overflowed() {
        return overflowed;
    }
}
