package acct.analyzers.memory;

import acct.analyzers.ordering.Queue;
import org.jspecify.annotations.Nullable;

/** The host's memory, or one mapping's device memory, with the accesses to it that the host has not passed. */
final class AddressSpace {
    final boolean onHost;

    /** Kept apart, since kernels often span all of a mapping while copies move its blocks. */
    final Backlogs kernels = new Backlogs();

    final Backlogs copies = new Backlogs();

    private final Frontier reads = new Frontier();
    private final Frontier writes = new Frontier();

    /** The last kernel and the last upload; their queues are null if they were synchronous. */
    private @Nullable Queue kernelQueue;

    private long kernelTick;
    private @Nullable Queue uploadQueue;
    private long uploadTick;

    AddressSpace(boolean onHost) {
        this.onHost = onHost;
    }

    Backlogs backlogsOf(Access access) {
        return access.operation.isKernel() ? kernels : copies;
    }

    /** The queue's backlog for the access. */
    Backlog backlog(Queue queue, Access access, PendingAccesses owner) {
        Backlogs backlogs = backlogsOf(access);
        Backlog backlog = backlogs.of(queue);
        if (backlog == null) {
            backlog = new Backlog(queue);
            owner.dropped(backlogs.add(backlog));
            backlog.partner = (backlogs.equals(kernels) ? copies : kernels).of(queue);
            if (backlog.partner != null) {
                backlog.partner.partner = backlog;
            }
        }
        return backlog;
    }

    /** Whether it is plain, without a search, that no pending access conflicts with this one. */
    boolean isQuiet(Access access, boolean isWrite) {
        return writes.rulesOut(access) && (!isWrite || reads.rulesOut(access));
    }

    /** Keeps an access, and returns by how many the kept accesses grew. */
    int add(Backlog own, Access access, boolean isWrite) {
        (isWrite ? writes : reads).add(own.queue, access);
        return own.add(access, isWrite, backlogsOf(access).index);
    }

    /** Keeps only each lane's latest access, and returns how many it dropped. */
    int forgetEarlier() {
        return kernels.forgetEarlier() + copies.forgetEarlier();
    }

    /**
     * Notes whether a download comes after the kernel that would have computed its block, and whether a kernel comes
     * after the upload of its block: the last of those, or one on its own queue that had no such partner yet.
     */
    void pair(Access access, @Nullable Backlog own, PendingAccesses owner) {
        if (own != null && own.isPassed()) {
            own.unclaimed = 0;
        }
        if (access.operation == Operation.DOWNLOAD) {
            access.paired = claim(own, owner) || follows(access, kernelQueue, kernelTick);
            return;
        } else if (access.operation == Operation.UPLOAD) {
            uploadQueue = access.queue;
            uploadTick = access.tick;
        } else {
            access.paired = claim(own, owner) || (uploadQueue != null && follows(access, uploadQueue, uploadTick));
            kernelQueue = access.queue;
            kernelTick = access.tick;
        }
        if (own != null) {
            own.unclaimedSince = own.unclaimed == 0 ? access.tick : own.unclaimedSince;
            own.unclaimed += owner.times;
        }
    }

    private static boolean claim(@Nullable Backlog own, PendingAccesses owner) {
        Backlog partners = own == null ? null : own.partner;
        if (partners == null || partners.unclaimed == 0 || partners.isPassed()) {
            return false;
        }
        partners.unclaimed -= owner.times;
        owner.oldestClaim = Math.min(owner.oldestClaim, partners.unclaimedSince);
        return true;
    }

    private static boolean follows(Access access, @Nullable Queue queue, long tick) {
        return queue == null || queue.precedes(tick, access.queue);
    }
}
