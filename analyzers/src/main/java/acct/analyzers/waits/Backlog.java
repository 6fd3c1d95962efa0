package acct.analyzers.waits;

import com.carrotsearch.hppc.LongObjectHashMap;
import org.jspecify.annotations.Nullable;

/** One queue's pending kernels, or its pending copies, in one space. */
final class Backlog {
    private static final int MOST_SEARCHED = 4;

    final Queue queue;
    long lastTick = Queue.NEVER;
    long lastWriteTick = Queue.NEVER;

    /** Its lanes are a ring in order of last use, so a loop's next lane is the oldest, and only turns the ring. */
    @Nullable
    Lane newest;

    /** A range that holds all its pending accesses. */
    long start;

    long end;

    /** The same queue's backlog of the other kind in this space. */
    @Nullable
    Backlog partner;

    /** The backlog that was added before it, while there are few. */
    @Nullable
    Backlog previous;

    /** The other queues' backlogs that overlapped it when its space had that version; null if they were many. */
    Backlog @Nullable [] rivals;

    long rivalsVersion;

    /** Its kernels that no download has followed yet, or its uploads that no kernel has. */
    int unclaimed;

    /** The accesses that its lanes keep besides their latest. */
    int kept;

    private int laneCount;
    private @Nullable LongObjectHashMap<Lane> lanes;

    Backlog(Queue queue, long start, long end) {
        this.queue = queue;
        this.start = start;
        this.end = end;
    }

    boolean isPassed() {
        return lastTick <= queue.sure.passed;
    }

    boolean overlaps(long from, long to) {
        return start < to && from < end;
    }

    /** Returns by how many the kept accesses grew. */
    int add(Access access, boolean writes) {
        lastTick = access.tick;
        if (writes) {
            lastWriteTick = access.tick;
        }
        Lane lane = newest;
        if (lane == null) {
            newest = new Lane(access);
            laneCount = 1;
            return 0;
        } else if (!lane.takes(access)) {
            lane = lane.newer.takes(access) ? lane.newer : putAfter(lane, access);
            newest = lane;
        }
        int growth = lane.add(access, queue.sure.passed);
        kept += growth;
        return growth;
    }

    /** Moves the access's lane, which may be new, out of its turn. */
    private Lane putAfter(Lane front, Access access) {
        Lane lane = lanes != null ? lanes.get(key(access)) : search(front, access);
        if (lane == null) {
            lane = new Lane(access);
            if (++laneCount > MOST_SEARCHED) {
                index(front, lane);
            }
        }
        lane.moveAfter(front);
        return lane;
    }

    private static @Nullable Lane search(Lane front, Access access) {
        for (Lane lane = front.older; !lane.equals(front); lane = lane.older) {
            if (lane.takes(access)) {
                return lane;
            }
        }
        return null;
    }

    private void index(Lane front, Lane added) {
        if (lanes == null) {
            lanes = new LongObjectHashMap<>();
            for (Lane lane = front; lane != null; lane = olderThan(lane)) {
                lanes.put(key(lane), lane);
            }
        }
        lanes.put(key(added), added);
    }

    private static long key(Access access) {
        return (long) access.site << 36
                | (long) (access.line + 1) << 8
                | access.act.ordinal() << 4
                | access.basis.ordinal();
    }

    /** Null after the oldest. */
    @Nullable
    Lane olderThan(Lane lane) {
        return lane.older.equals(newest) ? null : lane.older;
    }

    /** Keeps only each lane's latest access. */
    void forgetEarlier() {
        for (Lane lane = newest; lane != null; lane = olderThan(lane)) {
            lane.forgetEarlier();
        }
        kept = 0;
    }
}
