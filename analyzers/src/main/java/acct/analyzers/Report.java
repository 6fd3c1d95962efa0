package acct.analyzers;

import acct.formats.Outcome;
import acct.formats.dataset.HealthRow;
import acct.formats.dataset.ProcessRow;
import java.io.IOException;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What the analyzers found, skipped and measured. */
public final class Report {
    private static final Comparator<Finding> MOST_SEVERE_FIRST = Comparator.comparing(Finding::severity)
            .reversed()
            .thenComparing(Finding::check)
            .thenComparing(finding -> String.valueOf(finding.location().file()))
            .thenComparing(
                    finding -> Objects.requireNonNullElse(finding.location().line(), 0));

    /** How the reason of a gap begins if it is one of {@link #incomplete}. */
    public static final String INCOMPLETE = "part of the run was not checked: ";

    /** What an analyzer does once the replay has ended. */
    public interface Step {
        void run() throws IOException;
    }

    private final Run run;
    private final Baseline baseline;
    private final List<String> analyzers = new ArrayList<>();
    private final List<Finding> findings = new ArrayList<>();
    private final Gaps gaps = new Gaps();
    private final List<Summary> summaries = new ArrayList<>();

    private final SharedReplay replay;
    private final LostProcesses lost;
    private final List<Step> lastSteps = new ArrayList<>();

    private int acceptedInSource;
    private int acceptedByBaseline;

    private Report(Run run, Baseline baseline, SharedReplay replay) {
        this.run = run;
        this.baseline = baseline;
        this.replay = replay;
        this.lost = new LostProcesses(run);
    }

    public static Report of(Run run, List<Analyzer> analyzers, Baseline baseline) throws IOException {
        Report report = new Report(run, baseline, new SharedReplay());
        List<Report> parts = new ArrayList<>();
        for (Analyzer analyzer : analyzers) {
            parts.add(new Report(run, baseline, report.replay).ask(analyzer));
        }
        report.replay.play(run);
        for (Report part : parts) {
            report.include(part.finish());
        }
        report.findings.sort(MOST_SEVERE_FIRST);
        return report;
    }

    private void include(Report part) {
        analyzers.addAll(part.analyzers);
        findings.addAll(part.findings);
        part.skipped().forEach(gaps::add);
        summaries.addAll(part.summaries);
        lost.addAll(part.lost);
        acceptedInSource += part.acceptedInSource;
        acceptedByBaseline += part.acceptedByBaseline;
    }

    private Report ask(Analyzer analyzer) throws IOException {
        analyzers.add(analyzer.name());
        String obstacle = run.dataset().manifest().whyUnsupported(analyzer.name());
        if (obstacle != null) {
            add(new Skipped(analyzer.name(), null, obstacle));
        } else {
            analyzer.analyze(run, this);
        }
        return this;
    }

    private Report finish() throws IOException {
        for (Step step : lastSteps) {
            step.run();
        }
        String analyzer = analyzers.get(0);
        if (!gaps.has(analyzer, null)) {
            for (Check check : Check.values()) {
                if (check.analyzer().equals(analyzer)) {
                    noteGaps(check);
                }
            }
        } else if (!lost.isEmpty()) {
            add(new Skipped(analyzer, null, lost.describe()));
        }
        return this;
    }

    /** Takes part in the one replay of each of these processes, which comes when all analyzers have been asked. */
    public <R extends Serializable> void replay(List<ProcessRow> processes, ReplayTask<R> task, Consumer<R> fold) {
        replay.add(processes, task, lost, fold);
    }

    public void afterReplay(Step step) {
        lastSteps.add(step);
    }

    /**
     * Runs a task for each of these processes now, and folds the results in order, on this thread. A process whose
     * files are damaged or missing is left out, here and in the analyzer's later passes, and is listed as skipped.
     *
     * @throws InputException if no process that did anything is left
     */
    public <R extends Serializable> void forEachProcess(
            List<ProcessRow> processes, ProcessTask<R> task, Consumer<R> fold) throws IOException {
        run.schedule(lost.soundAmong(processes), new Outcome.Contained<>(task), outcome -> {
            R result = outcome.result();
            if (result != null) {
                fold.accept(result);
            } else {
                lost.add(outcome);
            }
        });
        lost.requireSomeLeft();
    }

