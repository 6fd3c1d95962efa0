package acct.analyzers.waits;

import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The host's memory, or one mapping's device memory, with the accesses to it that the host has not passed. */
final class Space {
    final boolean onHost;

    /** Kept apart, since kernels often span all of a mapping while copies move its blocks. */
    final Backlogs kernels = new Backlogs();

    final Backlogs copies = new Backlogs();

    /** The last kernel and the last upload; their queues are null if they were synchronous. */
    private @Nullable Queue kernelQueue;

    private long kernelTick;
    private @Nullable Queue uploadQueue;
    private long uploadTick;

    Space(boolean onHost) {
        this.onHost = onHost;
    }

    void forEach(Consumer<Backlog> action) {
        kernels.forEach(action);
        copies.forEach(action);
    }

    /**
     * Notes whether a download comes after the kernel that would have computed its block, and whether a kernel comes
     * after the upload of its block: the last of those, or one on its own queue that had no such partner yet.
     */
    void pair(Access access, @Nullable Backlog own) {
        if (own != null && own.lastTick <= own.queue.sure.passed) {
            own.unclaimed = 0;
        }
        if (access.act == Act.DOWNLOAD) {
            boolean claimed = claim(kernels.of(access.queue));
            access.paired = claimed || follows(access, kernelQueue, kernelTick);
            return;
        } else if (access.act == Act.UPLOAD) {
            uploadQueue = access.queue;
            uploadTick = access.tick;
        } else {
            boolean claimed = claim(copies.of(access.queue));
            access.paired = claimed || (uploadQueue != null && follows(access, uploadQueue, uploadTick));
            kernelQueue = access.queue;
            kernelTick = access.tick;
        }
        if (own != null) {
            own.unclaimed++;
        }
    }

    private static boolean claim(@Nullable Backlog partners) {
        if (partners == null || partners.unclaimed == 0 || partners.lastTick <= partners.queue.sure.passed) {
            return false;
        }
        partners.unclaimed--;
        return true;
    }

    private static boolean follows(Access access, @Nullable Queue queue, long tick) {
        return queue == null || queue.equals(access.queue) || tick <= Ordering.known(queue, access.queue);
    }
}
