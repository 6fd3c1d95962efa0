package acct.cli.commands;

import acct.analyzers.Baseline;
import acct.analyzers.Report;
import acct.analyzers.Words;
import acct.analyzers.diff.Diff;
import acct.cli.batch.AnalysisOptions;
import acct.cli.batch.ExitStatus;
import acct.cli.batch.Traces;
import acct.cli.render.DiffJson;
import acct.cli.render.DiffText;
import acct.cli.render.Terminal;
import acct.formats.InputException;
import acct.formats.dataset.Dataset;
import acct.formats.dataset.Names;
import acct.formats.raw.RunFiles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        description = "Compare two runs: findings, and time and bytes by directive.",
        footer = {
            "",
            "With no runs named, compares the last two that were checked in this folder.",
            "Exit status: 1 for a new or worse finding at or above --fail-on, or for growth past a limit."
        },
        sortOptions = false,
        abbreviateSynopsis = true,
        modelTransformer = DiffCommand.WithoutOptionsOfOneRun.class)
final class DiffCommand implements Callable<Integer> {
    private final Terminal terminal;

    @Parameters(
            index = "0",
            arity = "0..1",
            paramLabel = "A",
            description = "The earlier run. Default: the one before B.")
    @Nullable
    Path earlier;

    @Parameters(
            index = "1",
            arity = "0..1",
            paramLabel = "B",
            description = "The later run. Default: raw.bin or raw.acct.")
    @Nullable
    Path later;

    @Option(
            names = "--max-slowdown",
            paramLabel = "PERCENT",
            description = "Fail if B takes longer than A by more than this.")
    @Nullable
    Double maxSlowdown;

    @Option(
            names = "--max-bytes-growth",
            paramLabel = "PERCENT",
            description = "Fail if B copies more bytes than A by more than this.")
    @Nullable
    Double maxBytesGrowth;

    @Option(names = "--all", description = "List every directive and note, not only the largest changes.")
    boolean all;

    @Mixin
    AnalysisOptions options;

    /** A baseline or a source tree would fit only one of the two runs. */
    static final class WithoutOptionsOfOneRun implements CommandLine.IModelTransformer {
        @Override
        public CommandSpec transform(CommandSpec spec) {
            CommandLine.Model.OptionSpec format = spec.findOption("--format");
            List.of("--format", "--baseline", "--source-root", "--allow-incomplete")
                    .forEach(name -> spec.remove(spec.findOption(name)));
            return spec.addOption(format.toBuilder().paramLabel("text|json").build());
        }
    }

    DiffCommand(Terminal terminal) {
        this.terminal = terminal;
    }

    @Override
    public Integer call() throws IOException {
        if (options.format == AnalysisOptions.Format.SARIF) {
            throw new InputException("a comparison is text or json; for SARIF, use `acct analyze --baseline`");
        }
        requirePercent("--max-slowdown", maxSlowdown);
        requirePercent("--max-bytes-growth", maxBytesGrowth);
        Path b = Traces.orDefault(later);
        // Converting B moves the dataset of the run before it aside, where A is then found.
        Report after = analyze(b);
        Path a = earlier == null ? runBefore(b) : keptDataset(earlier);
        Report before = analyze(a);
        Diff diff = Diff.of(before, after);
        List<String> failures = failures(diff);
        if (options.format == AnalysisOptions.Format.JSON) {
            DiffJson.write(diff, after, failures, terminal.safeOut());
        } else {
            new DiffText(terminal, diff, all).print(a, b, after, failures);
        }
        return failures.isEmpty() ? 0 : ExitStatus.FINDINGS;
    }

    private static void requirePercent(String option, @Nullable Double limit) throws InputException {
        if (limit != null && !(limit >= 0)) {
            throw new InputException(option + " needs a percentage of 0 or more, such as 10");
        }
    }

    private Report analyze(Path trace) throws IOException {
        return options.report(new Traces(terminal).open(trace, null), Baseline.empty());
    }

    private static Path runBefore(Path trace) throws IOException {
        Path old = Path.of(trace + ".old");
        if (!Dataset.exists(old) && !RunFiles.exists(old)) {
            throw new InputException("there is no earlier run in " + old + "; name two runs: acct diff A B");
        }
        return keptDataset(old);
    }

    /** A program is rebuilt between two runs, so only the dataset that was made at the time knows the old lines. */
    private static Path keptDataset(Path trace) throws IOException {
        String name = String.valueOf(trace.getFileName());
        if (!name.endsWith(".bin.old") || Files.isDirectory(trace)) {
            return trace;
        }
        Path current = Traces.datasetOf(trace.resolveSibling(name.substring(0, name.length() - ".old".length())));
        String runId = RunFiles.of(trace).runId();
        for (Path kept : List.of(Path.of(current + ".old"), current)) {
            if (Dataset.exists(kept) && Dataset.open(kept).manifest().runId().equals(runId)) {
                return kept;
            }
        }
        return trace;
    }

    private List<String> failures(Diff diff) throws InputException {
        if (diff.after().totals().events() == 0 && diff.before().totals().events() > 0) {
            throw new InputException(
                    "B has no OpenACC events, so nothing can be compared; was it built with -fopenacc?");
        } else if ((maxSlowdown != null || maxBytesGrowth != null)
                && !diff.caveats().isEmpty()) {
            throw new InputException(
                    "cannot apply a limit to time or bytes: " + diff.caveats().get(0));
        }
        List<String> failures = new ArrayList<>();
        long regressions = diff.findings().stream()
                .filter(change -> change.state().isRegression()
                        && change.finding().severity().isAtLeast(options.failOn))
                .count();
        if (regressions > 0) {
            failures.add(Words.count(regressions, "new or worse finding") + " at or above " + Names.of(options.failOn));
        }
        limit("the time", diff.before().spanNs(), diff.after().spanNs(), maxSlowdown, failures);
        limit(
                "the bytes copied",
                diff.before().totals().bytes(),
                diff.after().totals().bytes(),
                maxBytesGrowth,
                failures);
        return failures;
    }

    private static void limit(String what, long before, long after, @Nullable Double percent, List<String> failures) {
        if (percent != null && Diff.growth(before, after) > percent) {
            failures.add(what + " grew past the limit (" + (before == 0 ? "from none" : DiffText.change(before, after))
                    + ")");
        }
    }
}
