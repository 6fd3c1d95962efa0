package acct.formats.device;

import static acct.formats.parquet.Column.NULL;

import acct.formats.convert.NoteContext;
import acct.formats.convert.RowWriter;
import acct.formats.dataset.HealthRow;
import acct.formats.dataset.Tables;
import acct.formats.raw.Fields;
import acct.formats.raw.MalformedException;
import com.carrotsearch.hppc.LongLongHashMap;
import com.carrotsearch.hppc.LongObjectHashMap;
import java.io.Closeable;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Joins each launch with the times that the device reports for it later, and writes them in the order of launch. */
final class Launches implements Closeable {
    /** A launch is written once this many have followed it. The collector's buffers hold a few thousand. */
    private static final int WINDOW = 1 << 17;

    // CUPTI's kinds of copy and of memory.
    private static final int TO_DEVICE = 1;
    private static final int TO_HOST = 2;
    private static final int TO_ARRAY = 3;
    private static final int FROM_ARRAY = 4;
    private static final int PAGEABLE = 1;

    private final NoteContext context;
    private final RowWriter rows;
    private final Deque<Launch> inOrder = new ArrayDeque<>();
    private final LongObjectHashMap<Launch> byCorrelation = new LongObjectHashMap<>();
    private final LongObjectHashMap<String> names = new LongObjectHashMap<>();
    private final LongLongHashMap multiprocessors = new LongLongHashMap();
    private long untimed;
    private long firstUntimedNs;

    private static final class Launch {
        final long correlation;
        long seq;
        long site;
        long queue;
        long callStartNs = NULL;
        long callDurationNs;

        /** A graph has many. */
        final List<Work> work = new ArrayList<>(1);

        Launch(long correlation) {
            this.correlation = correlation;
        }
    }

    private static final class Work {
        DeviceWorkRow.Kind kind;
        final long startNs;
        final long durationNs;
        final long device;
        final long stream;

        /** Blocks for a kernel, else bytes. */
        final long size;

        long pageable = NULL;

        @Nullable
        String name;

        Work(DeviceWorkRow.Kind kind, Fields fields) throws MalformedException {
            this.kind = kind;
            startNs = fields.number();
            durationNs = fields.number();
            device = fields.number();
            stream = fields.number();
            size = fields.number();
        }
    }

    Launches(NoteContext context) throws IOException {
        this.context = context;
        this.rows = new RowWriter(context.dataset(), Tables.DEVICE_WORK, context.process());
    }

    void deviceSize(Fields fields) throws MalformedException {
        multiprocessors.put(fields.number(), fields.number());
    }

    void kernelName(Fields fields, int thread) throws MalformedException {
        names.put(nameKey(fields, thread), fields.optionalString());
    }

    private static long nameKey(Fields fields, int thread) throws MalformedException {
        return (long) thread << 32 | fields.below(Integer.MAX_VALUE);
    }

    void launch(Fields fields, boolean inEvent) throws IOException, MalformedException {
        Launch launch = correlated(fields.number());
        launch.callStartNs = fields.number();
        launch.callDurationNs = fields.number();
        launch.seq = context.seq();
        launch.site = inEvent && context.site() >= 0 ? context.site() : NULL;
        launch.queue = inEvent ? context.queue() : NULL;
        inOrder.add(launch);
        if (inOrder.size() > WINDOW) {
            write(inOrder.remove());
        }
    }

    /** Another thread can write a launch's times before the launching one has returned. */
    private Launch correlated(long correlation) {
        Launch launch = byCorrelation.get(correlation);
        if (launch == null) {
            launch = new Launch(correlation);
            if (byCorrelation.size() < 2 * WINDOW) {
                byCorrelation.put(correlation, launch);
            }
        }
        return launch;
    }

    private Work add(DeviceWorkRow.Kind kind, Fields fields) throws MalformedException {
        Launch launch = correlated(fields.number());
        Work work = new Work(kind, fields);
        launch.work.add(work);
        return work;
    }

    void kernel(Fields fields, int thread) throws MalformedException {
        add(DeviceWorkRow.Kind.KERNEL, fields).name = names.get(nameKey(fields, thread));
    }

    void fill(Fields fields) throws MalformedException {
        add(DeviceWorkRow.Kind.FILL, fields);
    }

    void copy(Fields fields) throws MalformedException {
        Work work = add(DeviceWorkRow.Kind.COPY, fields);
        long direction = fields.number();
        long source = fields.number();
        long target = fields.number();
        if (direction == TO_DEVICE || direction == TO_ARRAY) {
            work.kind = DeviceWorkRow.Kind.UPLOAD;
            work.pageable = source == PAGEABLE ? 1 : 0;
        } else if (direction == TO_HOST || direction == FROM_ARRAY) {
            work.kind = DeviceWorkRow.Kind.DOWNLOAD;
            work.pageable = target == PAGEABLE ? 1 : 0;
        }
    }

    private void write(Launch launch) throws IOException {
        byCorrelation.remove(launch.correlation);
        if (launch.work.isEmpty() && untimed++ == 0) {
            firstUntimedNs = launch.callStartNs;
        }
        for (Work work : launch.work) {
            boolean kernel = work.kind == DeviceWorkRow.Kind.KERNEL;
            rows.number(context.process())
                    .number(launch.seq)
                    .number(launch.site)
                    .constant(work.kind);
            rows.number(work.startNs).number(work.durationNs).number(work.device);
            rows.number(launch.queue)
                    .number(work.stream)
                    .number(launch.callStartNs)
                    .number(launch.callDurationNs);
            rows.number(kernel ? NULL : work.size).number(work.pageable).text(work.name);
            rows.number(kernel ? work.size : NULL);
            rows.number(kernel ? multiprocessors.getOrDefault(work.device, NULL) : NULL)
                    .end();
        }
    }

    @Override
    public void close() throws IOException {
        try (rows) {
            while (!inOrder.isEmpty()) {
                write(inOrder.remove());
            }
        }
        if (untimed > 0) {
            context.report(
                    HealthRow.Problem.NO_DEVICE_TIMES,
                    firstUntimedNs,
                    "the device reported no time for " + untimed + (untimed == 1 ? " launch" : " launches")
                            + ", as after a fault or a kill, or when launches are captured into a graph");
        }
    }
}
