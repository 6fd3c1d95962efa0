package acct.formats.imports.counters;

import static java.nio.charset.StandardCharsets.UTF_8;

import acct.formats.InputException;
import acct.formats.dataset.CounterSetupRow;
import acct.formats.dataset.DatasetBuilder;
import acct.formats.dataset.HealthRow;
import acct.formats.dataset.ProcessRow;
import acct.formats.dataset.Tables;
import acct.formats.imports.input.FileStart;
import acct.formats.imports.input.ImportLimits;
import acct.formats.imports.input.ImportProgress;
import acct.formats.imports.input.Importer;
import acct.formats.imports.input.TextLines;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.io.StringReader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads what `perf stat` prints, among whatever the program printed. Each run in it becomes a process. */
public final class PerfStatImporter implements Importer {
    private static final int LONGEST_LINE = 2048;

    private static final int MOST_DOUBTFUL = 1000;

    /** Words, and then perhaps shares as perf prints them, whole or cut. */
    private static final Pattern REST_OF_REMARK =
            Pattern.compile("[^(]*+(?:\\([-+\\s]*+\\d+[.,]\\d\\d%\\s*+\\)\\s*+)*+(?:\\([^)]*+)?");

    private static final Pattern LIKE_A_COUNT = Pattern.compile("-?\\d|<not ");
    private static final Pattern LIKE_AN_INTERVAL = Pattern.compile("\\d+\\.\\d{9}\\s++(?:[\\d<]|CPU|[SN]\\d)");

    private static final int TAIL_BYTES = 1 << 16;
    private static final String STARTED = "# started on";

    @Override
    public String kind() {
        return "the output of perf stat";
    }

    @Override
    public boolean recognizes(FileStart file) throws IOException {
        return holdsCounts(file.text()) || holdsCounts(tail(file.path()));
    }

    /** perf prints last, after any amount of the program's own output. */
    private static String tail(Path file) throws IOException {
        try (InputStream in = Files.newInputStream(file)) {
            in.skipNBytes(Math.max(0, Files.size(file) - TAIL_BYTES));
            return new String(in.readNBytes(TAIL_BYTES), UTF_8);
        }
    }

    private static boolean holdsCounts(String text) throws IOException {
        Lines lines = new Lines();
        boolean started = false;
        TextLines in = new TextLines(new StringReader(text), ImportProgress.UNSEEN);
        for (String line = in.next(); line != null; line = in.next()) {
            started |= line.startsWith(STARTED);
            if (line.contains("Performance counter stats for ")
                    || (started && PerfCsv.hasFields(line))
                    || lines.count(line.strip(), false) != null
                    || PerfText.isUnmistakable(line.strip())) {
                return true;
            }
        }
        return false;
    }

    /** Tells perf's lines from others. */
    private static final class Lines {
        private final PerfCsv csv = new PerfCsv();

        /** Plain text is too like a program's own to be taken outside perf's block, but for lines with a time. */
        @Nullable
        PerfLine count(String line, boolean inBlock) {
            if (line.length() > LONGEST_LINE || line.startsWith("#")) {
                return null;
            } else if (line.contains(PerfJson.KEY)) {
                return PerfJson.count(line);
            }
            PerfLine text = PerfText.count(line);
            if (text != null && (inBlock || text.time() != null)) {
                return text;
            }
            return inBlock ? null : csv.count(line);
        }
    }

    @Override
    public Evidence convert(
            List<Path> files, DatasetBuilder dataset, @Nullable Path sourceRoot, ImportProgress progress)
            throws IOException {
        List<ProcessRow> processes = new ArrayList<>();
        List<HealthRow> health = new ArrayList<>();
        for (Path file : files) {

            try (TextLines in = new TextLines(FileStart.reader(file), progress);
                    Reading reading = new Reading(file, dataset, processes, health)) {
                for (String line = in.next(); line != null; line = in.next()) {
                    reading.take(line.strip(), in.number());
                }
                reading.finish();
            }
        }
        dataset.write(Tables.PROCESSES, processes);
        dataset.write(Tables.HEALTH, health);
        dataset.write(
                Tables.COUNTER_SETUPS,
                processes.stream()
                        .map(process -> new CounterSetupRow(
                                process.process(), CounterSetupRow.Tool.PERF_STAT, null, null, null, null, null, null))
                        .toList());
        return CounterImports.evidence(kind(), "cpu_model", "perf stat does not name the CPU");
    }

    /** One file on its way into the dataset. */
    private static final class Reading implements Closeable {
        private final Path file;
        private final DatasetBuilder dataset;
        private final List<ProcessRow> processes;
        private final List<HealthRow> health;
        private final Lines lines = new Lines();
        private final int earlierRuns;
        private @Nullable PerfRun run;
        private @Nullable String heading;
        private @Nullable PerfLine pending;
        private String pendingText = "";

        /** Lines that look like counts, before anything has shown that they are perf's. */
        private final Deque<String> doubtful = new ArrayDeque<>();

