package acct.analyzers.waits;

import acct.formats.dataset.Basis;
import com.carrotsearch.hppc.LongObjectHashMap;
import java.util.function.Predicate;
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
    private final Search search = new Search();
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
            check(space, access);
            space.forEach(backlog -> kept -= backlog.kept);
        }
    }

    void touch(Space space, Access access) {
        Backlog own = access.queue == null
                ? null
                : (access.act.isKernel() ? space.kernels : space.copies).spanning(access.queue, access);
        if (!space.onHost && access.act.compareTo(Act.UNMAP) < 0) {
            space.pair(access, own);
        }
        check(space, access);
        if (own != null) {
            kept += own.add(access);
            if (kept > MOST_KEPT) {
                forgetEarlier();
            }
        }
    }

    private void check(Space space, Access access) {
        if (space.copies.hasOtherThan(access.queue)) {
            search.run(
                    space.copies,
                    access,
                    space.onHost,
                    access.act.isKernel() || access.basis != Basis.CERTAIN
                            ? MOST_KERNEL_CONFLICTS
                            : MOST_PROVEN_CONFLICTS);
        }
        if (space.kernels.hasOtherThan(access.queue)) {
            search.run(space.kernels, access, space.onHost, MOST_KERNEL_CONFLICTS);
        }
    }

    /** One look through some backlogs; the object is reused. */
    private final class Search implements Predicate<Backlog> {
        private Backlogs backlogs = host.copies;
        private Access access = new Access();
        private boolean onHost;
        private int conflictsLeft;

        void run(Backlogs among, Access probe, boolean inHostMemory, int mostConflicts) {
            backlogs = among;
            access = probe;
            onHost = inHostMemory;
            conflictsLeft = mostConflicts;
            among.visitNear(probe, this);
        }

        @Override
        public boolean test(Backlog backlog) {
            if (backlog.queue.equals(access.queue)) {
                return true;
            } else if (backlog.lastTick <= backlog.queue.sure.passed) {
                kept -= backlog.kept;
                backlogs.remove(backlog);
            } else if (backlog.start < access.end && access.start < backlog.end) {
                compare(backlog, Ordering.known(backlog.queue, access.queue));
            }
            return conflictsLeft > 0;
        }

        private void compare(Backlog backlog, long known) {
            for (Lane lane = backlog.newest;
                    lane != null && lane.latest.tick > known && conflictsLeft > 0;
                    lane = lane.older) {
                Access earlier =
                        access.act.conflictsWith(lane.latest.act, onHost) ? lane.unordered(access, known) : null;
                if (earlier != null) {
                    conflictsLeft--;
                    races.add(earlier, access, onHost);
                }
            }
        }
    }

    private void forgetEarlier() {
        overflowed = true;
        kept = 0;
        host.forEach(Backlog::forgetEarlier);
        for (var mapping : mappings) {
            mapping.value.forEach(Backlog::forgetEarlier);
        }
    }

    /** Whether pending accesses had to be dropped, so that races may have been missed. */
    boolean overflowed() {
        return overflowed;
    }
}
