package acct.cli.batch;

import acct.analyzers.Analyzer;
import acct.analyzers.Baseline;
import acct.analyzers.Report;
import acct.analyzers.Run;
import acct.analyzers.Severity;
import acct.analyzers.data.DataAnalyzer;
import acct.analyzers.errors.ErrorsAnalyzer;
import acct.analyzers.kernels.KernelsAnalyzer;
import acct.analyzers.lines.LinesAnalyzer;
import acct.analyzers.waits.WaitsAnalyzer;
import acct.cli.render.JsonReport;
import acct.cli.render.SarifReport;
import acct.cli.render.Terminal;
import acct.cli.render.TextReport;
import acct.formats.Scheduler;
import acct.formats.dataset.Dataset;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** What `analyze` and `check` share: which analyzers run, and how their report is given. */
public final class AnalysisOptions {
    public enum Format {
        TEXT,
        JSON,
        SARIF
    }

    enum Memory {
        DISCRETE,
        UNIFIED
    }

    @Option(names = "--waits", description = "Check for missing, needless and costly waits.")
    boolean waits;

    @Option(names = "--lines", description = "Check that events are on the right lines.")
    boolean lines;

    @Option(names = "--errors", description = "Follow errors back to their origin.")
    boolean errors;

    @Option(names = "--counters", description = "Check whether hardware counts can be believed.")
    boolean counters;

    @Option(names = "--data", description = "Check for stale data, leaks and wasted copies.")
    boolean data;

    @Option(
            names = "--memory",
            paramLabel = "discrete|unified",
            description = "Whether the GPU has its own copy of the data. Default: discrete.")
    Memory memory = Memory.DISCRETE;

    @Option(names = "--format", paramLabel = "text|json|sarif", description = "Default: text.")
    public Format format = Format.TEXT;

    @Option(
            names = "--fail-on",
            paramLabel = "note|warning|error",
            description = "The least severity that gives exit status 1. Default: error.")
    public Severity failOn = Severity.ERROR;

    @Option(names = "--allow-incomplete", description = "Do not exit with 3 if part of the run was not recorded.")
    boolean allowIncomplete;

    @Option(
            names = "--source-root",
            paramLabel = "DIR",
            description = "Where the source tree is now, if it has moved since the build.")
    @Nullable
    public Path sourceRoot;

    @Option(
            names = "--baseline",
            paramLabel = "FINDINGS.json",
            description = "Accept the findings in this earlier JSON output.")
    @Nullable
    Path baselineFile;

    @Mixin
    CounterOptions counterOptions = new CounterOptions();

    Scheduler scheduler = Scheduler.LOCAL;

    public Baseline baseline() throws IOException {
        return baselineFile == null ? Baseline.empty() : Baseline.read(baselineFile);
    }

    public Report report(Dataset dataset, Baseline baseline) throws IOException {
        return Report.of(new Run(dataset, scheduler), analyzers(), baseline);
    }

    public void print(Report report, Path trace, Terminal terminal) throws IOException {
        switch (format) {
            case TEXT -> new TextReport(terminal, report, trace).print();
            case JSON -> JsonReport.write(report, terminal.safeOut());
            case SARIF -> SarifReport.write(report, sourceRoot, terminal.safeOut());
        }
    }

    /** The exit status. An incomplete recording decides it only if nothing else fails. */
    public int status(Report report, int programStatus, Terminal terminal) {
        if (report.findings().stream().anyMatch(finding -> finding.severity().isAtLeast(failOn))) {
            return ExitStatus.FINDINGS;
        } else if (programStatus != 0 || allowIncomplete || report.incomplete().isEmpty()) {
            return programStatus;
        }
        terminal.message("the recording is incomplete, so it does not pass; --allow-incomplete accepts it");
        return ExitStatus.INCOMPLETE;
    }

    private List<Analyzer> analyzers() throws IOException {
        boolean all = !waits && !lines && !data && !errors && !counters;
        List<Analyzer> analyzers = new ArrayList<>();
        if (all || waits) {
            analyzers.add(new WaitsAnalyzer(memory == Memory.UNIFIED));
        }
        if (all || lines) {
            analyzers.add(new LinesAnalyzer());
        }
        if (all || errors) {
            analyzers.add(new ErrorsAnalyzer());
        }
        if (all || counters || counterOptions.areGiven()) {
            analyzers.add(counterOptions.analyzer());
        }
        if (all || data) {
            analyzers.add(new DataAnalyzer(memory == Memory.UNIFIED));
        }
        if (all) {
            analyzers.add(new KernelsAnalyzer());
        }
        return analyzers;
    }
}
