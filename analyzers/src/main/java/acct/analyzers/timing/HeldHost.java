package acct.analyzers.timing;

import acct.analyzers.Check;
import acct.analyzers.Place;
import acct.analyzers.Run;
import acct.analyzers.Words;
import acct.analyzers.replay.Edit;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/** The parts of lost-overlap in which the host is what holds the device up: pageable copies and many launches. */
final class HeldHost {
    private static final int LEAST_LAUNCHES = 100;

    /** Launches are named if the runtime takes this part of the critical path. */
    private static final int LAUNCH_PERCENT = 25;

    private static final int MOST_NAMED = 6;

    private final Advisor advisor;
    private final Run run;

    HeldHost(Advisor advisor) {
        this.advisor = advisor;
        this.run = advisor.run;
    }

    void checkPageableCopies() throws IOException {
        List<DirectiveTimes> copies = advisor.profile.largest(MOST_NAMED, directive -> directive.pageableNs);
        long heldNs =
                copies.stream().mapToLong(directive -> directive.pageableNs).sum();
        Set<Integer> sites = copies.stream().map(directive -> directive.site).collect(Collectors.toSet());
        long gainNs = advisor.matters(heldNs)
                ? advisor.gainNs(Check.LOST_OVERLAP, Edit.NONE, site -> sites.contains(run.firstSiteAtPlaceOf(site)))
                : 0;
        if (!advisor.matters(gainNs)) {
            return;
        }
        List<Place> places = copies.stream()
                .map(copy -> run.place(
                        copy.site,
                        "copy",
                        "holds the host for " + Words.duration(copy.pageableNs) + " to copy "
                                + Words.bytes(copy.pageableBytes)))
                .toList();
        advisor.add(
                Check.LOST_OVERLAP,
                copies.get(0),
                "an `async` copy blocks on pageable memory; pinning it would save " + advisor.gain(gainNs),
                places.get(0),
                places.subList(1, places.size()),
                "the driver does such a copy before it returns, after the queue's earlier work",
                "pin the host memory with cudaHostRegister or your compiler's option; the host must then wait before it"
                        + " touches that memory, of which only `acct cc` can make sure",
                Map.of("cause", "pageable", "predicted_gain_ns", gainNs, "blocked_ns", heldNs));
    }

    void checkLaunches() {
        List<DirectiveTimes> kernels = advisor.profile.largest(
                Integer.MAX_VALUE, directive -> isLaunchBound(directive) ? launchNs(directive) : 0);
        long launchNs = kernels.stream().mapToLong(HeldHost::launchNs).sum();
        if (!advisor.matters(launchNs) || launchNs * 100 < advisor.profile.spanNs() * LAUNCH_PERCENT) {
            return;
        }
        List<Place> places = kernels.stream()
                .limit(MOST_NAMED)
                .map(kernel -> run.place(
                        kernel.site,
                        "kernel",
                        "takes " + Words.duration(launchNs(kernel) / kernel.kernels) + " to launch and "
                                + Words.duration(kernel.kernelNs / kernel.kernels) + " to run"))
                .toList();
        long launches = kernels.stream().mapToLong(kernel -> kernel.kernels).sum();
        advisor.add(
                Check.LOST_OVERLAP,
                kernels.get(0),
                "this loop is bound by its launches, which take " + advisor.gain(launchNs),
                places.get(0),
                places.subList(1, places.size()),
                "the device finishes each of " + Words.count(launches, "kernel")
                        + " before the next one reaches it; timing them adds about 10 us to each",
                "give each kernel more work, or merge kernels that do not need each other's results; half the launches save half that time",
                Map.of("cause", "launches", "launch_ns", launchNs, "launches", launches));
    }

    private static long launchNs(DirectiveTimes directive) {
        return directive.criticalNs(CriticalPath.Part.RUNTIME);
    }

    /** A kernel that also copies spends its time on that, which the data checks explain. */
    private static boolean isLaunchBound(DirectiveTimes directive) {
        return directive.kernels >= LEAST_LAUNCHES
                && directive.copyNs < launchNs(directive) / 4
                && directive.kernelNs < launchNs(directive);
    }
}
