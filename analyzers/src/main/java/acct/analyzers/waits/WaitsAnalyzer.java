package acct.analyzers.waits;

import acct.analyzers.Analyzer;
import acct.analyzers.Check;
import acct.analyzers.Report;
import acct.analyzers.Run;
import acct.analyzers.Skipped;
import acct.analyzers.Words;
import acct.analyzers.timing.Timing;
import acct.formats.dataset.HealthRow;
import acct.formats.dataset.ProcessRow;
import java.io.IOException;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;

/** Is a wait missing between these queues? */
public final class WaitsAnalyzer implements Analyzer {
    public static final String HOST_UNFOLLOWED =
            "the host's own accesses are followed only while the main thread alone makes OpenACC calls";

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
        QueueRace races = new QueueRace(run, new AccessSites(run, lines));
        PendingAtExit pending = new PendingAtExit(run);
        RedundantWait redundant = new RedundantWait(run);
        QueueSummary summary = new QueueSummary();
        BitSet blindKernels = new BitSet();
        BitSet overflowed = new BitSet();
        report.forEachProcess(processes, new Replayed.Task(lines, unified), replay -> {
            races.add(replay);
            pending.add(replay);
            redundant.add(replay);
            summary.add(replay);
            if (replay.hostUnfollowed()) {
                report.add(Skipped.of(Check.QUEUE_RACE, HOST_UNFOLLOWED));
            }
            blindKernels.or(replay.blindKernels());
            overflowed.set(replay.process().process(), replay.overflowed());
        });
        races.report(report);
        pending.report(report);
        redundant.report(report);
        report.add(summary.build(name()));
        reportBlindSpots(run, report, blindKernels, overflowed);
        Timing.analyze(run, report, lines, unified);
    }

    private static void reportBlindSpots(Run run, Report report, BitSet blindKernels, BitSet overflowed) {
        if (!blindKernels.isEmpty()) {
            report.skip(
                    List.of(Check.QUEUE_RACE),
                    "an asynchronous kernel's data is out of sight; name it in a `present` clause, or build with `acct cc`",
                    run.places(blindKernels));
        }
        if (!overflowed.isEmpty()) {
            report.add(
                    Skipped.of(
                            Check.QUEUE_RACE,
                            "more than " + Words.number(Memory.MOST_KEPT)
                                    + " ranges were pending at once, and older ones were not compared; wait more often, or record a shorter run"));
        }
    }
}
