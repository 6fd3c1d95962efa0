package acct.analyzers.errors;

import static acct.formats.parquet.Column.NULL;

import acct.analyzers.ordering.Ordering;
import acct.analyzers.ordering.Ordering.Point;
import acct.analyzers.ordering.Queue;
import acct.analyzers.ordering.Timeline;
import acct.analyzers.replay.CudaCall;
import acct.analyzers.replay.Edit;
import acct.analyzers.replay.Event;
import acct.analyzers.replay.EventTimes;
import acct.analyzers.replay.Replay;
import acct.formats.dataset.EventRow;
import acct.formats.dataset.Kind;
import java.io.IOException;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The kernels of a process that were not known to have finished at some moment, the oldest launch first. */
final class PendingWork {
    private PendingWork() {}

    /** The last launch from one site on one queue, which is NULL for a synchronous kernel. */
    record Kernel(long seq, int site, long queue) {}

    private record Launcher(@Nullable Timeline timeline, Object place) {}

    private record Stream(long context, long handle) {}

    /** A wait that had not returned by then shows nothing. */
    private static final class Until implements Edit {
        private final long timeNs;
        private final long lastSeq;
        boolean began = true;
        boolean returned;

        Until(long timeNs, long lastSeq) {
            this.timeNs = timeNs;
            this.lastSeq = lastSeq;
        }

        @Override
        public long queue(Event event) throws IOException {
            EventTimes time = event.time();
            began = time.startNs <= timeNs;
            // A log has no times. Only its last event can still have been running.
            returned = time.startNs == NULL ? event.seq < lastSeq : time.durationNs != NULL && time.endNs() < timeNs;
            return event.queueNumber;
        }

        @Override
        public long @Nullable [] awaitedInstead(long recorded) {
            return returned ? null : new long[0];
        }
    }

    static List<Kernel> kernelsAt(Trace trace, long timeNs) throws IOException {
        Until until = new Until(timeNs, trace.process.events() - 1);
        Map<Launcher, Kernel> launches = new HashMap<>();
        try (Replay replay = new Replay(trace.run.dataset(), trace.process, until)) {
            for (Event event = replay.event; replay.next() && until.began; ) {
                Queue queue = event.queue;
                // The host runs a kernel at once, whatever its queue.
                boolean outlivesCall = queue != null && !EventRow.HOST.equals(event.device.type);
                if (event.kind == Kind.COMPUTE && (outlivesCall || !until.returned)) {
                    launches.put(new Launcher(queue, event.site), new Kernel(event.seq, event.site, event.queueNumber));
                }
            }
        }
        launches.entrySet().removeIf(launch -> hasFinished(launch.getKey(), launch.getValue().seq));
        return launches.values().stream()
                .sorted(Comparator.comparingLong(Kernel::seq))
                .toList();
    }

    /** The same for the program's own CUDA launches. A stream's ticks are the times of its launches. */
    static List<CudaCall> launchesAt(Trace trace, long timeNs) throws IOException {
        Ordering ordering = new Ordering();
        Map<Stream, Timeline> streams = new HashMap<>();
        Map<Long, Point> events = new HashMap<>();
        Map<Launcher, CudaCall> launches = new HashMap<>();
        trace.forEachCudaCall(call -> {
            if (call.endNs() == NULL || call.endNs() > timeNs) {
                return;
            }
            Timeline stream = streams.computeIfAbsent(new Stream(call.context(), call.stream()), any -> new Timeline());
            switch (call.action()) {
                case LAUNCH -> {
                    stream.advance(Math.max(stream.last(), call.startNs()));
                    launches.put(new Launcher(stream, Link.placeOf(call).key() + call.kernel()), call);
                }
                case RECORD_EVENT -> events.put(call.handle(), Point.of(stream, call.startNs()));
                case SYNC_EVENT -> ordering.follow(null, events.getOrDefault(call.handle(), Point.of(new Timeline())));
                case SYNC_STREAM -> ordering.follow(null, Point.of(stream, call.startNs()));
                case SYNC_CONTEXT, RESET ->
                    streams.forEach((key, each) -> {
                        if (key.context == call.context()) {
                            ordering.follow(null, Point.of(each, call.startNs()));
                        }
                    });
                case ALLOCATE, FREE -> {}
            }
        });
        launches.entrySet()
                .removeIf(
                        launch -> hasFinished(launch.getKey(), launch.getValue().startNs()));
        return launches.values().stream()
                .sorted(Comparator.comparingLong(CudaCall::startNs))
                .toList();
    }

    private static boolean hasFinished(Launcher launcher, long tick) {
        return launcher.timeline != null && launcher.timeline.precedes(tick, null);
    }
}
