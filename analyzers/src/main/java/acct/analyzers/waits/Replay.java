package acct.analyzers.waits;

import static acct.formats.parquet.Column.NULL;

import acct.analyzers.Run;
import acct.formats.dataset.EventRow;
import acct.formats.dataset.HealthRow;
import acct.formats.dataset.Kind;
import acct.formats.dataset.ProcessRow;
import acct.formats.dataset.Rows;
import acct.formats.dataset.Tables;
import acct.formats.dataset.footprints.Touch;
import acct.formats.dataset.footprints.Touches;
import java.io.IOException;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Plays one process's events through the ordering rules. */
final class Replay {
    private static final int KIND = 0;
    private static final int SITE = 1;
    private static final int QUEUE = 2;
    private static final int DEVICE = 3;
    private static final int DEVICE_TYPE = 4;
    private static final int USES_SEQ = 5;
    private static final int START_NS = 6;

    final ProcessRow process;
    final Ordering ordering = new Ordering();
    final Races races;
    final Memory memory;
    final WaitSites waitSites;
    final TouchReplay touchReplay;

    /** The sites of asynchronous kernels whose data is out of sight. */
    final BitSet blindKernels = new BitSet();

    private final Trial.Edit edit;
    private final Access access = new Access();
    private DeviceQueues device = ordering.device(null, NULL);
    private long deviceType = NULL;
    private boolean besideDevice;
    private List<Touch> inside = List.of();

    /** The first loss of events, after which a wait may be missing. */
    private @Nullable HealthRow loss;

    Replay(Run run, ProcessRow process, AccessSites sites, boolean unified, Trial.Edit edit) throws IOException {
        this.edit = edit;
        this.process = process;
        int number = process.process();
        races = new Races(run, number, ordering, sites);
        memory = new Memory(races, unified);
        touchReplay = new TouchReplay(memory, sites, number);
        for (HealthRow row : run.health(number)) {
            if (row.problem() == HealthRow.Problem.HIDDEN_WAITS) {
                races.doubt = row.message();
            } else if (row.problem().losesEvents() && (loss == null || from(row) < from(loss))) {
                loss = row;
            }
        }
        List<String> columns = new ArrayList<>(List.of("kind", "site", "queue", "device", "device_type", "uses_seq"));
        if (loss != null) {
            columns.add("start_ns");
        }
        try (Rows events = run.dataset().rows(Tables.EVENTS, number, columns.toArray(new String[0]));
                WaitReplay waits = new WaitReplay(run.dataset(), number, ordering, edit);
                DataReplay data = new DataReplay(run, number, memory, touchReplay);
                Touches touches = Touches.open(run.dataset(), number)) {
            waitSites = waits.sites;
            long tick = 0;
            for (; events.next(); tick++) {
                playHost(tick, touches);
                play(tick, events, waits, data);
            }
            playHost(tick, touches);
            waits.before(Long.MAX_VALUE, device, null); // Those after the last event.
            for (DeviceQueues each : ordering.devices()) {
                waits.applyUnseen(each, null);
            }
        }
    }

    private static long from(HealthRow row) {
        return Objects.requireNonNullElse(row.fromNs(), 0L);
    }

    /** What the host did before the event. */
    private void playHost(long tick, @Nullable Touches touches) throws IOException {
        if (touches != null) {
            touches.moveTo(tick);
            touchReplay.host(touches.before(), tick, device);
            inside = touches.inside();
        }
    }

    private void play(long tick, Rows event, WaitReplay waits, DataReplay data) throws IOException {
        if (event.get(DEVICE) != device.number || event.get(DEVICE_TYPE) != deviceType) {
            deviceType = event.get(DEVICE_TYPE);
            device = ordering.device(event.text(DEVICE_TYPE), event.get(DEVICE));
            besideDevice = !process.modelled() && EventRow.HOST.equals(device.type);
        }
        if (loss != null && event.get(START_NS) >= from(loss)) {
            races.doubt = loss.message();
        }
        long number = edit.queue((int) event.get(SITE), event.get(QUEUE));
        Queue queue = number == NULL || besideDevice ? null : ordering.queue(device, number);
        waits.before(tick, device, queue);
        Kind kind = event.constant(KIND, Kind.class);
        if (besideDevice) {
            data.skip(tick);
        } else if (kind != Kind.WAIT && kind != Kind.TEST) {
            work(tick, kind, queue, event, data);
        }
    }

    private void work(long tick, Kind kind, @Nullable Queue queue, Rows event, DataReplay data) throws IOException {
        int site = (int) event.get(SITE);
        boolean kernel = kind == Kind.COMPUTE;
        boolean usesData = event.get(USES_SEQ) != NULL;
        access.site = site;
        access.tick = tick;
        access.kind = kind;
        access.device = device;
        access.queue = queue;
        SiteUses uses = data.usesAt(site);
        if (queue != null && kernel) {
            if (queue.kernelSite != site && !queue.equals(uses.queue)) {
                races.noteKernel(site, queue);
                uses.queue = queue;
            }
            queue.kernelSite = site;
            queue.activity.kernels++;
            if (!usesData && !TouchReplay.isFollowed(inside)) {
                blindKernels.set(site);
            }
        }
        boolean downloads = data.replay(access, uses, usesData, inside);
        if (queue != null) {
            ordering.enqueue(queue, tick);
            queue.lastSite = site;
            if (kernel || downloads) {
                queue.lastResult = tick;
                queue.lastResultSite = site;
            }
        }
    }
}
