package acct.analyzers.replay;

import acct.formats.dataset.Tables;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** When an event ran, and on which thread. What the table lacks is NULL. */
public final class EventTimes {
    private static final Layout LAYOUT = new Layout(Tables.EVENTS, false);
    private static final int START_NS = LAYOUT.column("start_ns");
    private static final int DURATION_NS = LAYOUT.column("duration_ns");
    private static final int THREAD = LAYOUT.column("thread");

    public long startNs;
    public long durationNs;
    public long thread;

    /** Nanoseconds that the process had spent outside OpenACC when the event began. */
    public long hostNs;

    private final Cursors cursors;
    private @Nullable Cursor rows;
    private long lastEndNs;

    EventTimes(Cursors cursors) {
        this.cursors = cursors;
    }

    /** The start, if the duration is not known. */
    public long endNs() {
        return startNs + Math.max(durationNs, 0);
    }

    EventTimes at(long seq) throws IOException {
        if (rows == null) {
            rows = cursors.open(LAYOUT);
        }
        while (rows.position() <= seq && rows.next()) {
            startNs = rows.get(START_NS);
            durationNs = rows.get(DURATION_NS);
            thread = rows.get(THREAD);
            hostNs += Math.max(0, startNs - lastEndNs);
            lastEndNs = Math.max(lastEndNs, endNs());
        }
        return this;
    }
}
