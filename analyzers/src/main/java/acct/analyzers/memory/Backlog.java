package acct.analyzers.memory;

import acct.analyzers.ordering.Queue;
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

    /** The backlog that was added before it. */
    @Nullable
    Backlog previous;

    /** The last search that compared it. */
    @Nullable
    Object lastSearch;

    /** Its kernels that no download has followed yet, or its uploads that no kernel has. */
    long unclaimed;

    long unclaimedSince;

    /** The accesses that its lanes keep besides their latest. */
    int kept;

    private int laneCount;
    private @Nullable LongObjectHashMap<Lane> lanes;

    Backlog(Queue queue) {
        this.queue = queue;
    }

    boolean isPassed() {
        return lastTick <= queue.passed();
    }

    /** Returns by how many the kept accesses grew. */
    int add(Access access, boolean writes, @Nullable BacklogIndex index) {
        start = isPassed() ? access.start : Math.min(start, access.start);
        end = isPassed() ? access.end : Math.max(end, access.end);
        lastTick = access.tick;
        if (writes) {
            lastWriteTick = access.tick;
        }
        Lane lane = newest;
        if (lane == null) {
            lane = new Lane(access);
            newest = lane;
            laneCount = 1;
        } else if (!lane.takes(access)) {
            lane = lane.newer.takes(access) ? lane.newer : putAfter(lane, access);
            newest = lane;
        }
        if (index != null && (lane.tick == access.tick || !access.repeats(lane))) {
            index.add(access, this);
        }
        int growth = lane.add(access, queue.passed());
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
                | (long) (access.line + 1) << 9
                | access.operation.ordinal() << 4
                | access.basis.ordinal();
    }

    /** Null after the oldest. */
    @Nullable
    Lane olderThan(Lane lane) {
        return lane.older.equals(newest) ? null : lane.older;
    }

    /** Keeps only each lane's latest access, and returns how many it dropped. */
    int forgetEarlier() {
        int dropped = kept;
        for (Lane lane = newest; lane != null && dropped > 0; lane = olderThan(lane)) {
            lane.forgetEarlier();
        }
        kept = 0;
        return dropped;
    }
}
