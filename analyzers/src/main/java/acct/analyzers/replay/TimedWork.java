package acct.analyzers.replay;

import static acct.formats.parquet.Column.NULL;

import acct.formats.InputException;
import acct.formats.dataset.DeviceWorkRow;
import acct.formats.dataset.Tables;
import com.carrotsearch.hppc.LongLongHashMap;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A kernel or copy, as the device timed it. */
public final class TimedWork {
    /** A call that takes longer than this was blocked, if some work ended just before it returned. */
    public static final long LONG_NS = 200_000;

    static final Layout LAYOUT = new Layout(Tables.DEVICE_WORK, true);
    private static final int SITE = LAYOUT.column("site");
    private static final int KIND = LAYOUT.column("kind");
    private static final int START_NS = LAYOUT.column("start_ns");
    private static final int DURATION_NS = LAYOUT.column("duration_ns");
    private static final int DEVICE = LAYOUT.column("device");
    private static final int QUEUE = LAYOUT.column("queue");
    private static final int STREAM = LAYOUT.column("stream");
    private static final int CALL_START_NS = LAYOUT.column("call_start_ns");
    private static final int CALL_DURATION_NS = LAYOUT.column("call_duration_ns");
    private static final int BYTES = LAYOUT.column("bytes");
    private static final int PAGEABLE = LAYOUT.column("pageable");
    private static final int NAME = LAYOUT.column("name");
    private static final int BLOCKS = LAYOUT.column("blocks");
    private static final int MULTIPROCESSORS = LAYOUT.column("multiprocessors");

    public final long seq;

    /** -1 if it was launched outside OpenACC. */
    public final int site;

    public final DeviceWorkRow.Kind kind;
    public final long startNs;
    public final long endNs;
    public final long device;
    public final long queue;
    public final long stream;
    public final long callStartNs;
    public final long callEndNs;
    public final long bytes;
    public final boolean pageable;
    public final @Nullable String name;

    /** The part of the device's multiprocessors that a kernel takes. */
    public final double share;

    /** When the work before it on its stream ended. */
    public final long streamFreeNs;

    /** Free for one listener of a replay. */
    public @Nullable Object attachment;

    /** Gives each event its own work, and the libraries' before it. */
    static final class Reader {
        private final Cursor rows;
        private final List<TimedWork> nextForeign = new ArrayList<>();
        private final LongLongHashMap streamEnds = new LongLongHashMap();

        Reader(Cursor rows) {
            this.rows = rows;
        }

        void read(Event event) throws IOException {
            event.work.clear();
            event.foreignWork.clear();
            event.foreignWork.addAll(nextForeign);
            nextForeign.clear();
            while (rows.nextUpTo(event.seq)) {
                TimedWork work = new TimedWork(rows, event.time().startNs, streamEnds);
                (work.site >= 0 ? event.work : work.seq < event.seq ? event.foreignWork : nextForeign).add(work);
            }
        }
    }

    /** @param eventStartNs stands in for the time of the call, where that is not known */
    private TimedWork(Cursor row, long eventStartNs, LongLongHashMap streamEnds) throws InputException {
        seq = row.get(0);
        site = row.site(SITE);
        kind = row.constant(KIND, DeviceWorkRow.Kind.class);
        startNs = row.get(START_NS);
        endNs = startNs + Math.max(row.get(DURATION_NS), 0);
        device = row.get(DEVICE);
        queue = row.get(QUEUE);
        stream = row.get(STREAM);
        callStartNs = row.get(CALL_START_NS) == NULL ? Math.min(eventStartNs, startNs) : row.get(CALL_START_NS);
        callEndNs = callStartNs + Math.max(row.get(CALL_DURATION_NS), 0);
        bytes = Math.max(row.get(BYTES), 0);
        pageable = row.get(PAGEABLE) == 1;
        name = row.text(NAME);
        long blocks = row.get(BLOCKS);
        long multiprocessors = row.get(MULTIPROCESSORS);
        share = blocks > 0 && multiprocessors > 0 ? Math.min(1, (double) blocks / (double) multiprocessors) : 1;
        streamFreeNs = streamEnds.put(streamKey(), endNs);
    }

    /** Device and stream in one number. */
    public long streamKey() {
        return device << 32 ^ stream;
    }

    public long durationNs() {
        return endNs - startNs;
    }

    /** The driver returns from a pageable download when it is done, and from an upload when it is staged. */
    public boolean holdsHostAsPageable() {
        return pageable
                && (kind == DeviceWorkRow.Kind.DOWNLOAD || (callEndNs > startNs && callEndNs - callStartNs > LONG_NS));
    }

    public boolean isKernel() {
        return kind == DeviceWorkRow.Kind.KERNEL;
    }
}
