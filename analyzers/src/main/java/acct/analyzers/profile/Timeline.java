package acct.analyzers.profile;

import static acct.formats.parquet.Column.NULL;

import acct.analyzers.Run;
import acct.formats.dataset.Dataset;
import acct.formats.dataset.Kind;
import acct.formats.dataset.MappingRow;
import acct.formats.dataset.ProcessRow;
import acct.formats.dataset.Rows;
import acct.formats.dataset.Tables;
import acct.formats.dataset.WaitRow;
import com.carrotsearch.hppc.LongObjectHashMap;
import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Streams one process as spans on tracks, arrows for waits, and the level of device memory. */
public final class Timeline {
    /** A wait for all of thousands of queues would hide the picture. */
    public static final int MOST_ARROWS_OF_A_WAIT = 64;

    private static final int AWAITED = 1;
    private static final int WAITING_QUEUE = 2;
    private static final int WAITER = 3;
    private static final int EVIDENCE = 4;
    private static final int ACTION = 1;
    private static final int BYTES = 2;

    public interface Sink {
        void span(Span span) throws IOException;

        /** The last span of one track is awaited by the last span of another. */
        default void arrow(Span from, Span to, boolean certain) throws IOException {}

        default void memory(long device, long atNs, long bytes) throws IOException {}
    }

    private final ProcessRow process;
    private final long offsetNs;
    private final Window window;
    private final Sink sink;
    private final LongObjectHashMap<Track> threads = new LongObjectHashMap<>();
    private final LongObjectHashMap<Device> devices = new LongObjectHashMap<>();

    private static final class Device {
        final long number;
        final LongObjectHashMap<Track> tracks = new LongObjectHashMap<>();

        /** The last span of each queue that the host has not waited for. */
        final Map<Track, Span> pending = new LinkedHashMap<>();

        long bytes;
        boolean levelIsShown;

        Device(long number) {
            this.number = number;
        }

        Track track(long queue) {
            Track track = tracks.get(queue);
            if (track == null) {
                track = queue == NULL
                        ? new Track(Track.Type.SYNCHRONOUS, number, 0)
                        : new Track(Track.Type.QUEUE, number, queue);
                tracks.put(queue, track);
            }
            return track;
        }
    }

    private Timeline(Run run, ProcessRow process, Window window, Sink sink) {
        this.process = process;
        this.offsetNs = offsetNs(run, process);
        this.window = window;
        this.sink = sink;
    }

    /** How long after the run's first process this one began, by the clocks of their machines. */
    public static long offsetNs(Run run, ProcessRow process) {
        Long start = process.startEpochNs();
        if (start == null) {
            return 0;
        }
        return start
                - run.processes().stream()
                        .mapToLong(each -> Objects.requireNonNullElse(each.startEpochNs(), start))
                        .min()
                        .orElse(start);
    }

    /** Gives the sink what overlaps the window, in the order of the events. */
    public static void play(Run run, ProcessRow process, Window window, Sink sink) throws IOException {
        Timeline timeline = new Timeline(run, process, window, sink);
        Dataset dataset = run.dataset();
        int number = process.process();
        try (EventCursor event = new EventCursor(dataset, number);
                WorkCursor work = new WorkCursor(dataset, number);
                Rows waits =
                        dataset.rows(Tables.WAITS, number, "seq", "awaited", "waiting_queue", "waiter", "evidence");
                Rows mappings = dataset.rows(Tables.MAPPINGS, number, "seq", "action", "bytes")) {
            timeline.playWork(work, -1, null);
            while (event.next()) {
                timeline.play(event, work, waits, mappings);
            }
        }
        Ranges.play(dataset, process, timeline.offsetNs, timeline::show);
        PathSpans.play(run, number, timeline.offsetNs, timeline::show);
    }

    private void play(EventCursor event, WorkCursor work, Rows waits, Rows mappings) throws IOException {
        Device device = devices.get(event.device());
        if (device == null) {
            device = new Device(event.device());
            devices.put(device.number, device);
        }
        Span call = call(event);
        show(call);
        while (waits.nextUpTo(event.seq())) {
            await(call, device, waits);
        }
        boolean works = event.kind() != Kind.WAIT && event.kind() != Kind.TEST;
        if (work.isMeasured()) {
            playWork(work, event.seq(), device);
        } else if (works && event.queue() != NULL && (process.modelled() || !event.isOnHost())) {
            enqueue(
                    device,
                    new Span(
                            device.track(event.queue()),
                            call.seq(),
                            call.site(),
                            call.work(),
                            call.startNs(),
                            call.endNs(),
                            call.bytes(),
                            false,
                            null));
        }
        while (mappings.nextUpTo(event.seq())) {
            long bytes = Math.max(0, mappings.get(BYTES));
            switch (mappings.constant(ACTION, MappingRow.Action.class)) {
                case MAP -> changeMemory(device, call.startNs(), bytes);
                case UNMAP -> changeMemory(device, call.endNs(), -bytes);
                case USE -> {}
            }
        }
        if (!device.levelIsShown && device.bytes > 0) {
            changeMemory(device, call.endNs(), 0);
        }
    }

