package acct.analyzers.timing;

import static acct.formats.parquet.Column.NULL;

import acct.analyzers.ReplayTask;
import acct.analyzers.Run;
import acct.analyzers.ordering.Ordering;
import acct.analyzers.ordering.Queue;
import acct.analyzers.ordering.Timeline;
import acct.analyzers.replay.Event;
import acct.analyzers.replay.Listener;
import acct.analyzers.replay.Replay;
import acct.analyzers.replay.TimedWork;
import acct.analyzers.replay.Wait;
import java.io.IOException;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Measures one process's {@link ProcessTimes}. */
final class Profiler implements Listener {
    private static final long SCALAR_BYTES = 16;

    private final ProcessTimes profile;

    private final Run run;
    private final Set<Long> devices = new HashSet<>();
    private final Set<Long> threads = new HashSet<>();

    private final Replay replay;
    private final TimedEvent timed = new TimedEvent();
    private final CriticalPath path = new CriticalPath(this::add);
    private final Map<Timeline, Long> lastCopies = new HashMap<>();
    private @Nullable DirectiveTimes last;

    /** The queues that had work when the event's waits came, and whether a copy was among it. */
    private final Map<Long, Boolean> awaited = new TreeMap<>();

    record Task() implements ReplayTask<ProcessTimes> {
        @Override
        public Supplier<ProcessTimes> listen(Run run, Replay replay) {
            Profiler profiler = new Profiler(run, replay);
            return replay.hasDeviceTimes() ? replay.listen(profiler)::finish : () -> profiler.profile;
        }
    }

    private Profiler(Run run, Replay replay) {
        this.run = run;
        this.replay = replay;
        this.profile = new ProcessTimes(replay.process);
    }

    @Override
    public void beforeWaits(Event event) {
        Ordering ordering = replay.ordering.certain;
        for (Wait wait : event.waits) {
            if (!wait.isCertain() || !wait.byHost) {
                continue;
            }
            for (Queue queue : wait.awaited == NULL
                    ? event.device.busy()
                    : List.of(replay.ordering.queue(event.device, wait.awaited))) {
                if (awaited.size() <= ProcessTimes.MOST_QUEUES && ordering.anyPending(queue, any -> true)) {
                    awaited.put(
                            queue.number,
                            ordering.anyPending(
                                    queue, each -> lastCopies.getOrDefault(each, Timeline.NEVER) > each.passed()));
                }
            }
        }
    }

    @Override
    public void on(Event event) throws IOException {
        timed.moveTo(event);
        DirectiveTimes directive = profile.directives.computeIfAbsent(
                run.firstSiteAtPlaceOf(event.site), site -> new DirectiveTimes(site, timed));
        if (last != null) {
            last.followedBy(directive.site);
        }
        last = directive;
        if (event.queue != null && timed.copies) {
            lastCopies.put(event.queue, event.seq);
        }
        addWaits(directive, timed);
        addWork(directive, timed);
        path.take(timed);
    }

    private ProcessTimes finish() {
        path.finish();
        profile.hasDeviceTimes = true;
        profile.hasOneThreadAndDevice = threads.size() == 1 && devices.size() == 1;
        return profile;
    }

    private void add(CriticalPath.Step step) {
        long ns = step.endNs() - step.startNs();
        profile.criticalNs[step.part().ordinal()] += ns;
        DirectiveTimes directive = profile.directives.get(run.firstSiteAtPlaceOf(step.site()));
        if (directive != null) {
            directive.criticalNs[step.part().ordinal()] += ns;
        }
    }

    private void addWaits(DirectiveTimes directive, TimedEvent event) {
        directive.steady &= directive.queue == event.queue && directive.waits.equals(event.waits);
        awaited.forEach((queue, copying) -> {
            if (directive.busyQueues.size() <= ProcessTimes.MOST_QUEUES) {
                directive.busyQueues.add(queue);
                if (copying) {
                    directive.copyingQueues.add(queue);
                }
            }
        });
        awaited.clear();
        TimedWork blocker = event.blocker;
        if (blocker != null && event.hostWaits() && !event.isBlockedByOwnWork()) {
            directive.blockedNs += event.blockedNs();
            long queue = directive.busyQueues.size() <= ProcessTimes.MOST_QUEUES ? blocker.queue : NULL;
            directive.blockers.merge(
                    new DirectiveTimes.Blocker(run.firstSiteAtPlaceOf(blocker.site), queue, blocker.isKernel()),
                    event.blockedNs(),
                    Long::sum);
        }
    }

    private void addWork(DirectiveTimes directive, TimedEvent event) {
        directive.count++;
        directive.copies |= event.copies;
        profile.hasForeignWork |= !event.foreign.isEmpty();
        threads.add(event.thread);
        profile.highestQueue = Math.max(profile.highestQueue, event.queue);
        for (TimedWork work : event.work) {
            devices.add(event.device);
            directive.kernels += work.isKernel() ? 1 : 0;
            directive.kernelNs += work.isKernel() ? work.durationNs() : 0;
            directive.copyNs += work.isKernel() ? 0 : work.durationNs();
            directive.pageable |= work.holdsHostAsPageable() && work.bytes > SCALAR_BYTES;
            if (event.queue != NULL && work.holdsHostAsPageable()) {
                directive.pageableNs += work.callEndNs - work.callStartNs;
                directive.pageableBytes += work.bytes;
            }
        }
    }
}
