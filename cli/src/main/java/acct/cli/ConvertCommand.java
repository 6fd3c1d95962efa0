package acct.cli;

import acct.analyzers.Words;
import acct.formats.InputException;
import acct.formats.dataset.Dataset;
import acct.formats.dataset.ProcessRow;
import acct.formats.dataset.Tables;
import acct.formats.raw.RunFiles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(description = "Turn a recording into a Parquet dataset.", sortOptions = false, abbreviateSynopsis = true)
final class ConvertCommand implements Callable<Integer> {
    private final Terminal terminal;

    @Parameters(
            paramLabel = "INPUT",
            description = "Raw files of one run. raw.bin, the default, stands for its rank files too.")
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

    ConvertCommand(Terminal terminal) {
        this.terminal = terminal;
    }

    @Override
    public Integer call() throws IOException {
        Map<Path, Path> files = new LinkedHashMap<>();
        List<String> notices = new ArrayList<>();
        List<String> unreadable = new ArrayList<>();
        for (Path input : inputs) {
            if (Files.isDirectory(input)) {
                throw new InputException(input + " is a folder; name a recording such as raw.bin");
            }
            RunFiles run = RunFiles.of(input);
            notices.addAll(run.notices());
            unreadable.addAll(run.unreadable());
            for (Path file : run.files()) {
                files.putIfAbsent(file.toRealPath(), file);
            }
        }
        Path folder = output != null
                ? output
                : Traces.datasetOf(inputs.size() == 1 ? inputs.get(0) : withoutRank(inputs.get(0)));
        Traces traces = new Traces(terminal);
        Dataset dataset =
                traces.convert(new RunFiles(List.copyOf(files.values()), notices, unreadable), folder, sourceRoot);
        traces.sayWhatIsMissing(dataset);
        List<ProcessRow> processes = dataset.all(Tables.PROCESSES);
        long events = processes.stream().mapToLong(ProcessRow::events).sum();
        terminal.message("wrote " + folder + ": " + Words.count(events, "event") + " of "
                + Words.count(processes.size(), "process"));
        return 0;
    }

    private static Path withoutRank(Path file) {
        return file.resolveSibling(String.valueOf(file.getFileName()).replaceFirst("\\.([^.]*-)?\\d+\\.bin$", ".bin"));
    }
}
