package acct.analyzers.timing;

import acct.analyzers.AccessSites;
import acct.analyzers.Check;
import acct.analyzers.DataReach;
import acct.analyzers.Report;
import acct.analyzers.Run;
import acct.analyzers.Skipped;
import acct.formats.dataset.HealthRow;
import acct.formats.dataset.ProcessRow;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The part of the `waits` analyzer that needs device times: the critical path, costly-wait and lost-overlap. */
public final class Timing {
    private Timing() {}

    /** With {@code unified} memory the host and the device share one copy of each byte. */
    public static void analyze(Report report, AccessSites.Lines lines, DataReach reach, boolean unified) {
        Run run = report.run();
        RunTimes profiles = new RunTimes();
        List<ProcessRow> onDevices = new ArrayList<>();
        for (ProcessRow process : run.processes()) {
            if (!process.modelled() && problem(run, process, HealthRow.Problem.SERIALIZED) == null) {
                onDevices.add(process);
            }
        }
        report.replay(onDevices, new Profiler.Task(), profiles::add);
        report.afterReplay(() -> advise(report, profiles, lines, reach, unified));
    }

    private static void advise(
            Report report, RunTimes profiles, AccessSites.Lines lines, DataReach reach, boolean unified)
            throws IOException {
        Run run = report.run();
        String missing = null;
        for (ProcessRow process : run.processes()) {
            if (missing == null && process.events() > 0 && !profiles.timed.get(process.process())) {
                missing = report.isLost(process) ? "a file could not be read" : whyUntimed(run, process);
            }
        }
        ProcessTimes longest = profiles.longest;
        if (longest == null) {
            skip(report, Objects.requireNonNullElse(missing, "no directive launched work on the device"));
            return;
        }

        report.add(TimingSummary.of(run, longest));
        if (missing != null) {
            skip(report, "not all processes have device times: " + missing);
            return;
        }
        String partial = problem(run, longest.process, HealthRow.Problem.NO_DEVICE_TIMES);
        if (partial != null) {
            skip(report, "part of the run is not timed: " + partial);
        }
        Advisor advisor = new Advisor(report, longest, profiles, lines, reach, unified);
        new CostlyWait(advisor).check();
        HeldHost host = new HeldHost(advisor);
        host.checkLaunches();
        host.checkPageableCopies();
        new WorkInSeries(advisor).check();
    }

    private static String whyUntimed(Run run, ProcessRow process) {
        String serialized = problem(run, process, HealthRow.Problem.SERIALIZED);
        if (serialized != null) {
            return serialized;
        }
        return process.modelled()
                ? "a run on the CPU has no device times; use `acct record --device-times` on an NVIDIA GPU"
                : Objects.requireNonNullElse(
                        problem(run, process, HealthRow.Problem.NO_DEVICE_TIMES),
                        "there are no device times; add --device-times to `acct record` (NVIDIA GPUs only)");
    }

    private static @Nullable String problem(Run run, ProcessRow process, HealthRow.Problem problem) {
        return run.health(process.process()).stream()
                .filter(row -> row.problem() == problem)
                .map(HealthRow::message)
                .findFirst()
                .orElse(null);
    }

    private static void skip(Report report, String reason) {
        report.add(Skipped.of(Check.COSTLY_WAIT, reason));
        report.add(Skipped.of(Check.LOST_OVERLAP, reason));
    }
}