    /** Whether a pass or the conversion has left out a process, so that nothing is known to hold in all. */
    public boolean lostProcesses() {
        return !lost.isEmpty() || run.unrecorded() != null;
    }

    public boolean isLost(ProcessRow process) {
        return lost.has(process);
    }

    private void noteGaps(Check check) {
        String reason = whyUnsupported(check);
        if (reason != null) {
            gaps.remove(check);
            add(Skipped.of(check, reason));
            return;
        }
        if (!lost.isEmpty()) {
            add(Skipped.of(check, lost.describe()));
        }
        for (HealthRow row : run.health()) {
            if (row.problem().isIncomplete()) {
                add(Skipped.of(check, INCOMPLETE + row.message()));
            } else if (Gaps.blindedBy(row.problem()).contains(check)) {
                skip(List.of(check), row.message(), run.places(row));
            }
        }
    }

    private @Nullable String whyUnsupported(Check check) {
        return run.dataset().manifest().whyUnsupported(check.id());
    }

    public void add(Finding finding) {
        if (whyUnsupported(finding.check()) != null) {
            return;
        }
        if (isAcceptedInSource(finding)) {
            acceptedInSource++;
        } else if (baseline.accept(run.fingerprint(finding), finding.severity())) {
            acceptedByBaseline++;
        } else {
            findings.add(finding);
        }
    }

    /** A comment accepts a finding at its location, or at every directive on the other side. */
    private boolean isAcceptedInSource(Finding finding) {
        List<Place> others = finding.related().stream()
                .filter(place ->
                        !place.role().equals("reported") && !place.role().endsWith("access"))
                .toList();
        return run.ignores(finding.location(), finding.check())
                || (!others.isEmpty() && others.stream().allMatch(place -> run.ignores(place, finding.check())));
    }

    public void add(Skipped entry) {
        gaps.add(entry);
    }

    /** As {@link #skip}, if the run fell into it anywhere. */
    public void skipAt(List<Check> checks, String reason, List<Place> places) {
        if (!places.isEmpty()) {
            skip(checks, reason, places);
        }
    }

    /** Lists a gap of these checks. Its places are added to those that it has. */
    public void skip(List<Check> checks, String reason, List<Place> places) {
        for (Check check : checks) {
            add(new Skipped(check.analyzer(), check, reason, places));
        }
    }

    /** An analyzer's parts may each add one; they are joined. */
    public void add(Summary summary) {
        int last = summaries.size() - 1;
        if (last < 0 || !summaries.get(last).analyzer().equals(summary.analyzer())) {
            summaries.add(summary);
            return;
        }
        List<String> lines = new ArrayList<>(summaries.get(last).lines());
        lines.addAll(summary.lines());
        Map<String, Object> data = new LinkedHashMap<>(summaries.get(last).data());
        data.putAll(summary.data());
        summaries.set(last, new Summary(summary.analyzer(), lines, data));
    }

    public Run run() {
        return run;
    }

    /** The names of the analyzers that were asked for. */
    public List<String> analyzers() {
        return analyzers;
    }

    public List<Finding> findings() {
        return findings;
    }

    public Collection<Skipped> skipped() {
        return gaps.list();
    }

    /** What the recording or its dataset lacks of the run, though it could have held it. */
    public List<HealthRow> incomplete() {
        return Stream.concat(run.health().stream().filter(row -> row.problem().isIncomplete()), lost.asProblems())
                .toList();
    }

    public List<Summary> summaries() {
        return summaries;
    }

    public int acceptedInSource() {
        return acceptedInSource;
    }

    public int acceptedByBaseline() {
        return acceptedByBaseline;
    }
}