        private boolean started;
        private boolean inBlock;
        private boolean amongCounts;
        private long firstUnread;

        Reading(Path file, DatasetBuilder dataset, List<ProcessRow> processes, List<HealthRow> health) {
            this.file = file;
            this.dataset = dataset;
            this.processes = processes;
            this.health = health;
            this.earlierRuns = processes.size();
        }

        void take(String line, long number) throws IOException {
            if (line.length() > LONGEST_LINE && !line.contains("Performance counter stats")) {
                return;
            }
            String newHeading = PerfText.heading(line);
            PerfText.Seconds seconds = PerfText.seconds(line);
            if (line.startsWith(STARTED)) {
                endRun();
                started = true;
            } else if (newHeading != null) {
                begin(newHeading);
            } else if (seconds != null) {
                takeDoubtful(number);
                commit();
                inBlock = false;
                if (run != null) {
                    run.add(seconds);
                }
            } else if (pending != null && !pendingText.isEmpty() && continues(line)) {
                // The share of the time ends a counter's last line.
                pendingText = line.startsWith("#") ? line : pendingText + line;
                pending = pending.percent() == null ? pending.withPercent(PerfText.percent(pendingText)) : pending;
            } else {
                takeCount(line, number);
            }
        }

        /** Whether a line holds a second rate of the last count, or the rest of its wrapped line. */
        private boolean continues(String line) {
            return line.startsWith("#")
                    || (!line.contains("#")
                            && pendingText.length() < LONGEST_LINE
                            && (PerfText.isUnfinished(pendingText)
                                    || (!LIKE_A_COUNT.matcher(line).lookingAt()
                                            && REST_OF_REMARK.matcher(line).matches()
                                            && lines.count(line, inBlock) == null)));
        }

        /** Starts a block that was pasted without its heading. */
        private void takeDoubtful(long number) throws IOException {
            List<String> earlier = List.copyOf(doubtful);
            if (!earlier.isEmpty()) {
                begin(null);
            }
            for (String line : earlier) {
                take(line, number);
            }
        }

        private void begin(@Nullable String newHeading) throws IOException {
            doubtful.clear();
            commit();
            if (run != null && run.isInIntervals()) {
                run.name(newHeading);
            } else {
                endRun();
            }
            heading = newHeading;
            inBlock = true;
        }

        private void takeCount(String line, long number) throws IOException {
            PerfLine count = lines.count(line, inBlock);
            if (count != null) {
                commit();
                pending = count;
                pendingText = count.runningNs() == null && !line.contains(PerfJson.KEY) ? line : "";
                amongCounts |= count.runningNs() != null;
            } else if (!inBlock && PerfText.count(line) != null) {
                doubtful.add(line);
                if (PerfText.isUnmistakable(line)) {
                    takeDoubtful(number);
                } else if (doubtful.size() > MOST_DOUBTFUL) {
                    doubtful.remove();
                }
            } else {
                boolean inText = (inBlock ? LIKE_A_COUNT : LIKE_AN_INTERVAL)
                        .matcher(line)
                        .lookingAt();
                amongCounts |= inText;
                if (firstUnread == 0 && (inText || line.contains(PerfJson.KEY) || PerfCsv.hasFields(line))) {
                    firstUnread = number;
                }
                if (!line.isEmpty()) {
                    commit();
                    doubtful.clear();
                }
            }
        }

        private void commit() throws IOException {
            PerfLine line = pending;
            pending = null;
            if (line == null) {
                return;
            } else if (run != null && run.isRestartedBy(line)) {
                endRun();
            }
            if (run == null) {
                ImportLimits.RUNS.check(processes.size() + 1L, file);
                run = new PerfRun(file, dataset, processes.size(), started);
                run.name(heading);
            }
            run.add(line);
        }

        void finish() throws IOException {
            endRun();
            String unread = "line " + firstUnread + " is not as perf writes a count";
            if (processes.size() == earlierRuns) {
                throw new InputException(file + " has perf stat's heading, but no counts; "
                        + (firstUnread > 0
                                ? unread + "; did a spreadsheet save it?"
                                : "was it cut short, or made with --metric-only?"));
            } else if (amongCounts && firstUnread > 0) {
                report(HealthRow.Problem.DAMAGED, unread + "; such lines were left out");
            }
        }

        private void endRun() throws IOException {
            commit();
            if (run != null) {
                if (inBlock) {
                    report(HealthRow.Problem.CUT, "a run ends before its elapsed time, so counts may be missing");
                }
                processes.add(run.finish(processes.size()));
            }
            close();
            heading = null;
            started = false;
            inBlock = false;
        }

        private void report(HealthRow.Problem problem, String what) {
            health.add(new HealthRow(null, problem, null, file.getFileName() + ": " + what));
        }

        @Override
        public void close() throws IOException {
            if (run != null) {
                run.close();
            }
            run = null;
        }
    }
}
