package acct.analyzers.profile;

import static acct.formats.parquet.Column.NULL;

import acct.analyzers.Run;
import acct.analyzers.memory.Operation;
import acct.analyzers.replay.Event;
import acct.analyzers.replay.EventTimes;
import acct.analyzers.replay.Replay;
import acct.analyzers.replay.TimedWork;
import acct.analyzers.replay.Wait;
import acct.analyzers.timing.CriticalPath;
import acct.formats.dataset.ProcessRow;
import com.carrotsearch.hppc.LongObjectHashMap;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** Streams one process as spans on tracks, arrows for waits, and the level of device memory. */
public final class SpanStream {
    /** A wait for all of thousands of queues would hide the picture. */
    public static final int MOST_ARROWS_OF_A_WAIT = 64;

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
    private final LongObjectHashMap<DeviceTracks> devices = new LongObjectHashMap<>();

    private static final class DeviceTracks {
        final long number;
        final LongObjectHashMap<Track> tracks = new LongObjectHashMap<>();

        /** The last span of each queue that the host has not waited for. */
        final Map<Track, Span> pending = new LinkedHashMap<>();

        long bytes;
        boolean levelIsShown;

        DeviceTracks(long number) {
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

    private SpanStream(Run run, ProcessRow process, Window window, Sink sink) {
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
        SpanStream stream = new SpanStream(run, process, window, sink);
        boolean measured;
        try (Replay replay = new Replay(run.dataset(), process)) {
            measured = replay.hasDeviceTimes();
            while (replay.next()) {
                stream.play(replay.event, measured);
            }
            stream.playForeign(replay.event);
        }
        Ranges.play(run.dataset(), process, stream.offsetNs, stream::show);
        if (measured) {
            stream.playCriticalPath(run);
        }
    }

    private void playCriticalPath(Run run) throws IOException {
        try (Replay replay = new Replay(run.dataset(), process)) {
            CriticalPath path = CriticalPath.listen(replay, this::show);
            replay.play();
            path.finish();
        }
    }

    private void show(CriticalPath.Step step) {
        Span.Work work = switch (step.part()) {
            case HOST_CODE -> Span.Work.HOST_CODE;
            case RUNTIME -> Span.Work.OTHER;
            case KERNEL -> Span.Work.KERNEL;
            case COPY -> Span.Work.COPY;
        };
        Track track = new Track(Track.Type.CRITICAL_PATH, 0, 0);
        try {
            show(new Span(
                    track,
                    step.seq(),
                    step.site(),
                    work,
                    offsetNs + step.startNs(),
                    offsetNs + step.endNs(),
                    0,
                    true,
                    null));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private void play(Event event, boolean measured) throws IOException {
        playForeign(event);
        long number = Math.max(0, event.device.number);
        DeviceTracks device = devices.get(number);
        if (device == null) {
            device = new DeviceTracks(number);
            devices.put(device.number, device);
        }
        Span call = call(event);
        show(call);
        for (int i = 0; i < event.waits.size(); i++) {
            await(call, device, event.waits.get(i));
        }
        for (int i = 0; i < event.work.size(); i++) {
            TimedWork work = event.work.get(i);
            if (work.queue == NULL) {
                show(span(work, device.track(NULL)));
            } else {
                enqueue(device, span(work, device.track(work.queue)));
            }
        }
        if (!measured && event.isWork() && event.queue != null) {
            enqueue(
                    device,
                    new Span(
                            device.track(event.queueNumber),
                            call.seq(),
                            call.site(),
                            call.work(),
                            call.startNs(),
                            call.endNs(),
                            call.bytes(),
                            false,
                            null));
        }
        for (int i = 0; i < event.maps.size(); i++) {
            changeMemory(device, call.startNs(), event.maps.get(i).bytes);
        }
        for (int i = 0; i < event.unmaps.size(); i++) {
            changeMemory(device, call.endNs(), -Math.max(0, event.unmaps.get(i).bytes));
        }
        if (!device.levelIsShown && device.bytes > 0) {
            changeMemory(device, call.endNs(), 0);
        }
    }

    private void playForeign(Event event) throws IOException {
        for (int i = 0; i < event.foreignWork.size(); i++) {
            TimedWork work = event.foreignWork.get(i);
            show(span(work, new Track(Track.Type.STREAM, work.device, work.stream)));
        }
    }

    private Span span(TimedWork work, Track track) {
        Span.Work kind = switch (work.kind) {
            case KERNEL -> Span.Work.KERNEL;
            case UPLOAD -> Span.Work.UPLOAD;
            case DOWNLOAD -> Span.Work.DOWNLOAD;
            case COPY, FILL -> Span.Work.COPY;
        };
        return new Span(
                track,
                work.seq,
                work.site,
                kind,
                offsetNs + work.startNs,
                offsetNs + work.endNs,
                work.bytes,
                true,
                work.name);
    }

    private Span call(Event event) throws IOException {
        EventTimes time = event.time();
        long number = Math.max(0, time.thread);
        Track thread = threads.get(number);
        if (thread == null) {
            thread = new Track(Track.Type.THREAD, 0, number);
            threads.put(number, thread);
        }
        long up = event.bytes(Operation.UPLOAD);
        long down = event.bytes(Operation.DOWNLOAD);
        Span.Work work = switch (event.kind) {
            case COMPUTE -> Span.Work.KERNEL;
            case WAIT, TEST -> Span.Work.WAIT;
            default -> up + down == 0 ? Span.Work.OTHER : up >= down ? Span.Work.UPLOAD : Span.Work.DOWNLOAD;
        };
        long startNs = offsetNs + (time.startNs == NULL ? 0 : time.startNs);
        return new Span(
                thread,
                event.seq,
                event.site,
                work,
                startNs,
                startNs + Math.max(0, time.durationNs),
                up + down,
                true,
                null);
    }

    private void await(Span call, DeviceTracks device, Wait wait) throws IOException {
        if (wait.isUnseen()) {
            return;
        }
        boolean byHost = wait.byHost;
        Track waiter = byHost ? call.track() : device.track(wait.waitingQueue);
        List<Span> awaited = awaited(device, wait.awaited, waiter);
        boolean certain = wait.isCertain();
        Span target = call;
        if (byHost && certain && wait.awaited == NULL) {
            device.pending.clear();
        } else if (byHost && certain) {
            device.pending.remove(device.track(wait.awaited));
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

    private static List<Span> awaited(DeviceTracks device, long queue, Track waiter) {
        if (queue == NULL) {
            return device.pending.values().stream()
                    .filter(span -> !span.track().equals(waiter))
                    .limit(MOST_ARROWS_OF_A_WAIT)
                    .toList();
        }
        Span last = device.pending.get(device.track(queue));
        return last == null || last.track().equals(waiter) ? List.of() : List.of(last);
    }

    private void enqueue(DeviceTracks device, Span span) throws IOException {
        device.pending.put(span.track(), span);
        show(span);
    }

    private void changeMemory(DeviceTracks device, long atNs, long bytes) throws IOException {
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
