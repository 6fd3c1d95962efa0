package acct.analyzers.waits;

import acct.analyzers.AccessSites;
import acct.analyzers.Analyzer;
import acct.analyzers.DataReach;
import acct.analyzers.Report;
import acct.analyzers.Run;
import acct.analyzers.Skipped;
import acct.analyzers.timing.Timing;
import acct.formats.dataset.HealthRow;
import acct.formats.dataset.ProcessRow;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/** Is a wait missing between these queues? */
public final class WaitsAnalyzer implements Analyzer {
    private final boolean unified;

    /** @param unified whether the host and the device share one copy of each byte */
    public WaitsAnalyzer(boolean unified) {
        this.unified = unified;
    }

    public WaitsAnalyzer() {
        this(false);
    }

    @Override
    public String name() {
        return "waits";
    }

    @Override
    public void analyze(Run run, Report report) throws IOException {
        List<ProcessRow> processes = new ArrayList<>();
        String unusable = "the recording has no OpenACC events; build with -fopenacc or your compiler's like";
        for (ProcessRow process : run.processes()) {
            HealthRow blind = run.health(process.process()).stream()
                    .filter(row -> row.problem() == HealthRow.Problem.NO_QUEUES)
                    .findFirst()
                    .orElse(null);
            if (blind != null) {
                unusable = blind.message();
            } else if (process.events() > 0) {
                processes.add(process);
            }
        }
        if (processes.isEmpty()) {
            report.add(new Skipped(name(), null, unusable));
            return;
        }
        AccessSites.Lines lines = AccessSites.Lines.of(report);
        AccessSites sites = new AccessSites(run, lines);
        DataReach reach = new DataReach(run);
        QueueRace races = new QueueRace(run, sites);
        PendingAtExit pending = new PendingAtExit(run);
        RedundantWait redundant = new RedundantWait(run);
        QueueSummary summary = new QueueSummary();
        QueueRaceGaps gaps = new QueueRaceGaps(report, sites, reach);
        report.replay(processes, new QueueUse.Task(lines, unified), use -> {
            races.add(use);
            pending.add(use);
            redundant.add(use);
            summary.add(use);
            gaps.add(use);
        });
        report.afterReplay(() -> {
            races.report(report);
            pending.report(report);
            redundant.report(report);
            report.add(summary.build(name()));
        });
        Timing.analyze(report, lines, reach, unified);
    }
}
