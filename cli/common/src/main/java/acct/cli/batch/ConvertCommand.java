package acct.cli.batch;

import acct.analyzers.Words;
import acct.cli.render.Terminal;
import acct.formats.InputException;
import acct.formats.Scheduler;
import acct.formats.dataset.Dataset;
import acct.formats.dataset.ProcessRow;
import acct.formats.dataset.Tables;
import acct.formats.parquet.TableReader;
import acct.formats.raw.RunFiles;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        description = "Turn a recording or another tool's output into Parquet.",
        sortOptions = false,
        abbreviateSynopsis = true)
public final class ConvertCommand implements Callable<Integer> {
    private final Terminal terminal;
    private final Scheduler scheduler;
    private final @Nullable Restorer restorer;

    /** Puts a dataset that another tool has rewritten back into acct's own form. */
    public interface Restorer {
        Dataset convert(Path dataset, Path output) throws IOException;
    }

    @Parameters(
            paramLabel = "INPUT",
            description =
                    "Raw files of one run. raw.bin, the default, stands for its rank files too. Or files of another tool, or a folder of them. Or a dataset that another tool has rewritten.")
    List<Path> inputs = List.of(Traces.DEFAULT_RECORDING);

    @Option(
            names = {"-o", "--output"},
            paramLabel = "DIR",
            description = "The dataset. Default: raw.acct for raw.bin.")
    @Nullable
    Path output;

    @Option(
            names = "--source-root",
            paramLabel = "DIR",
            description = "Where the source tree is now, if it has moved since the build.")
    @Nullable
    Path sourceRoot;

    public ConvertCommand(Terminal terminal, Scheduler scheduler, @Nullable Restorer restorer) {
        this.restorer = restorer;
        this.terminal = terminal;
        this.scheduler = scheduler;
    }

    @Override
    public Integer call() throws IOException {
        Path first = inputs.get(0);
        Path folder = output != null ? output : Traces.datasetOf(inputs.size() == 1 ? first : withoutRank(first));
        Traces traces = new Traces(terminal, scheduler);
        Dataset dataset;
        if (!Dataset.exists(first)) {
            dataset = Traces.isForeign(first)
                    ? traces.convert(traces.foreign(inputs), folder, sourceRoot)
                    : traces.convert(RunFiles.of(inputs), folder, sourceRoot);
        } else if (restorer != null && output != null && inputs.size() == 1 && sourceRoot == null) {
            dataset = restorer.convert(first, output);
        } else {
            throw new InputException(
                    first + " is a dataset already; name a recording such as raw.bin, or if " + TableReader.REWRITTEN);
        }
        traces.sayWhatIsMissing(dataset);
        List<ProcessRow> processes = dataset.all(Tables.PROCESSES);
        long events = processes.stream().mapToLong(ProcessRow::events).sum();
        boolean countersAlone = events == 0 && dataset.manifest().recorded().contains("counters");
        String what = countersAlone ? "the counters" : Words.count(events, "event");
        terminal.message("wrote " + Terminal.shortPath(folder.toString()) + ": " + what + " of "
                + Words.count(processes.size(), "process"));
        return 0;
    }

    private static Path withoutRank(Path file) {
        return file.resolveSibling(String.valueOf(file.getFileName()).replaceFirst("\\.([^.]*-)?\\d+\\.bin$", ".bin"));
    }
}
