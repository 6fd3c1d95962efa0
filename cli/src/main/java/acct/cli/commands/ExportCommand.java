package acct.cli.commands;

import acct.analyzers.Run;
import acct.cli.batch.Traces;
import acct.cli.render.Terminal;
import acct.cli.report.PerfettoExport;
import acct.cli.report.TimelineSelection;
import acct.cli.sql.ArrowExport;
import acct.formats.InputException;
import acct.formats.dataset.Dataset;
import java.io.IOException;
import java.nio.file.Path;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        description = "Write a trace for Perfetto, or as Arrow files.",
        customSynopsis = "acct export [TRACE] --format perfetto|arrow -o PATH [OPTIONS]",
        sortOptions = false)
final class ExportCommand implements Callable<Integer> {
    enum Format {
        ARROW,
        PERFETTO
    }

    private final Terminal terminal;

    @Parameters(arity = "0..1", paramLabel = "TRACE", description = Traces.PARAMETER)
    @Nullable
    Path trace;

    @Option(
            names = "--format",
            required = true,
            paramLabel = "FORMAT",
            description = {
                "arrow: a folder with an Arrow IPC file for each table.",
                "perfetto: a timeline for ui.perfetto.dev."
            })
    Format format;

    @Option(
            names = {"-o", "--output"},
            required = true,
            paramLabel = "PATH",
            description = "Where it goes.")
    Path output;

    @Mixin
    TimelineOptions timeline;

    ExportCommand(Terminal terminal) {
        this.terminal = terminal;
    }

    @Override
    public Integer call() throws IOException {
        if (format == Format.ARROW && timeline.isGiven()) {
            throw new InputException(
                    "--from, --to and --process are for perfetto; `acct sql --format arrow` writes part of a table");
        }
        Dataset dataset = new Traces(terminal).open(trace, null);
        switch (format) {
            case ARROW -> ArrowExport.write(dataset, output);
            case PERFETTO -> {
                TimelineSelection selection = timeline.select(new Run(dataset));
                PerfettoExport.warning(selection).ifPresent(terminal::message);
                PerfettoExport.write(selection, output);
            }
        }
        terminal.message("wrote " + output);
        return 0;
    }
}
