package acct.analyzers.ordering;

/** One async queue of one device, by the waits that certainly happened. Its ticks are the seq of its events. */
public final class Queue extends Timeline {
    /** Its place in {@link QueueOrdering#queues}; below 0 for an MPI request. */
    public final int id;

    public final DeviceQueues device;
    public final long number;
    public final QueueActivity activity = new QueueActivity();

    /** The same by all waits that may have happened. */
    final Timeline possible = new Timeline();

    /** Whether it is in its device's list of queues that may have something to wait for. */
    boolean listed;

    /** The tick up to which a successful test saw it finish. */
    long tested = Long.MIN_VALUE;

    int doubtfulWait = -1;

    public Queue(int id, DeviceQueues device, long number) {
        this.id = id;
        this.device = device;
        this.number = number;
    }

    /** The site of the last uncertain wait for it, or -1. */
    public int doubtfulWait() {
        return doubtfulWait;
    }
}
