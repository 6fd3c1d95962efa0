package acct.analyzers.waits;

import com.carrotsearch.hppc.LongObjectHashMap;
import org.jspecify.annotations.Nullable;

/** One queue's pending kernels, or its pending copies, in one space. */
final class Backlog {
    final Queue queue;
    long lastTick = Queue.NEVER;

    @Nullable
    Lane newest;

    /** A range that holds all its pending accesses. */
    long start;

    long end;

    /** Whether it overlapped no other backlog, when its index had that version. */
    boolean alone;

    long checkedVersion;

    /** Its kernels that no download has followed yet, or its uploads that no kernel has. */
    int unclaimed;

    /** The accesses that its lanes keep besides their latest. */
    int kept;

    private @Nullable LongObjectHashMap<Lane> lanes;

    Backlog(Queue queue) {
        this.queue = queue;
    }

    /** Returns by how many the kept accesses grew. */
    int add(Access access) {
        lastTick = access.tick;
        Lane lane = lane(access);
        int growth = 0;
        if (lane == null) {
            lane = new Lane(access);
            if (lanes != null) {
                lanes.put(key(access), lane);
            }
        } else {
            growth = lane.add(access, queue.sure.passed);
        }
        if (!lane.equals(newest)) {
            moveToFront(lane);
        }
        kept += growth;
        return growth;
    }

    private @Nullable Lane lane(Access access) {
        if (newest == null || key(newest.latest) == key(access)) {
            return newest;
        } else if (lanes == null) {
            lanes = new LongObjectHashMap<>();
            lanes.put(key(newest.latest), newest);
        }
        return lanes.get(key(access));
    }

    private static long key(Access access) {
        return (long) access.site << 36
                | (long) (access.line + 1) << 8
                | access.act.ordinal() << 4
                | access.basis.ordinal();
    }

    private void moveToFront(Lane lane) {
        if (lane.newer != null) {
            lane.newer.older = lane.older;
        }
        if (lane.older != null) {
            lane.older.newer = lane.newer;
        }
        lane.newer = null;
        lane.older = newest;
        if (newest != null) {
            newest.newer = lane;
        }
        newest = lane;
    }

    /** Keeps only each lane's latest access. */
    void forgetEarlier() {
        for (Lane lane = newest; lane != null; lane = lane.older) {
            lane.forgetEarlier();
        }
        kept = 0;
    }
}