    private void playWork(WorkCursor work, long seq, @Nullable Device device) throws IOException {
        while (work.nextUpTo(seq)) {
            if (device == null || work.site() == Span.NO_SITE) {
                show(work.span(work.stream(), offsetNs));
            } else if (work.queue() == NULL) {
                show(work.span(device.track(NULL), offsetNs));
            } else {
                enqueue(device, work.span(device.track(work.queue()), offsetNs));
            }
        }
    }

    private Span call(EventCursor event) {
        Track thread = threads.get(event.thread());
        if (thread == null) {
            thread = new Track(Track.Type.THREAD, 0, event.thread());
            threads.put(event.thread(), thread);
        }
        long bytes = event.uploadBytes() + event.downloadBytes();
        Span.Work copy = event.uploadBytes() >= event.downloadBytes() ? Span.Work.UPLOAD : Span.Work.DOWNLOAD;
        Span.Work work = switch (event.kind()) {
            case COMPUTE -> Span.Work.KERNEL;
            case WAIT, TEST -> Span.Work.WAIT;
            default -> bytes > 0 ? copy : Span.Work.OTHER;
        };
        return new Span(
                thread,
                event.seq(),
                event.site(),
                work,
                offsetNs + event.startNs(),
                offsetNs + event.endNs(),
                bytes,
                true,
                null);
    }

    private void await(Span call, Device device, Rows wait) throws IOException {
        WaitRow.Evidence evidence = wait.constant(EVIDENCE, WaitRow.Evidence.class);
        boolean byHost = wait.constant(WAITER, WaitRow.Waiter.class) == WaitRow.Waiter.HOST;
        if (evidence == WaitRow.Evidence.UNSEEN || (!byHost && wait.get(WAITING_QUEUE) == NULL)) {
            return;
        }
        Track waiter = byHost ? call.track() : device.track(wait.get(WAITING_QUEUE));
        List<Span> awaited = awaited(device, wait.get(AWAITED), waiter);
        boolean certain = evidence != WaitRow.Evidence.POSSIBLE;
        Span target = call;
        if (byHost && certain && wait.get(AWAITED) == NULL) {
            device.pending.clear();
        } else if (byHost && certain) {
            device.pending.remove(device.track(wait.get(AWAITED)));
        } else if (!byHost && !awaited.isEmpty()) {
            // The queue goes on when its own work and the awaited work are done.
            Span own = device.pending.get(waiter);
            long at = Math.max(call.startNs(), own == null ? 0 : own.endNs());
            for (Span each : awaited) {
                at = Math.max(at, each.endNs());
            }
            target = new Span(waiter, call.seq(), call.site(), Span.Work.WAIT, at, at, 0, false, null);
            enqueue(device, target);
        }
        for (Span each : awaited) {
            if (isShown(each) && isShown(target)) {
                sink.arrow(each, target, certain);
            }
        }
    }

    private static List<Span> awaited(Device device, long queue, Track waiter) {
        if (queue == NULL) {
            return device.pending.values().stream()
                    .filter(span -> !span.track().equals(waiter))
                    .limit(MOST_ARROWS_OF_A_WAIT)
                    .toList();
        }
        Span last = device.pending.get(device.track(queue));
        return last == null || last.track().equals(waiter) ? List.of() : List.of(last);
    }

    private void enqueue(Device device, Span span) throws IOException {
        device.pending.put(span.track(), span);
        show(span);
    }

    private void changeMemory(Device device, long atNs, long bytes) throws IOException {
        device.bytes += bytes;
        if (window.overlaps(atNs, atNs)) {
            device.levelIsShown = true;
            sink.memory(device.number, atNs, device.bytes);
        }
    }

    private boolean isShown(Span span) {
        return window.overlaps(span.startNs(), span.endNs());
    }

    private void show(Span span) throws IOException {
        if (isShown(span)) {
            sink.span(span);
        }
    }
}
