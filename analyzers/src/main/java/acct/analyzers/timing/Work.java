package acct.analyzers.timing;

import static acct.formats.parquet.Column.NULL;

import acct.formats.InputException;
import acct.formats.dataset.DeviceWorkRow;
import acct.formats.dataset.Rows;
import org.jspecify.annotations.Nullable;

/** A kernel or copy, as the device timed it. */
final class Work {
    static final String[] COLUMNS = {
        "seq",
        "site",
        "kind",
        "start_ns",
        "duration_ns",
        "device",
        "queue",
        "stream",
        "call_start_ns",
        "call_duration_ns",
        "bytes",
        "pageable",
        "blocks",
        "multiprocessors"
    };

    final long seq;

    /** -1 if it was launched outside OpenACC. */
    final int site;

    final DeviceWorkRow.Kind kind;
    final long startNs;
    final long endNs;
    final long queue;

    /** Device and stream in one number. */
    final long stream;

    final long callStartNs;
    final long callEndNs;
    final long bytes;
    final boolean pageable;

    /** The part of the device's multiprocessors that a kernel takes. */
    final double share;

    /** When the work before it on its stream ended. */
    long streamFreeNs;

    /** Its step on the longest path that leads to it. */
    CriticalPath.@Nullable Node node;

    /** @param eventStartNs stands in for the time of the call, where that is not known */
    Work(Rows row, long eventStartNs) throws InputException {
        seq = row.get(0);
        site = row.get(1) == NULL ? -1 : (int) row.get(1);
        kind = row.constant(2, DeviceWorkRow.Kind.class);
        startNs = row.get(3);
        endNs = startNs + Math.max(row.get(4), 0);
        queue = row.get(6);
        stream = row.get(5) << 32 ^ row.get(7);
        callStartNs = row.get(8) == NULL ? Math.min(eventStartNs, startNs) : row.get(8);
        callEndNs = callStartNs + Math.max(row.get(9), 0);
        bytes = Math.max(row.get(10), 0);
        pageable = row.get(11) == 1;
        share = row.get(12) > 0 && row.get(13) > 0 ? Math.min(1, (double) row.get(12) / (double) row.get(13)) : 1;
    }

    long durationNs() {
        return endNs - startNs;
    }

    boolean isKernel() {
        return kind == DeviceWorkRow.Kind.KERNEL;
    }

    /** The driver returns from a pageable download when it is done, and from an upload when it is staged. */
    boolean holdsHostAsPageable() {
        return pageable
                && (kind == DeviceWorkRow.Kind.DOWNLOAD
                        || (callEndNs > startNs && callEndNs - callStartNs > Timeline.LONG_NS));
    }
}
