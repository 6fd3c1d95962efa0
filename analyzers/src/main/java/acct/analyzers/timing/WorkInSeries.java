package acct.analyzers.timing;

import static acct.formats.parquet.Column.NULL;

import acct.analyzers.Check;
import acct.analyzers.Place;
import acct.analyzers.Run;
import acct.analyzers.Words;
import acct.analyzers.races.Trial;
import acct.formats.dataset.Kind;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;

/** The part of lost-overlap that finds loops whose work could be spread over queues. */
final class WorkInSeries {
    private static final int MOST_LOOPS = 3;
    private static final int MOST_KERNELS = 3;

    /** One each for the upload, the kernel and the download. */
    private static final int PIPELINE_QUEUES = 3;

    private final Advisor advisor;
    private final Run run;

    WorkInSeries(Advisor advisor) {
        this.advisor = advisor;
        this.run = advisor.run;
    }

    void check() throws IOException {
        for (Loop loop : Loop.of(advisor.profile).stream().limit(MOST_LOOPS).toList()) {
            if (advisor.matters(loop.deviceNs()) && !offerPipeline(loop)) {
                offerOwnQueue(loop);
            }
        }
    }

    private boolean offerPipeline(Loop loop) throws IOException {
        if (loop.kernelNs() == 0 || loop.copyNs() == 0) {
            return false;
        }
        long first = advisor.profile.highestQueue + (loop.head().queue == advisor.profile.highestQueue ? 0 : 1);
        Trial.Change change = Requeued.rotating(loop, first, PIPELINE_QUEUES);
        long gainNs = advisor.gainNs(Check.LOST_OVERLAP, change.in(run), site -> true);
        Advisor.Harm harm = advisor.matters(gainNs) ? advisor.harm(Check.LOST_OVERLAP, change) : null;
        if (harm == null || !harm.conflicts().stream().allMatch(Trial.Conflict::fitsIdiom)) {
            return false;
        }
        LoopData data = new LoopData(run, advisor.profile.process, loop);
        if (!harm.conflicts().isEmpty() && data.carriesState()) {
            return false;
        }
        List<String> unseen = new ArrayList<>();
        if (!harm.conflicts().isEmpty() || advisor.kernelsMayReachMore()) {
            unseen.add("each kernel keeps to its own pass's block");
        }
        boolean pageable = loop.body().stream().anyMatch(directive -> directive.pageable);
        if (loop.head().queue == NULL || loop.hasWait() || pageable) {
            unseen.add("the host leaves the blocks alone inside the loop");
        }
        List<Place> places = loop.body().stream()
                .map(directive -> place(directive, directive.equals(loop.head()) ? "loop" : "later"))
                .toList();
        advisor.add(
                Check.LOST_OVERLAP,
                loop.head(),
                "this loop copies and computes in series; as a pipeline it would save " + advisor.gain(gainNs),
                places.get(0),
                places.subList(1, places.size()),
                "each pass copies other bytes, but " + inSeries(loop),
                "write `async(" + first + " + pass % " + PIPELINE_QUEUES
                        + ")` on these directives, with the loop's counter for `pass`, "
                        + (loop.hasWait() ? "remove the waits inside the loop, " : "")
                        + (data.scalars().isEmpty()
                                ? ""
                                : "name the scalars that the kernels read in `firstprivate("
                                        + String.join(", ", data.scalars()) + ")`, ")
                        + (pageable ? "pin the host memory, " : "") + waitAround(places.get(0))
                        + Advisor.assurance(unseen),
                Map.of(
                        "cause",
                        "pipeline",
                        "predicted_gain_ns",
                        gainNs,
                        "kernel_ns",
                        loop.kernelNs(),
                        "copy_ns",
                        loop.copyNs()));
        return true;
    }

    private void offerOwnQueue(Loop loop) throws IOException {
        // Copies stay as they are, since the host may count on them.
        boolean synchronous = loop.head().queue == NULL;
        if (synchronous
                && loop.body().stream().anyMatch(directive -> directive.copies || directive.kind != Kind.COMPUTE)) {
            return;
        }
        long own = advisor.profile.highestQueue + 1;
        long others = synchronous ? own + 1 : loop.head().queue;
        List<DirectiveTimes> kernels = loop.body().stream()
                .filter(directive -> !directive.copies
                        && advisor.matters(Math.min(directive.kernelNs, loop.deviceNs() - directive.kernelNs)))
                .sorted(Comparator.comparingLong(directive -> -directive.kernelNs))
                .limit(MOST_KERNELS)
                .toList();
        for (DirectiveTimes kernel : kernels) {
            Trial.Change change = Requeued.moving(loop, kernel, own, others);
            long gainNs = advisor.gainNs(Check.LOST_OVERLAP, change.in(run));
            Advisor.Harm harm = advisor.matters(gainNs) ? advisor.harm(Check.LOST_OVERLAP, change) : null;
            if (harm != null && harm.conflicts().isEmpty()) {
                Place place = place(kernel, "kernel");
                advisor.add(
                        Check.LOST_OVERLAP,
                        kernel,
                        "this kernel could run beside the rest of its loop, which would save " + advisor.gain(gainNs),
                        place,
                        loop.body().stream()
                                .filter(other -> !other.equals(kernel))
                                .map(other -> place(other, "other"))
                                .toList(),
                        "neither side writes data that the other uses, but " + inSeries(loop),
                        "write `async(" + own + ")` on this kernel, "
                                + (synchronous ? "write `async(" + others + ")` on the others, " : "")
                                + (loop.hasWait() ? "add queue " + own + " to the waits inside the loop, " : "")
                                + waitAround(place)
                                + Advisor.assurance(
                                        advisor.kernelsMayReachMore()
                                                ? List.of("kernels use only the data that their clauses list")
                                                : List.of()),
                        Map.of("cause", "series", "predicted_gain_ns", gainNs, "kernel_ns", kernel.kernelNs));
                return;
            }
        }
    }

    private static String inSeries(Loop loop) {
        return loop.head().queue == NULL ? "all are synchronous" : "all are on " + Words.queue(loop.head().queue);
    }

    private String waitAround(Place place) {
        return "and have a " + run.waitDirective(place, "wait") + " before and after the loop";
    }

    private Place place(DirectiveTimes directive, String role) {
        return run.place(
                directive.site,
                role,
                directive.kind == Kind.WAIT
                        ? "waits"
                        : directive.kernels > 0
                                ? "computes for " + Words.duration(directive.kernelNs)
                                : "copies for " + Words.duration(directive.copyNs));
    }
}
