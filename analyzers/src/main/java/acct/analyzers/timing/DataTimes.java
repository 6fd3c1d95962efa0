package acct.analyzers.timing;

import static acct.formats.parquet.Column.NULL;

import acct.analyzers.replay.Event;
import acct.analyzers.replay.TimedWork;
import acct.formats.dataset.DeviceWorkRow;
import java.io.IOException;
import java.util.Arrays;

/** What each event's copies and allocations took, for a process that has device times. */
public final class DataTimes {
    private final TimedEvent event = new TimedEvent();
    private final long[] copyNs = new long[2];
    private final long[] bytes = new long[2];
    private long restNs;

    /** Moves to the next event. A synchronous copy costs its whole call, less any wait for earlier work. */
    public void moveTo(Event next) throws IOException {
        Arrays.fill(copyNs, 0);
        Arrays.fill(bytes, 0);
        event.moveTo(next);
        boolean synchronous = event.queue == NULL;
        restNs = synchronous && !event.hostWaits()
                ? event.endNs - event.startNs - (event.isBlockedByOwnWork() ? 0 : event.blockedNs())
                : 0;
        for (TimedWork work : event.work) {
            long returnNs = Math.max(work.endNs, work.callEndNs);
            restNs -= returnNs - work.callStartNs;
            if (work.kind == DeviceWorkRow.Kind.UPLOAD || work.kind == DeviceWorkRow.Kind.DOWNLOAD) {
                int way = work.kind == DeviceWorkRow.Kind.UPLOAD ? 0 : 1;
                copyNs[way] += synchronous ? returnNs - unhinderedNs(work) : work.durationNs();
                bytes[way] += work.bytes;
            }
        }
    }

    private long unhinderedNs(TimedWork work) {
        long fromNs = Math.min(work.callStartNs, work.startNs);
        for (TimedWork other : event.running) {
            fromNs = other.endNs <= work.startNs ? Math.max(fromNs, other.endNs) : fromNs;
        }
        return fromNs;
    }

    /** The time of some of the event's bytes. Runtimes join and split copies, so it is shared out by size. */
    public long copyNs(boolean upload, long size) {
        int way = upload ? 0 : 1;
        return bytes[way] == 0 ? 0 : (long) ((double) copyNs[way] * Math.min(1, (double) size / (double) bytes[way]));
    }

    /** What a synchronous event took beyond its copies and kernels. */
    public long restNs() {
        return Math.max(0, restNs);
    }
}
