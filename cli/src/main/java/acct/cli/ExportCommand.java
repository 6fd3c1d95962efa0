package acct.cli;

import acct.cli.sql.ArrowExport;
import acct.formats.dataset.Dataset;
import java.io.IOException;
import java.nio.file.Path;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(description = "Write a trace in a format that other tools read.", sortOptions = false)
final class ExportCommand implements Callable<Integer> {
    enum Format {
        ARROW
    }

    private final Terminal terminal;

    @Parameters(arity = "0..1", paramLabel = "TRACE", description = Traces.PARAMETER)
    @Nullable
    Path trace;

    @Option(
            names = "--format",
            required = true,
            paramLabel = "FORMAT",
            description = "arrow: a folder with an Arrow IPC file for each table.")
    Format format;

    @Option(
            names = {"-o", "--output"},
            required = true,
            paramLabel = "PATH",
            description = "Where it goes.")
    Path output;

    ExportCommand(Terminal terminal) {
        this.terminal = terminal;
    }

    @Override
    public Integer call() throws IOException {
        Dataset dataset = new Traces(terminal).open(trace, null);
        switch (format) {
            case ARROW -> ArrowExport.write(dataset, output);
        }
        terminal.message("wrote " + output);
        return 0;
    }
}
