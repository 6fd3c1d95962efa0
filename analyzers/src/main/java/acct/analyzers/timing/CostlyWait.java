package acct.analyzers.timing;

import static acct.formats.parquet.Column.NULL;

import acct.analyzers.Check;
import acct.analyzers.Place;
import acct.analyzers.Run;
import acct.analyzers.Words;
import acct.analyzers.races.Trial;
import acct.analyzers.replay.Edit;
import acct.analyzers.replay.Event;
import acct.formats.dataset.EventRow;
import acct.formats.dataset.Kind;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The costly-wait check: a wait that could leave out the queue that blocks it. */
final class CostlyWait {
    private static final int MOST_TRIED = 3;
    private static final int MOST_ADDED_WAITS = 2;

    private final Advisor advisor;
    private final Run run;

    /** One wait covers only some queues, and the host waits for all before some other directives. */
    private static final class Narrower implements Edit {
        private final Run run;
        private final int site;
        private final Set<Long> kept;
        private final List<Integer> waitsBefore;
        private int current;

        static Trial.Change of(int site, Set<Long> kept, List<Integer> waitsBefore) {
            return run -> new Narrower(run, site, kept, waitsBefore);
        }

        private Narrower(Run run, int site, Set<Long> kept, List<Integer> waitsBefore) {
            this.run = run;
            this.site = site;
            this.kept = kept;
            this.waitsBefore = waitsBefore;
        }

        @Override
        public long queue(Event event) {
            current = run.firstSiteAtPlaceOf(event.site);
            return event.queueNumber;
        }

        @Override
        public boolean waitsFirst() {
            return waitsBefore.contains(current);
        }

        @Override
        public long @Nullable [] awaitedInstead(long recorded) {
            return current != site
                    ? null
                    : kept.stream()
                            .filter(queue -> recorded == NULL || queue == recorded)
                            .mapToLong(queue -> queue)
                            .toArray();
        }
    }

    CostlyWait(Advisor advisor) {
        this.advisor = advisor;
        this.run = advisor.run;
    }

    void check() throws IOException {
        for (DirectiveTimes wait : advisor.profile.largest(
                MOST_TRIED, each -> each.kind == Kind.WAIT && each.steady ? each.blockedNs : 0)) {
            long blocking = wait.mainBlocker().queue();
            Set<Long> others = new TreeSet<>(wait.busyQueues);
            boolean droppable = others.remove(blocking)
                    && !wait.copyingQueues.contains(blocking)
                    && wait.busyQueues.size() <= ProcessTimes.MOST_QUEUES;
            if (droppable
                    && advisor.matters(wait.blockedNs)
                    && !offer(wait, others)
                    && !others.equals(wait.copyingQueues)) {
                offer(wait, wait.copyingQueues);
            }
        }
    }

    /** Each race that the narrower wait lets in gets a wait of its own, as long as there is still a gain. */
    private boolean offer(DirectiveTimes wait, Set<Long> kept) throws IOException {
        // In a list, the default queue's number means all queues to GCC.
        if (kept.contains(EventRow.DEFAULT_QUEUE) || !keepsCopiesInAllProcesses(wait, kept)) {
            return false;
        }
        List<Integer> waitsBefore = new ArrayList<>();
        while (waitsBefore.size() <= MOST_ADDED_WAITS) {
            Trial.Change change = Narrower.of(wait.site, kept, waitsBefore);
            long gainNs = advisor.gainNs(Check.COSTLY_WAIT, change.in(run));
            Advisor.Harm harm = advisor.matters(gainNs) ? advisor.harm(Check.COSTLY_WAIT, change) : null;
            if (harm == null) {
                return false;
            } else if (harm.conflicts().isEmpty()) {
                report(wait, kept, waitsBefore, harm.endsUnwaited(), gainNs);
                return true;
            }
            waitsBefore.add(run.firstSiteAtPlaceOf(harm.conflicts().get(0).laterSite()));
        }
        return false;
    }

    /** The host's own use of copied memory is out of the ordering rules' sight. */
    private boolean keepsCopiesInAllProcesses(DirectiveTimes wait, Set<Long> kept) {
        return advisor.profiles.waitsForCopiesOnlyOn(wait.site, kept);
    }

    private void report(
            DirectiveTimes wait, Set<Long> kept, List<Integer> waitsBefore, boolean endsUnwaited, long gainNs) {
        DirectiveTimes.Blocker blocker = wait.mainBlocker();
        Place place = run.place(wait.site, "wait", "blocks the host for " + Words.duration(wait.blockedNs));
        String list = kept.stream().map(String::valueOf).collect(Collectors.joining(", "));
        List<String> places = new ArrayList<>();
        for (int site : waitsBefore) {
            places.add("before " + describe(site, place));
        }
        if (endsUnwaited) {
            places.add("before the program ends");
        }
        advisor.add(
                Check.COSTLY_WAIT,
                wait,
                "the host waits for " + Words.queue(blocker.queue())
                        + " before it needs to; a narrower wait would save " + advisor.gain(gainNs),
                place,
                List.of(run.place(blocker.site(), "earlier", "keeps " + Words.queue(blocker.queue()) + " busy")),
                "for " + Words.duration(wait.blockers.getOrDefault(blocker, 0L)) + " the last work to end was "
                        + blocker.describe(run, place) + ", and that queue copies nothing to or from the host here",
                (kept.isEmpty() ? "remove this wait" : "write " + run.waitDirective(place, "wait(" + list + ")"))
                        + (places.isEmpty()
                                ? ""
                                : ", and add " + run.waitDirective(place, "wait") + " " + Words.list(places))
                        + Advisor.assurance(
                                advisor.kernelsMayReachMore()
                                        ? List.of("kernels use only the data that their clauses list")
                                        : List.of()),
                Map.of("blocked_ns", wait.blockedNs, "predicted_gain_ns", gainNs, "needed_queues", List.copyOf(kept)));
    }

    /** A data region's two ends have one site, and it is the end that meets pending work. */
    private String describe(int site, Place from) {
        Place place = run.place(site, "", "");
        return ("data".equals(run.site(site).construct()) ? "the end of the data region of " : "")
                + place.seenFrom(from);
    }
}
