package acct.analyzers.data;

import acct.analyzers.Check;
import acct.analyzers.ProcessTask;
import acct.analyzers.Report;
import acct.analyzers.Run;
import acct.analyzers.Skipped;
import acct.analyzers.waits.AccessSites;
import acct.analyzers.waits.WaitsAnalyzer;
import acct.formats.dataset.HealthRow;
import acct.formats.dataset.ProcessRow;
import java.io.IOException;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;

/** The checks that need a build by `acct cc`. */
final class ExactChecks implements DataCheck {
    private static final List<Check> CHECKS =
            List.of(Check.STALE_READ, Check.UNINITIALIZED_READ, Check.UNMAPPED_ACCESS);

    private final boolean unified;

    private record Checked(int process, List<Faults.Repeated> faults, boolean hostUnfollowed, boolean blindKernels)
            implements Serializable {}

    private record Task(AccessSites.Lines lines) implements ProcessTask<Checked> {
        @Override
        public Checked run(Run run, ProcessRow process) throws IOException {
            AccessSites sites = new AccessSites(run, lines, process);
            Faults faults = new Faults(sites);
            CopyReplay replay = new CopyReplay(run, sites, process.process(), faults);
            return new Checked(process.process(), faults.distinct(), replay.hostUnfollowed, replay.blindKernels);
        }
    }

    ExactChecks(boolean unified) {
        this.unified = unified;
    }

    @Override
    public void analyze(Run run, Report report) throws IOException {
        if (unified) {
            skip(report, "with `--memory unified` the host and the device share one copy of all data");
            return;
        }
        AccessSites.Lines lines = AccessSites.Lines.of(report);
        AccessSites sites = new AccessSites(run, lines);
        if (run.processes().isEmpty()) {
            skip(report, "the recording has no process");
        }
        List<ProcessRow> exact = new ArrayList<>();
        for (ProcessRow process : run.processes()) {
            if (sites.isExact(process.process())) {
                exact.add(process);
            } else if (!report.isLost(process)) {
                skip(report, "the recording does not show which bytes were touched; build with `acct cc`");
            }
        }
        FaultGroups faults = new FaultGroups();
        report.forEachProcess(exact, new Task(lines), checked -> {
            checked.faults().forEach(faults::add);
            if (checked.hostUnfollowed()) {
                report.add(Skipped.of(Check.STALE_READ, WaitsAnalyzer.HOST_UNFOLLOWED));
            }
            if (checked.blindKernels()) {
                skip(report, "some kernels were not checked, as they were built without `acct cc` or never finished");
            }
            for (HealthRow row : run.health(checked.process())) {
                if (row.problem().losesEvents()) {
                    skip(report, "part of the run was not checked: " + row.message());
                }
            }
        });
        for (FaultGroups.Group group : faults.groups()) {
            report.add(new FaultWording(run, sites, group).finding());
        }
    }

    private static void skip(Report report, String reason) {
        CHECKS.forEach(check -> report.add(Skipped.of(check, reason)));
    }
}
