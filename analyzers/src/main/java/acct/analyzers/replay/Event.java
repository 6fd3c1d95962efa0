package acct.analyzers.replay;

import acct.analyzers.memory.MappedData;
import acct.analyzers.memory.Operation;
import acct.analyzers.ordering.DeviceQueues;
import acct.analyzers.ordering.Queue;
import acct.formats.dataset.AccessRow;
import acct.formats.dataset.Kind;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One directive or runtime call with all its rows. A replay fills in the same object again and again. */
public final class Event {
    public long seq = -1;

    /** The event that was played before it, which is not the one before it where a loop was cut short. */
    public long previousSeq = -1;

    /** How many like events it stands for: whatever counts events adds this. */
    public long times = 1;

    public Kind kind = Kind.INIT;
    public int site;
    public DeviceQueues device;

    /** As in the events table. */
    public long queueNumber;

    /** Null if it is synchronous, or {@link #besideDevice}. */
    public @Nullable Queue queue;

    /** Whether it ran on the host in a process that has a real device, so that nothing of it stays pending. */
    public boolean besideDevice;

    /** What the host and MPI did before it, in order. In a stretch of host code, reads come before writes. */
    public final List<Touch> before = new ArrayList<>();

    /** They come before its own work. */
    public final Slots<Wait> waits = new Slots<>(Wait::new);

    public final List<MappedData> maps = new ArrayList<>();
    public final Slots<DataRange> transfers = new Slots<>(DataRange::new);

    /** The ends of its copies within a device. */
    public final Slots<DataRange> deviceCopies = new Slots<>(DataRange::new);

    /** What its kernel's clauses cover; null if it has no kernel, or that data is out of sight. */
    public @Nullable Slots<DataRange> uses;

    /** What its clauses and its kernel were seen to do. */
    public final List<Touch> inside = new ArrayList<>();

    public final Slots<DataRange> unmaps = new Slots<>(DataRange::new);

    /** What it asked for, if the process ended in it for lack of memory; it then maps and copies nothing. */
    public long refusedBytes;

    /** Its kernels and copies as the device timed them. */
    public final List<TimedWork> work = new ArrayList<>();

    /** What a library launched between the last event and this one. */
    public final List<TimedWork> foreignWork = new ArrayList<>();

    private final EventTimes clock;

    Event(DeviceQueues device, EventTimes clock) {
        this.device = device;
        this.clock = clock;
    }

    /** Whether it puts anything on its queue. */
    public boolean isWork() {
        return kind != Kind.WAIT && kind != Kind.TEST;
    }

    /** Whether its kernel's accesses were recorded. */
    public boolean isFollowed() {
        return !inside.isEmpty() && inside.get(0).mode() == AccessRow.Mode.FOLLOWED;
    }

    /** What its uploads or its downloads copy. */
    public long bytes(Operation direction) {
        long bytes = 0;
        for (int i = 0; i < transfers.size(); i++) {
            bytes += transfers.get(i).operation == direction ? Math.max(0, transfers.get(i).bytes) : 0;
        }
        return bytes;
    }

    /** Its times and its thread, whose columns are decoded only if something asks. */
    public EventTimes time() throws IOException {
        return clock.at(seq);
    }
}
