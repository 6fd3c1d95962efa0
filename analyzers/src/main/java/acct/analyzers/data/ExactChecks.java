package acct.analyzers.data;

import acct.analyzers.Check;
import acct.analyzers.Report;
import acct.analyzers.Run;
import acct.analyzers.Skipped;
import acct.analyzers.waits.AccessSites;
import acct.analyzers.waits.WaitsAnalyzer;
import acct.formats.dataset.HealthRow;
import acct.formats.dataset.ProcessRow;
import java.io.IOException;
import java.util.List;

/** The checks that need a build by `acct cc`. */
final class ExactChecks implements DataCheck {
    private static final List<Check> CHECKS =
            List.of(Check.STALE_READ, Check.UNINITIALIZED_READ, Check.UNMAPPED_ACCESS);

    private final boolean unified;

    ExactChecks(boolean unified) {
        this.unified = unified;
    }

    @Override
    public void analyze(Run run, Report report) throws IOException {
        if (unified) {
            skip(report, "with `--memory unified` the host and the device share one copy of all data");
            return;
        }
        AccessSites sites = new AccessSites(run);
        Faults faults = new Faults(sites);
        if (run.processes().isEmpty()) {
            skip(report, "the recording has no process");
        }
        for (ProcessRow process : run.processes()) {
            if (!sites.isExact(process.process())) {
                skip(report, "the recording does not show which bytes were touched; build with `acct cc`");
                continue;
            }
            CopyReplay replay = new CopyReplay(run, sites, process.process(), faults);
            if (replay.hostUnfollowed) {
                report.add(Skipped.of(Check.STALE_READ, WaitsAnalyzer.HOST_UNFOLLOWED));
            }
            if (replay.blindKernels) {
                skip(report, "some kernels were not checked, as they were built without `acct cc` or never finished");
            }
            for (HealthRow row : run.health(process.process())) {
                if (row.problem().losesEvents()) {
                    skip(report, "part of the run was not checked: " + row.message());
                }
            }
        }
        for (Faults.Group group : faults.groups()) {
            report.add(new FaultWording(run, sites, group).finding());
        }
    }

    private static void skip(Report report, String reason) {
        CHECKS.forEach(check -> report.add(Skipped.of(check, reason)));
    }
}
