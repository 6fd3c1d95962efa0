package acct.analyzers.profile;

import static acct.formats.parquet.Column.NULL;

import acct.formats.dataset.Dataset;
import acct.formats.dataset.EventRow;
import acct.formats.dataset.Kind;
import acct.formats.dataset.Rows;
import acct.formats.dataset.Tables;
import acct.formats.dataset.TransferRow;
import java.io.Closeable;
import java.io.IOException;

/** One process's events in order, each with the bytes that it copied. */
final class EventCursor implements Closeable {
    private static final int KIND = 0;
    private static final int SITE = 1;
    private static final int START_NS = 2;
    private static final int DURATION_NS = 3;
    private static final int THREAD = 4;
    private static final int QUEUE = 5;
    private static final int DEVICE = 6;
    private static final int DEVICE_TYPE = 7;
    private static final int DIRECTION = 1;
    private static final int BYTES = 2;

    private final Rows events;
    private final Rows transfers;
    private long seq = -1;
    private Kind kind = Kind.INIT;
    private long uploadBytes;
    private long downloadBytes;

    EventCursor(Dataset dataset, int process) throws IOException {
        events = dataset.rows(
                Tables.EVENTS,
                process,
                "kind",
                "site",
                "start_ns",
                "duration_ns",
                "thread",
                "queue",
                "device",
                "device_type");
        transfers = dataset.rows(Tables.TRANSFERS, process, "seq", "direction", "bytes");
    }

    boolean next() throws IOException {
        if (!events.next()) {
            return false;
        }
        seq++;
        kind = events.constant(KIND, Kind.class);
        uploadBytes = 0;
        downloadBytes = 0;
        while (transfers.nextUpTo(seq)) {
            long bytes = Math.max(0, transfers.get(BYTES));
            if (transfers.constant(DIRECTION, TransferRow.Direction.class) == TransferRow.Direction.UPLOAD) {
                uploadBytes += bytes;
            } else {
                downloadBytes += bytes;
            }
        }
        return true;
    }

    long seq() {
        return seq;
    }

    Kind kind() {
        return kind;
    }

    int site() {
        return (int) events.get(SITE);
    }

    long startNs() {
        return events.get(START_NS) == NULL ? 0 : events.get(START_NS);
    }

    /** The start, if the duration is not known. */
    long endNs() {
        return startNs() + Math.max(0, events.get(DURATION_NS));
    }

    long thread() {
        return Math.max(0, events.get(THREAD));
    }

    /** NULL if the event is synchronous. */
    long queue() {
        return events.get(QUEUE);
    }

    long device() {
        return Math.max(0, events.get(DEVICE));
    }

    boolean isOnHost() {
        return EventRow.HOST.equals(events.text(DEVICE_TYPE));
    }

    long uploadBytes() {
        return uploadBytes;
    }

    long downloadBytes() {
        return downloadBytes;
    }

    @Override
    public void close() throws IOException {
        try (transfers) {
            events.close();
        }
    }
}
