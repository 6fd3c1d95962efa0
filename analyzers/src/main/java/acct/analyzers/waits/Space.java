package acct.analyzers.waits;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The host's memory, or one mapping's device memory, with the accesses to it that the host has not passed. */
final class Space {
    final boolean onHost;
    final List<Backlog> backlogs = new ArrayList<>(2);

    /** The last kernel and the last upload; their queues are null if they were synchronous. */
    private @Nullable Queue kernelQueue;

    private long kernelTick;
    private @Nullable Queue uploadQueue;
    private long uploadTick;

    Space(boolean onHost) {
        this.onHost = onHost;
    }

    Backlog backlog(Queue queue) {
        for (int i = backlogs.size() - 1; i >= 0; i--) {
            if (backlogs.get(i).queue.equals(queue)) {
                return backlogs.get(i);
            }
        }
        backlogs.add(new Backlog(queue));
        return backlogs.get(backlogs.size() - 1);
    }

    /**
     * Notes whether a download comes after the kernel that would have computed its block, and whether a kernel comes
     * after the upload of its block: the last of those, or one on its own queue that had no such partner yet.
     */
    void pair(Access access, @Nullable Backlog own) {
        if (own != null && own.lastTick <= own.queue.sure.passed) {
            own.unclaimedKernels = 0;
            own.unclaimedUploads = 0;
        }
        if (access.act == Act.DOWNLOAD) {
            access.paired = follows(access, kernelQueue, kernelTick);
            if (own != null && own.unclaimedKernels > 0) {
                own.unclaimedKernels--;
                access.paired = true;
            }
        } else if (access.act == Act.UPLOAD) {
            uploadQueue = access.queue;
            uploadTick = access.tick;
            if (own != null) {
                own.unclaimedUploads++;
            }
        } else if (access.act.isKernel()) {
            access.paired = uploadQueue != null && follows(access, uploadQueue, uploadTick);
            kernelQueue = access.queue;
            kernelTick = access.tick;
            if (own != null) {
                own.unclaimedKernels++;
                access.paired |= own.unclaimedUploads > 0;
                own.unclaimedUploads = Math.max(0, own.unclaimedUploads - 1);
            }
        }
    }

    private static boolean follows(Access access, @Nullable Queue queue, long tick) {
        return queue == null || queue.equals(access.queue) || tick <= Ordering.known(queue, access.queue);
    }
}
