package acct.analyzers.memory;

import acct.analyzers.ordering.Fingerprint;
import acct.formats.dataset.Basis;
import java.util.function.BiConsumer;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Finds, for each access, the pending accesses to the same bytes that nothing orders before it. */
public final class PendingAccesses {
    /** About 130 bytes each. */
    public static final int MOST_KEPT = 500_000;

    /** A kernel's conflicts are never proven, and more than this for one access are all the same missing wait. */
    private static final int MOST_KERNEL_CONFLICTS = 16;

    /** Each conflict of an exact access may be another proven race, but the search has to end. */
    private static final int MOST_PROVEN_CONFLICTS = 256;

    public interface Conflicts {
        /** Neither access may be kept. */
        void add(Access earlier, Access later, boolean onHost);
    }

    /** How many like events the current one stands for. */
    long times = 1;

    /** The tick of the oldest work that has been {@link AddressSpace#pair paired} since the last fingerprint. */
    long oldestClaim = Long.MAX_VALUE;

    private final AddressSpace host = new AddressSpace(true);
    private final LiveMappings mappings;
    private final Conflicts conflicts;
    private final DeferredAccesses deferred = new DeferredAccesses();
    private final BiConsumer<@Nullable MappedData, Access> forget = this::forget;
    private boolean defers;
    private int kept;
    private boolean overflowed;

    public PendingAccesses(LiveMappings mappings, Conflicts conflicts) {
        this.mappings = mappings;
        this.conflicts = conflicts;
    }

    /**
     * Moves to an event, or to the host code before one.
     *
     * @param alone whether its accesses are on a queue, and no other timeline has pending work
     */
    public void begin(long eventTimes, boolean alone) {
        defers = alone && eventTimes == 1;
        if (deferred.arePassed()) {
            deferred.drain(forget);
        } else if (!defers) {
            fileDeferred();
        }
        times = eventTimes;
    }

    /** An access by host address. */
    public void onHost(Access access) {
        add(null, access);
    }

    /** An access by the offset in a mapping; an unmap ends it. */
    public void onDevice(MappedData mapping, Access access) {
        // Nothing can conflict in a mapping that begins and ends within one event.
        if (mapping.space != null || (access.queue != null && !(mapping.ends && mapping.seq == access.tick))) {
            add(mapping, access);
        }
    }

    /** Whether any work on host memory is pending. */
    public boolean isAnyOnHost() {
        Access all = new Access();
        all.end = Long.MAX_VALUE;
        return !host.isQuiet(all, true);
    }

    private void add(@Nullable MappedData mapping, Access access) {
        if (!defers || !deferred.add(mapping, access)) {
            fileDeferred();
            file(mapping, access);
        }
    }

    private void fileDeferred() {
        if (!deferred.isEmpty()) {
            deferred.drain(this::file);
        }
    }

    private void file(@Nullable MappedData mapping, Access access) {
        if (access.operation != Operation.UNMAP) {
            touch(mapping == null ? host : spaceOf(mapping), access);
        } else if (mapping != null && mapping.space != null) {
            if (!mapping.space.isQuiet(access, true)) {
                check(mapping.space, access);
            }
            release(mapping);
        }
    }

    /** What outlasts an access that the host has passed. */
    private void forget(@Nullable MappedData mapping, Access access) {
        if (mapping != null && access.operation == Operation.UNMAP) {
            release(mapping);
        } else if (mapping != null && access.operation == Operation.UPLOAD && !mapping.ends) {
            spaceOf(mapping).pair(access, null, this);
        }
    }

    private static AddressSpace spaceOf(MappedData mapping) {
        if (mapping.space == null) {
            mapping.space = new AddressSpace(false);
        }
        return mapping.space;
    }

    private void release(MappedData mapping) {
        dropped(kept > 0 && mapping.space != null ? mapping.space.forgetEarlier() : 0);
        mapping.space = null;
    }

    private void touch(AddressSpace space, Access access) {
        Backlog own = access.queue == null ? null : space.backlog(access.queue, access, this);
        if (!space.onHost && (access.operation.isTransfer() || access.operation.isKernel())) {
            space.pair(access, own, this);
        }
        boolean writes = access.operation.mayWrite(space.onHost);
        if (!space.isQuiet(access, writes)) {
            check(space, access);
        }
        int growth = own == null ? 0 : space.add(own, access, writes);
        if (growth != 0 && (kept += growth) > MOST_KEPT) {
            forgetEarlier();
        }
    }

    private void check(AddressSpace space, Access access) {
        boolean mayProve = !access.operation.isKernel() && access.basis == Basis.CERTAIN;
        int most = mayProve ? MOST_PROVEN_CONFLICTS : MOST_KERNEL_CONFLICTS;
        dropped(space.copies.search(access, space.onHost, new Search(access, space.onHost, most)));
        dropped(space.kernels.search(access, space.onHost, new Search(access, space.onHost, MOST_KERNEL_CONFLICTS)));
    }

    /** Compares an access with one backlog after another, until it has enough conflicts. */
    private final class Search implements Predicate<Backlog> {
        private final Access access;
        private final boolean onHost;
        private int conflictsLeft;

        Search(Access access, boolean onHost, int mostConflicts) {
            this.access = access;
            this.onHost = onHost;
            this.conflictsLeft = mostConflicts;
        }

        @Override
        public boolean test(Backlog backlog) {
            long known = backlog.queue.knownTo(access.queue);
            if (backlog.lastWriteTick <= known && !access.operation.mayWrite(onHost)) {
                return true;
            }
            for (Lane lane = backlog.newest;
                    lane != null && lane.tick > known && conflictsLeft > 0;
                    lane = backlog.olderThan(lane)) {
                Access earlier =
                        access.operation.conflictsWith(lane.operation, onHost) ? lane.unordered(access, known) : null;
                if (earlier != null) {
                    conflictsLeft--;
                    conflicts.add(earlier, access, onHost);
                }
            }
            return conflictsLeft > 0;
        }
    }

    void dropped(int accesses) {
        kept -= accesses;
    }

    private void forgetEarlier() {
        overflowed = true;
        kept = 0;
        host.forgetEarlier();
        for (MappedData mapping : mappings.all()) {
            if (mapping.space != null) {
                mapping.space.forgetEarlier();
            }
        }
    }

    /** Whether pending accesses had to be dropped, so that races may have been missed. */
    public boolean overflowed() {
        return overflowed;
    }

    /** Each access of an iteration replaces its twin of the one before, so only the pairing can drift. */
    public void describe(Fingerprint state) {
        begin(1, false);
        state.require(oldestClaim >= state.iterationStart());
        oldestClaim = Long.MAX_VALUE;
    }
}
