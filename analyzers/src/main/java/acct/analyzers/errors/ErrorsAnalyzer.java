package acct.analyzers.errors;

import acct.analyzers.Analyzer;
import acct.analyzers.Check;
import acct.analyzers.ProcessTask;
import acct.analyzers.Report;
import acct.analyzers.Run;
import acct.analyzers.Severity;
import acct.analyzers.Skipped;
import acct.formats.dataset.Dataset;
import acct.formats.dataset.ErrorRow;
import acct.formats.dataset.FrameRow;
import acct.formats.dataset.HealthRow;
import acct.formats.dataset.ProcessRow;
import acct.formats.dataset.Tables;
import java.io.IOException;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/** Where did this error come from? */
public final class ErrorsAnalyzer implements Analyzer {
    /** Each takes a pass over the process's events. */
    private static final int MOST_IN_DEPTH = 8;

    private static final int MOST_FOLLOWERS = 8;

    private record Told(List<Story> stories) implements Serializable {}

    private record Task() implements ProcessTask<Told> {
        @Override
        public Told run(Run run, ProcessRow process) throws IOException {
            List<ErrorRow> errors = run.dataset().of(Tables.ERRORS, process.process(), ErrorRow::process);
            List<FrameRow> frames = errors.isEmpty()
                    ? List.of()
                    : run.dataset().of(Tables.ERROR_FRAMES, process.process(), FrameRow::process);
            Map<Boolean, List<ErrorRow>> bySanitizer = errors.stream()
                    .collect(Collectors.partitioningBy(row -> row.source() == ErrorRow.Source.SANITIZER));
            Trace trace = new Trace(run, process, withDumpedFault(bySanitizer.getOrDefault(false, List.of())), frames);
            List<Story> stories = stories(trace);
            bySanitizer.getOrDefault(true, List.of()).forEach(row -> stories.add(SanitizerStories.tell(trace, row)));
            return new Told(stories);
        }
    }

    @Override
    public String name() {
        return "errors";
    }

    @Override
    public void analyze(Run run, Report report) throws IOException {
        Dataset dataset = run.dataset();
        if (!dataset.manifest().recorded().contains("errors")) {
            String reason =
                    dataset.manifest().notRecorded().getOrDefault("errors", "this trace does not record errors");
            report.add(new Skipped(name(), null, reason + "; run the program under `acct record`"));
            return;
        }
        List<Story> stories = new ArrayList<>();
        report.forEachProcess(run.processes(), new Task(), told -> stories.addAll(told.stories()));
        SanitizerStories.absorbEchoes(stories);
        fold(stories, run).forEach(story -> report.add(story.finding()));
        String unseen = dataset.manifest().notRecorded().get("host_errors");
        if (unseen != null) {
            report.add(Skipped.of(Check.ERROR_ORIGIN, unseen));
        }
    }

    /** Without CUPTI, the driver's dump may be all that tells of a fault in a CUDA program. */
    private static List<ErrorRow> withDumpedFault(List<ErrorRow> rows) {
        if (rows.stream().anyMatch(row -> row.cause() == ErrorRow.Cause.DEVICE_FAULT)) {
            return rows;
        }
        List<ErrorRow> all = new ArrayList<>();
        for (ErrorRow row : rows) {
            all.add(row);
            if (row.cause() == ErrorRow.Cause.FAULTING_KERNEL) {
                all.add(new ErrorRow(
                        row.process(),
                        -1,
                        row.thread(),
                        row.timeNs(),
                        null,
                        null,
                        row.source(),
                        row.name(),
                        ErrorRow.Cause.DEVICE_FAULT,
                        null,
                        row.message(),
                        null,
                        false,
                        1,
                        null,
                        null,
                        null,
                        null,
                        null,
                        null));
            }
        }
        return all;
    }

    private static List<Story> stories(Trace trace) throws IOException {
        List<Story> stories = new ArrayList<>();
        Set<String> explained = new HashSet<>();
        boolean ended = false;
        for (Chain chain : Chain.of(trace)) {
            boolean isNew = explained.size() < MOST_IN_DEPTH
                    && explained.add(
                            chain.origin().cause() + chain.origin().place(trace).key());
            stories.add(Narrator.tell(trace, chain, isNew || chain.terminal || chain.fault() != null));
            ended |= chain.terminal;
        }
        if (!ended && trace.has(HealthRow.Problem.UNFINISHED)) {
            stories.add(LastActs.tell(trace));
        }
        return stories;
    }

    /** One story for each cause. The first failure of the run leads, and takes in those that it accounts for. */
    private static Collection<Story> fold(List<Story> stories, Run run) {
        stories.sort(Comparator.comparing(story -> story.failedNs, Comparator.nullsLast(Comparator.naturalOrder())));
        Map<String, Story> byCause = new LinkedHashMap<>();
        for (Story story : stories) {
            byCause.merge(story.key(), story, (first, again) -> {
                first.count += again.count;
                first.processes.or(again.processes);
                first.severity = again.severity.isAtLeast(first.severity) ? again.severity : first.severity;
                return first;
            });
        }
        List<Story> failures = byCause.values().stream()
                .filter(story -> story.failedNs != null)
                .toList();
        if (failures.isEmpty() || "killed".equals(failures.get(0).evidence.get("cause"))) {
            return byCause.values();
        }
        // A bare exit status says less than any error, and a child process's may be no failure at all.
        Story lead = failures.stream()
                .filter(story -> story.severity == Severity.ERROR)
                .findFirst()
                .orElse(failures.get(0));
        BitSet first = new BitSet();
        first.set(lead.process.process());
        String who = run.describe(first);
        int followers = 0;
        for (Story other : failures) {
            if (other.equals(lead)
                    || who == null
                    || lead.process.rank() == null
                    || other.process.rank() == null
                    || other.processes.intersects(first)) {
                continue;
            }
            if (other.hasOwnCause) {
                other.severity = Severity.WARNING;
                other.why += "; " + who + " failed first, so start there";
            } else {
                byCause.remove(other.key());
                lead.severity = lead.severity == Severity.NOTE && other.severity != Severity.NOTE
                        ? Severity.WARNING
                        : lead.severity;
                if (followers++ < MOST_FOLLOWERS) {
                    lead.links.add(Link.of(
                            other.origin(),
                            "consequence",
                            run.describe(other.processes) + ": " + other.message,
                            Link.Confidence.LIKELY));
                }
            }
        }
        if (who != null && lead.process.rank() != null) {
            lead.evidence.put("first_rank", lead.process.rank());
            lead.why += lead.timed ? "; " + who + " failed first" : "";
        }
        return byCause.values();
    }
}
