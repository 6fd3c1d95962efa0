package acct.analyzers.timing;

import static acct.formats.parquet.Column.NULL;

import acct.analyzers.AccessSites;
import acct.analyzers.Check;
import acct.analyzers.DataReach;
import acct.analyzers.Finding;
import acct.analyzers.Place;
import acct.analyzers.Report;
import acct.analyzers.Run;
import acct.analyzers.Severity;
import acct.analyzers.Skipped;
import acct.analyzers.Words;
import acct.analyzers.races.Trial;
import acct.analyzers.replay.Edit;
import acct.formats.dataset.HealthRow;
import acct.formats.dataset.ProcessRow;
import java.io.IOException;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.function.IntPredicate;
import org.jspecify.annotations.Nullable;

/** Tries changes to a program: what each would gain in one process, and whether it would add a race in any. */
final class Advisor {
    private static final long LEAST_GAIN_NS = 1_000_000;
    private static final int LEAST_GAIN_PERCENT = 5;

    final Run run;
    final ProcessTimes profile;
    final RunTimes profiles;
    private final Report report;
    private final AccessSites.Lines lines;
    private final boolean unified;
    private final DataReach reach;
    private final Map<Integer, Trial.Outcome> recorded = new HashMap<>();
    private long unchangedNs = NULL;

    /** What a change adds to the run's conflicts; those that come first in the run are first. */
    record Harm(List<Trial.Conflict> conflicts, boolean endsUnwaited) {}

    Advisor(
            Report report,
            ProcessTimes profile,
            RunTimes profiles,
            AccessSites.Lines lines,
            DataReach reach,
            boolean unified) {
        this.run = report.run();
        this.report = report;
        this.profile = profile;
        this.profiles = profiles;
        this.lines = lines;
        this.unified = unified;
        this.reach = reach;
    }

    boolean matters(long ns) {
        return ns >= LEAST_GAIN_NS && ns * 100 >= profile.spanNs() * LEAST_GAIN_PERCENT;
    }

    /** 0 if the run cannot be modelled, and the check is then listed as skipped. */
    long gainNs(Check check, Edit edit, IntPredicate pinned) throws IOException {
        if (!profile.hasOneThreadAndDevice) {
            report.add(
                    Skipped.of(check, "gains are predicted only for a process with one OpenACC thread and one device"));
            return 0;
        }
        if (unchangedNs == NULL) {
            unchangedNs = Forecast.spanNs(run, profile.process, Edit.NONE, site -> false);
        }
        if (Math.abs(unchangedNs - profile.spanNs()) > profile.spanNs() / 4) {
            report.add(Skipped.of(
                    check,
                    "no gain is predicted, as acct's model of the device gives " + Words.duration(unchangedNs)
                            + " for a run of " + Words.duration(profile.spanNs())));
            return 0;
        }
        return unchangedNs - Forecast.spanNs(run, profile.process, edit, pinned);
    }

    long gainNs(Check check, Edit edit) throws IOException {
        return gainNs(check, edit, site -> false);
    }

    /** Null if the ordering rules cannot tell, and the check is then listed as skipped. */
    @Nullable
    Harm harm(Check check, Trial.Change change) throws IOException {
        if (obstacle() == null && recorded.isEmpty()) {
            report.forEachProcess(
                    run.processes(),
                    new Trial(lines, any -> Edit.NONE),
                    before -> recorded.put(before.process(), before));
        }
        List<Trial.Conflict> added = new ArrayList<>();
        BitSet endsUnwaited = new BitSet();
        BitSet blind = new BitSet();
        if (obstacle() == null) {
            report.forEachProcess(run.processes(), new Trial(lines, change), after -> {
                Trial.Outcome before = Objects.requireNonNull(recorded.get(after.process()));
                for (Trial.Conflict conflict : after.conflicts()) {
                    if (before.conflicts().stream().noneMatch(old -> covers(old, conflict))) {
                        added.add(conflict);
                    }
                }
                endsUnwaited.set(after.process(), after.endsUnwaited() && !before.endsUnwaited());
                blind.set(after.process(), !after.seesAll());
            });
        }
        String obstacle =
                !blind.isEmpty() ? "a kernel's data is out of sight; name it in a `present` clause" : obstacle();

        if (obstacle != null) {
            report.add(Skipped.of(check, "a change that would gain time cannot be checked for races, as " + obstacle));
            return null;
        }
        added.sort(Comparator.comparingLong(Trial.Conflict::firstSeq));
        return new Harm(added, !endsUnwaited.isEmpty());
    }

    private static boolean covers(Trial.Conflict old, Trial.Conflict conflict) {
        return old.earlierSite() == conflict.earlierSite()
                && old.laterSite() == conflict.laterSite()
                && old.severity().isAtLeast(conflict.severity())
                && old.count() >= conflict.count();
    }

    private @Nullable String obstacle() {
        if (unified) {
            return "the host can reach all data in unified memory";
        } else if (reach.lendsAddresses() || profiles.hasForeignWork) {
            return "the device is also used outside OpenACC";
        } else if (report.lostProcesses()) {
            return "not all processes could be read";
        }
        for (ProcessRow process : run.processes()) {
            for (HealthRow row : run.health(process.process())) {
                if (row.problem().losesEvents() || row.problem() == HealthRow.Problem.HIDDEN_DATA) {
                    return row.message();
                }
            }
        }
        return null;
    }

    /** Whether kernels may use data that their clauses do not list. */
    boolean kernelsMayReachMore() {
        return reach.isIndirect();
    }

    /** The end of a fix that the ordering rules have passed, but for what they cannot see. */
    static String assurance(List<String> unseen) {
        return unseen.isEmpty()
                ? "; by the ordering rules this adds no race"
                : "; this adds no race if " + Words.list(unseen) + ", of which only `acct cc` can make sure";
    }

    String gain(long ns) {
        return Words.duration(ns) + " of " + Words.duration(profile.spanNs());
    }

    void add(
            Check check,
            DirectiveTimes directive,
            String message,
            Place place,
            List<Place> related,
            String why,
            String fix,
            Map<String, Object> evidence) {
        BitSet processes = new BitSet();
        processes.set(profile.process.process());
        Map<String, Object> all = new TreeMap<>(evidence);
        all.put("span_ns", profile.spanNs());
        report.add(new Finding(
                check,
                Severity.NOTE,
                message,
                directive.count,
                processes,
                place,
                related,
                why,
                fix,
                all,
                new Finding.Example(profile.process.process(), List.of(directive.firstSeq))));
    }
}
