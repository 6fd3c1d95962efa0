package acct.analyzers.traffic;

import acct.formats.dataset.Dataset;
import acct.formats.dataset.Rows;
import acct.formats.dataset.Tables;
import java.io.Closeable;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** The time that a process has spent outside OpenACC. Few copies ask, so its columns are read only if one does. */
final class HostTime implements Closeable {
    private final Dataset dataset;
    private final int process;
    private @Nullable Rows events;
    private long seq = -1;
    private long lastEndNs;
    private long outsideNs;

    HostTime(Dataset dataset, int process) {
        this.dataset = dataset;
        this.process = process;
    }

    /** Nanoseconds up to the start of an event, which is no earlier than the last one asked for. */
    long before(long event) throws IOException {
        if (events == null) {
            events = dataset.rows(Tables.EVENTS, process, "start_ns", "duration_ns");
        }
        for (; seq < event && events.next(); seq++) {
            long startNs = events.get(0);
            outsideNs += Math.max(0, startNs - lastEndNs);
            lastEndNs = Math.max(lastEndNs, startNs + Math.max(events.get(1), 0));
        }
        return outsideNs;
    }

    @Override
    public void close() throws IOException {
        if (events != null) {
            events.close();
        }
    }
}
