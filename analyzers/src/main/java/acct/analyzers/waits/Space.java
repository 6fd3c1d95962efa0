package acct.analyzers.waits;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** The host's memory, or one mapping's device memory, with the accesses to it that the host has not passed. */
final class Space {
    private static final int MOST_RIVALS = 6;
    private static final Backlog[] NONE = {};

    final boolean onHost;

    /** Kept apart, since kernels often span all of a mapping while copies move its blocks. */
    final Backlogs kernels = new Backlogs();

    final Backlogs copies = new Backlogs();

    /** Changes whenever a backlog is added or widened. */
    private long version = 1;

    /** The queue of all backlogs so far, if they have but one. */
    private @Nullable Queue onlyQueue;

    /** The last kernel and the last upload; their queues are null if they were synchronous. */
    private @Nullable Queue kernelQueue;

    private long kernelTick;
    private @Nullable Queue uploadQueue;
    private long uploadTick;

    Space(boolean onHost) {
        this.onHost = onHost;
    }

    /** The queue's backlog for the access, widened to span it. */
    Backlog backlog(Queue queue, Access access) {
        Backlogs backlogs = access.act.isKernel() ? kernels : copies;
        Backlog backlog = backlogs.of(queue);
        if (backlog == null) {
            return add(backlogs, queue, access);
        } else if (access.start < backlog.start || access.end > backlog.end) {
            backlogs.widen(backlog, access.start, access.end);
            version++;
        }
        return backlog;
    }

    private Backlog add(Backlogs backlogs, Queue queue, Access access) {
        Backlog backlog = new Backlog(queue, access.start, access.end);
        backlog.partner = (backlogs.equals(kernels) ? copies : kernels).of(queue);
        if (backlog.partner != null) {
            backlog.partner.partner = backlog;
        }
        backlogs.add(backlog);
        onlyQueue = version++ == 1 || queue.equals(onlyQueue) ? queue : null;
        return backlog;
    }

    boolean isOnlyOf(@Nullable Queue queue) {
        return queue != null && queue.equals(onlyQueue);
    }

    /** Whether it is plain, without a search, that no pending access conflicts with the backlog's next one. */
    boolean isQuiet(Backlog own, boolean writes) {
        if (own.queue.equals(onlyQueue)) {
            return true;
        } else if (own.rivalsVersion != version) {
            own.rivalsVersion = version;
            own.rivals = addRivals(addRivals(NONE, copies, own), kernels, own);
        }
        Backlog[] rivals = own.rivals;
        if (rivals == null) {
            return false;
        }
        for (Backlog rival : rivals) {
            if ((writes ? rival.lastTick : rival.lastWriteTick) > Ordering.known(rival.queue, own.queue)) {
                return false;
            }
        }
        return true;
    }

    private static Backlog @Nullable [] addRivals(Backlog @Nullable [] found, Backlogs among, Backlog own) {
        Backlog[] rivals = found;
        for (Backlog other = among.first(own.start, own.end);
                other != null && rivals != null;
                other = among.next(other, own.end)) {
            if (other.overlaps(own.start, own.end) && !other.queue.equals(own.queue)) {
                if (rivals.length == MOST_RIVALS) {
                    return null;
                }
                rivals = Arrays.copyOf(rivals, rivals.length + 1);
                rivals[rivals.length - 1] = other;
            }
        }
        return rivals;
    }

    /** Keeps only each lane's latest access, and returns how many it dropped. */
    int forgetEarlier() {
        return kernels.forgetEarlier() + copies.forgetEarlier();
    }

    /**
     * Notes whether a download comes after the kernel that would have computed its block, and whether a kernel comes
     * after the upload of its block: the last of those, or one on its own queue that had no such partner yet.
     */
    void pair(Access access, @Nullable Backlog own) {
        if (own != null && own.isPassed()) {
            own.unclaimed = 0;
        }
        if (access.act == Act.DOWNLOAD) {
            access.paired = claim(own) || follows(access, kernelQueue, kernelTick);
            return;
        } else if (access.act == Act.UPLOAD) {
            uploadQueue = access.queue;
            uploadTick = access.tick;
        } else {
            access.paired = claim(own) || (uploadQueue != null && follows(access, uploadQueue, uploadTick));
            kernelQueue = access.queue;
            kernelTick = access.tick;
        }
        if (own != null) {
            own.unclaimed++;
        }
    }

    private static boolean claim(@Nullable Backlog own) {
        Backlog partners = own == null ? null : own.partner;
        if (partners == null || partners.unclaimed == 0 || partners.isPassed()) {
            return false;
        }
        partners.unclaimed--;
        return true;
    }

    private static boolean follows(Access access, @Nullable Queue queue, long tick) {
        return queue == null || queue.equals(access.queue) || tick <= Ordering.known(queue, access.queue);
    }
}
