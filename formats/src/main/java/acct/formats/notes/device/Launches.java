package acct.formats.notes.device;

import static acct.formats.parquet.Column.NULL;

import acct.formats.dataset.DeviceWorkRow;
import acct.formats.dataset.HealthRow;
import acct.formats.model.DeviceTables;
import acct.formats.model.DeviceWork;
import acct.formats.notes.NoteContext;
import acct.formats.raw.Fields;
import acct.formats.raw.MalformedException;
import com.carrotsearch.hppc.LongLongHashMap;
import com.carrotsearch.hppc.LongObjectHashMap;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;

/** Joins each launch with the times that the device reports for it later, and writes them in the order of launch. */
final class Launches {
    /** A launch is written once this many have followed it. The collector's buffers hold a few thousand. */
    private static final int WINDOW = 1 << 17;

    // CUPTI's kinds of copy and of memory.
    private static final int TO_DEVICE = 1;
    private static final int TO_HOST = 2;
    private static final int TO_ARRAY = 3;
    private static final int FROM_ARRAY = 4;
    private static final int PAGEABLE = 1;

    private final NoteContext context;
    private final DeviceTables tables;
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
        final List<DeviceWork> work = new ArrayList<>(1);

        Launch(long correlation) {
            this.correlation = correlation;
        }
    }

    Launches(NoteContext context, DeviceTables tables) {
        this.context = context;
        this.tables = tables;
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

    private DeviceWork add(DeviceWorkRow.Kind kind, Fields fields) throws MalformedException {
        Launch launch = correlated(fields.number());
        DeviceWork work = new DeviceWork(kind);
        work.startNs = fields.number();
        work.endNs = work.startNs + fields.number();
        work.device = fields.number();
        work.stream = fields.number();
        if (kind == DeviceWorkRow.Kind.KERNEL) {
            work.blocks = fields.number();
        } else {
            work.bytes = fields.number();
        }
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
        DeviceWork work = add(DeviceWorkRow.Kind.COPY, fields);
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
        for (DeviceWork work : launch.work) {
            work.callStartNs = launch.callStartNs;
            work.callEndNs = launch.callStartNs + launch.callDurationNs;
            work.multiprocessors = work.blocks == NULL ? NULL : multiprocessors.getOrDefault(work.device, NULL);
            tables.work(work, launch.seq, launch.site, launch.queue);
        }
    }

    void finish() throws IOException {
        while (!inOrder.isEmpty()) {
            write(inOrder.remove());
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
