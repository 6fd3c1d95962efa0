package acct.analyzers.timing;

import static acct.formats.parquet.Column.NULL;

import acct.analyzers.ProcessTask;
import acct.analyzers.Run;
import acct.formats.dataset.Kind;
import acct.formats.dataset.ProcessRow;
import java.io.IOException;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Measures one process's {@link Profile}. */
final class Profiler {
    private static final long SCALAR_BYTES = 16;

    private final Profile profile;

    private final Run run;
    private final Set<Long> devices = new HashSet<>();
    private final Set<Long> threads = new HashSet<>();

    /** The queues that the host has not waited for since their last work, and whether a copy is among it. */
    private final Map<Long, Boolean> unwaited = new HashMap<>();

    record Task() implements ProcessTask<Profile> {
        @Override
        public Profile run(Run run, ProcessRow process) throws IOException {
            return Timeline.exists(run, process.process()) ? new Profiler(run, process).profile : new Profile(process);
        }
    }

    private Profiler(Run run, ProcessRow process) throws IOException {
        this.run = run;
        this.profile = new Profile(process);
        CriticalPath path = new CriticalPath(this::add);
        try (Timeline event = new Timeline(run, process.process())) {
            DirectiveTimes last = null;
            while (event.next()) {
                DirectiveTimes directive = profile.directives.computeIfAbsent(
                        run.firstSiteAtPlaceOf(event.site), site -> new DirectiveTimes(site, event));
                if (last != null) {
                    last.followedBy(directive.site);
                }
                last = directive;
                addWaits(directive, event);
                addWork(directive, event);
                path.take(event);
            }
        }
        path.finish();
        profile.hasDeviceTimes = true;
        profile.hasOneThreadAndDevice = threads.size() == 1 && devices.size() == 1;
    }

    private void add(CriticalPath.Step step) {
        long ns = step.endNs() - step.startNs();
        profile.criticalNs[step.part().ordinal()] += ns;
        DirectiveTimes directive = profile.directives.get(run.firstSiteAtPlaceOf(step.site()));
        if (directive != null) {
            directive.criticalNs[step.part().ordinal()] += ns;
        }
    }

    private void addWaits(DirectiveTimes directive, Timeline event) {
        directive.steady &= directive.queue == event.queue && directive.waits.equals(event.waits);
        for (Timeline.Await await : event.waits) {
            for (long queue : await.awaited() == NULL ? List.copyOf(unwaited.keySet()) : List.of(await.awaited())) {
                Boolean copying = await.waiter() == NULL ? unwaited.remove(queue) : unwaited.get(queue);
                if (copying != null && await.waiter() != NULL) {
                    unwaited.merge(await.waiter(), copying, Boolean::logicalOr);
                } else if (copying != null && directive.busyQueues.size() <= Profile.MOST_QUEUES) {
                    directive.busyQueues.add(queue);
                    if (copying) {
                        directive.copyingQueues.add(queue);
                    }
                }
            }
        }
        Work blocker = event.blocker;
        if (blocker != null && event.hostWaits() && !event.isBlockedByOwnWork()) {
            directive.blockedNs += event.blockedNs();
            long queue = directive.busyQueues.size() <= Profile.MOST_QUEUES ? blocker.queue : NULL;
            directive.blockers.merge(
                    new DirectiveTimes.Blocker(run.firstSiteAtPlaceOf(blocker.site), queue, blocker.isKernel()),
                    event.blockedNs(),
                    Long::sum);
        }
    }

    private void addWork(DirectiveTimes directive, Timeline event) {
        directive.count++;
        directive.copies |= event.copies;
        profile.hasForeignWork |= !event.foreign.isEmpty();
        threads.add(event.thread);
        if (event.queue != NULL && event.kind != Kind.WAIT && event.kind != Kind.TEST) {
            unwaited.merge(event.queue, event.copies, Boolean::logicalOr);
        }
        profile.highestQueue = Math.max(profile.highestQueue, event.queue);
        for (Work work : event.work) {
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
