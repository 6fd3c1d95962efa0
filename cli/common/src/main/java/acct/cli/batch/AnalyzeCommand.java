package acct.cli.batch;

import acct.analyzers.Baseline;
import acct.analyzers.Report;
import acct.cli.render.Terminal;
import acct.formats.Scheduler;
import java.io.IOException;
import java.nio.file.Path;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

@Command(
        description = "Report what is wrong in a recorded run.",
        footer = "%nWith no analyzer named, all run. `acct explain` lists their checks.",
        sortOptions = false,
        abbreviateSynopsis = true)
public final class AnalyzeCommand implements Callable<Integer> {
    private final Terminal terminal;
    private final Scheduler scheduler;

    @Parameters(arity = "0..1", paramLabel = "TRACE", description = Traces.PARAMETER)
    @Nullable
    Path trace;

    @Mixin
    AnalysisOptions options;

    public AnalyzeCommand(Terminal terminal, Scheduler scheduler) {
        this.terminal = terminal;
        this.scheduler = scheduler;
    }

    @Override
    public Integer call() throws IOException {
        options.scheduler = scheduler;
        Baseline baseline = options.baseline();
        Report report = options.report(new Traces(terminal, scheduler).open(trace, options.sourceRoot), baseline);
        options.print(report, Traces.orDefault(trace), terminal);
        return options.status(report, 0, terminal);
    }
}
