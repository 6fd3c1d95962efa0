package acct.analyzers.timing;

import static acct.formats.parquet.Column.NULL;

import acct.analyzers.Run;
import acct.formats.dataset.Basis;
import acct.formats.dataset.Dataset;
import acct.formats.dataset.Kind;
import acct.formats.dataset.Rows;
import acct.formats.dataset.Tables;
import acct.formats.dataset.WaitRow;
import com.carrotsearch.hppc.LongLongHashMap;
import java.io.Closeable;
import java.io.IOException;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.PriorityQueue;
import org.jspecify.annotations.Nullable;

/** A cursor over one process's events, each with its waits, its device work and the work that blocked it. */
final class Timeline implements Closeable {
    /** How far the device's clock and the host's may disagree. */
    static final long SKEW_NS = 20_000;

    /** A call that takes longer than this was blocked, if some work ended just before it returned. */
    static final long LONG_NS = 200_000;

    /** NULL stands for all queues in {@code awaited}, and for the host in {@code waiter}. */
    record Await(long awaited, long waiter) implements Serializable {}

    long seq = -1;
    Kind kind = Kind.INIT;
    int site;
    long thread;
    long device;
    long queue;
    long startNs;
    long endNs;

    /** Whether it copies the program's data. */
    boolean copies;

    final List<Await> waits = new ArrayList<>();
    final List<Work> work = new ArrayList<>();

    /** What a library launched between the last event and this one. */
    final List<Work> foreign = new ArrayList<>();

    /** The work whose end let the host go on; null if the host was not blocked. */
    @Nullable
    Work blocker;

    /** All that had not ended when this event began. */
    final PriorityQueue<Work> running = new PriorityQueue<>(Comparator.comparingLong((Work each) -> each.endNs));

    private final List<Work> ended = new ArrayList<>();
    private final List<Work> nextForeign = new ArrayList<>();
    private final LongLongHashMap streamEnds = new LongLongHashMap();
    private final Rows events;
    private final Rows waitRows;
    private final Rows transferRows;
    private final Rows workRows;

    Timeline(Run run, int process) throws IOException {
        Dataset dataset = run.dataset();
        events = dataset.rows(
                Tables.EVENTS, process, "kind", "site", "thread", "device", "queue", "start_ns", "duration_ns");
        waitRows = dataset.rows(Tables.WAITS, process, "seq", "awaited", "waiter", "waiting_queue", "evidence");
        transferRows = dataset.rows(Tables.TRANSFERS, process, "seq", "basis");
        workRows = dataset.rows(Tables.DEVICE_WORK, process, Work.COLUMNS);
    }

    static boolean exists(Run run, int process) throws IOException {
        if (run.processes().get(process).modelled()
                || !run.dataset().manifest().tables().contains(Tables.DEVICE_WORK.name())) {
            return false;
        }
        try (Rows rows = run.dataset().rows(Tables.DEVICE_WORK, process, "seq")) {
            return rows.count() > 0;
        }
    }

    boolean next() throws IOException {
        if (!events.next()) {
            return false;
        }
        seq++;
        kind = events.constant(0, Kind.class);
        site = (int) events.get(1);
        thread = events.get(2);
        device = events.get(3);
        queue = events.get(4);
        startNs = events.get(5);
        endNs = startNs + Math.max(events.get(6), 0);
        copies = false;
        while (transferRows.nextUpTo(seq)) {
            copies |= transferRows.constant(1, Basis.class) != Basis.CAPTURED;
        }
        readWaits();
        readWork();
        findBlocker();
        return true;
    }

    private void readWaits() throws IOException {
        waits.clear();
        while (waitRows.nextUpTo(seq)) {
            WaitRow.Evidence evidence = waitRows.constant(4, WaitRow.Evidence.class);
            boolean byHost = waitRows.constant(2, WaitRow.Waiter.class) == WaitRow.Waiter.HOST;
            if (evidence != WaitRow.Evidence.UNSEEN
                    && evidence != WaitRow.Evidence.POSSIBLE
                    && (byHost || waitRows.get(3) != NULL)) {
                waits.add(new Await(waitRows.get(1), waitRows.get(3)));
            }
        }
    }

    private void readWork() throws IOException {
        work.clear();
        foreign.clear();
        foreign.addAll(nextForeign);
        nextForeign.clear();
        while (workRows.nextUpTo(seq)) {
            Work each = new Work(workRows, startNs);
            each.streamFreeNs = streamEnds.put(each.stream, each.endNs);
            (each.site >= 0 ? work : each.seq < seq ? foreign : nextForeign).add(each);
        }
        running.addAll(foreign);
        running.addAll(work);
    }

    private void findBlocker() {
        ended.clear();
        while (!running.isEmpty() && running.element().endNs <= endNs + SKEW_NS) {
            ended.add(running.remove());
        }
        blocker = null;
        for (Work each : ended) {
            boolean unasked = each.endNs - startNs > LONG_NS
                    && each.endNs <= endNs
                    && endNs - each.endNs < LONG_NS
                    && (blocker == null || each.endNs > blocker.endNs + SKEW_NS);
            if (each.endNs > startNs && (unasked || isAwaited(each))) {
                blocker = each;
            }
        }
        for (Work each : ended) {
            if (each.endNs > startNs) {
                running.add(each);
            }
        }
        for (Work each : work) {
            if (each.holdsHostAsPageable() && (blocker == null || each.endNs > blocker.endNs)) {
                blocker = each;
            }
        }
    }

    private boolean isAwaited(Work each) {
        if (each.seq == seq && each.site >= 0) {
            return queue == NULL;
        }
        for (Await await : waits) {
            if (kind != Kind.TEST
                    && await.waiter() == NULL
                    && each.queue != NULL
                    && (await.awaited() == NULL || await.awaited() == each.queue)) {
                return true;
            }
        }
        return false;
    }

    boolean hostWaits() {
        return waits.stream().anyMatch(await -> await.waiter() == NULL);
    }

    boolean isBlockedByOwnWork() {
        return blocker != null && blocker.seq == seq && blocker.site >= 0;
    }

    long blockedNs() {
        return blocker == null ? 0 : Math.max(0, Math.min(blocker.endNs, endNs) - startNs);
    }

    @Override
    public void close() throws IOException {
        try (events;
                waitRows;
                transferRows;
                workRows) {
            // Closes all four, even if one fails.
        }
    }
}
