package acct.analyzers.data;

import acct.analyzers.AccessSites;
import acct.analyzers.Check;
import acct.analyzers.ReplayTask;
import acct.analyzers.Report;
import acct.analyzers.Run;
import acct.analyzers.Skipped;
import acct.analyzers.replay.Replay;
import acct.formats.dataset.ProcessRow;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;

/** The checks that need a build by `acct cc`. */
final class ExactChecks {
    private static final List<Check> CHECKS =
            List.of(Check.STALE_READ, Check.UNINITIALIZED_READ, Check.UNMAPPED_ACCESS);

    private record Task(AccessSites.Lines lines) implements ReplayTask<FaultSearch.Result> {
        @Override
        public Supplier<FaultSearch.Result> listen(Run run, Replay replay) throws IOException {
            return replay.listen(new FaultSearch(run, replay, new AccessSites(run, lines, replay.process)))::result;
        }
    }

    private ExactChecks() {}

    static void analyze(Report report, boolean unified) throws IOException {
        if (unified) {
            report.skip(
                    CHECKS, "with `--memory unified` the host and the device share one copy of all data", List.of());
            return;
        }
        Run run = report.run();
        AccessSites.Lines lines = AccessSites.Lines.of(report);
        AccessSites sites = new AccessSites(run, lines);
        if (run.processes().isEmpty()) {
            report.skip(CHECKS, "the recording has no process", List.of());
        }
        List<ProcessRow> exact = new ArrayList<>();
        for (ProcessRow process : run.processes()) {
            if (sites.isExact(process.process())) {
                exact.add(process);
            } else if (!report.isLost(process)) {
                report.skip(
                        CHECKS,
                        "the recording does not show which bytes were touched; build with `acct cc`",
                        List.of());
            }
        }
        FaultGroups faults = new FaultGroups();
        report.replay(exact, new Task(lines), result -> {
            result.faults().forEach(faults::add);
            listGaps(report, sites, result);
        });
        report.afterReplay(() -> {
            for (FaultGroups.Group group : faults.groups()) {
                report.add(new FaultWording(run, sites, group).finding());
            }
        });
    }

    private static void listGaps(Report report, AccessSites sites, FaultSearch.Result result) {
        if (result.hostUnfollowed()) {
            report.add(Skipped.of(Check.STALE_READ, AccessSites.HOST_UNFOLLOWED));
        }
        report.skipAt(List.of(Check.STALE_READ), AccessSites.UNSEEN_CODE, sites.placesOf(result.unseenCode()));
        report.skipAt(
                CHECKS, "a kernel was built without `acct cc`", report.run().places(result.blindKernels()));
        report.skipAt(CHECKS, "a kernel never finished", report.run().places(result.unfinishedKernels()));
    }
}
