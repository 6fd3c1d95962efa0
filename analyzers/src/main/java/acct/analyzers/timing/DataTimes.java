package acct.analyzers.timing;

import static acct.formats.parquet.Column.NULL;

import acct.analyzers.Run;
import acct.formats.dataset.DeviceWorkRow;
import java.io.Closeable;
import java.io.IOException;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** What each event's copies and allocations took, for a process that has device times. */
public final class DataTimes implements Closeable {
    private final Timeline event;
    private final long[] copyNs = new long[2];
    private final long[] bytes = new long[2];
    private long restNs;

    private DataTimes(Timeline event) {
        this.event = event;
    }

    /** Null if there are no device times. */
    public static @Nullable DataTimes open(Run run, int process) throws IOException {
        return Timeline.exists(run, process) ? new DataTimes(new Timeline(run, process)) : null;
    }

    /** Moves to the next event. A synchronous copy costs its whole call, less any wait for earlier work. */
    public void next() throws IOException {
        Arrays.fill(copyNs, 0);
        Arrays.fill(bytes, 0);
        boolean synchronous = event.next() && event.queue == NULL;
        restNs = synchronous && !event.hostWaits()
                ? event.endNs - event.startNs - (event.isBlockedByOwnWork() ? 0 : event.blockedNs())
                : 0;
        for (Work work : event.work) {
            long returnNs = Math.max(work.endNs, work.callEndNs);
            restNs -= returnNs - work.callStartNs;
            if (work.kind == DeviceWorkRow.Kind.UPLOAD || work.kind == DeviceWorkRow.Kind.DOWNLOAD) {
                int way = work.kind == DeviceWorkRow.Kind.UPLOAD ? 0 : 1;
                copyNs[way] += synchronous ? returnNs - unhinderedNs(work) : work.durationNs();
                bytes[way] += work.bytes;
            }
        }
    }

    private long unhinderedNs(Work work) {
        long fromNs = Math.min(work.callStartNs, work.startNs);
        for (Work other : event.running) {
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

    /** Whether a library used the device since the last event. */
    public boolean followsForeignWork() {
        return !event.foreign.isEmpty();
    }

    @Override
    public void close() throws IOException {
        event.close();
    }
}
