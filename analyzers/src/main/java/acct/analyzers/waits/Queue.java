package acct.analyzers.waits;

import org.jspecify.annotations.Nullable;

/** One async queue of one device. Its ticks are the seq numbers of the events on it. */
final class Queue {
    static final long NEVER = -1;

    final int index;
    final DeviceQueues device;
    final long number;

    /** The tick of the last work that was put on it. */
    long last = NEVER;

    /** By the waits that certainly happened. */
    final Clock sure = new Clock();

    /** By those and the ones that may have happened. */
    final Clock possible = new Clock();

    /** Whether it is in its device's list of queues that may have something to wait for. */
    boolean listed;

    /** The site of the last uncertain wait for it, or -1. */
    int doubtfulWait = -1;

    /** The tick up to which a successful test saw it finish. */
    long tested = Long.MIN_VALUE;

    /** The last work, and the last kernel or download: what an exit without a wait would lose. */
    int lastSite;

    int lastResultSite;
    long lastResult = NEVER;

    /** The last race with its work, whose fix would settle later ones too. */
    Races.@Nullable Blame blame;

    /** The site of its last kernel, or -1. */
    int kernelSite = -1;

    final QueueActivity activity = new QueueActivity();

    Queue(int index, DeviceQueues device, long number) {
        this.index = index;
        this.device = device;
        this.number = number;
    }
}
