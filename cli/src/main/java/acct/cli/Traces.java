package acct.cli;

import acct.formats.InputException;
import acct.formats.convert.Converter;
import acct.formats.dataset.Dataset;
import acct.formats.dataset.DatasetBuilder;
import acct.formats.dataset.HealthRow;
import acct.formats.dataset.Manifest;
import acct.formats.dataset.Tables;
import acct.formats.raw.RunFiles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Opens what the user names as a TRACE: a dataset, or a recording, which is converted first. */
final class Traces {
    static final String PARAMETER = "A dataset or a recording. Default: raw.bin or raw.acct in this folder.";
    static final Path DEFAULT_RECORDING = Path.of("raw.bin");
    private static final int MOST_MESSAGES = 10;

    private final Terminal terminal;

    Traces(Terminal terminal) {
        this.terminal = terminal;
    }

    /** The trace that is meant when none is named. */
    static Path orDefault(@Nullable Path trace) throws IOException {
        if (trace != null) {
            return trace;
        } else if (RunFiles.exists(DEFAULT_RECORDING)) {
            return DEFAULT_RECORDING;
        } else if (Files.isDirectory(datasetOf(DEFAULT_RECORDING))) {
            return datasetOf(DEFAULT_RECORDING);
        }
        throw new InputException(
                "there is no raw.bin or raw.acct here; name a trace, or make one with `acct record -- PROGRAM`");
    }

    /** Where a recording's dataset goes: raw.acct for raw.bin, and raw.old.acct for raw.bin.old. */
    static Path datasetOf(Path recording) {
        String name = String.valueOf(recording.getFileName());
        return recording.resolveSibling(name.replaceFirst("\\.bin(\\.old)?$", "$1") + ".acct");
    }

    Dataset open(@Nullable Path named, @Nullable Path sourceRoot) throws IOException {
        Dataset dataset = openQuietly(named, sourceRoot);
        sayWhatIsMissing(dataset);
        return dataset;
    }

    Dataset openQuietly(@Nullable Path named, @Nullable Path sourceRoot) throws IOException {
        Path trace = orDefault(named);
        return Files.isDirectory(trace) ? openDataset(trace, sourceRoot) : openRecording(trace, sourceRoot);
    }

    /** Sites are placed during conversion, so another source tree needs the recording again. */
    private Dataset openDataset(Path folder, @Nullable Path sourceRoot) throws IOException {
        Dataset dataset = Dataset.open(folder);
        if (sourceRoot == null
                || Manifest.rootName(sourceRoot).equals(dataset.manifest().sourceRoot())) {
            return dataset;
        }
        List<Path> files = new ArrayList<>();
        for (Manifest.Input input : dataset.manifest().inputs()) {
            if (!input.isUnchanged()) {
                throw new InputException("--source-root needs the recording, but " + input.path()
                        + " is gone or has changed; name the recording instead of " + folder);
            }
            files.add(Path.of(input.path()));
        }
        return convert(new RunFiles(files, List.of(), List.of()), writable(folder), sourceRoot);
    }

    private Dataset openRecording(Path recording, @Nullable Path sourceRoot) throws IOException {
        RunFiles run = RunFiles.of(recording);
        Path folder = datasetOf(recording);
        if (sourceRoot == null && Files.isDirectory(folder)) {
            try {
                Dataset earlier = Dataset.open(folder);
                if (earlier.manifest().wasMadeFrom(run.files())) {
                    return earlier;
                }
            } catch (InputException unusable) {
                // The conversion replaces it, or says why it cannot.
            }
        }
        return convert(run, writable(folder), sourceRoot);
    }

    /** A recording in somebody else's folder can be analyzed too. */
    private static Path writable(Path folder) throws IOException {
        if (Files.isWritable(folder.toAbsolutePath().getParent())) {
            return folder;
        }
        Path scratch = Files.createTempDirectory("acct-");
        Runtime.getRuntime().addShutdownHook(new Thread(() -> {
            try {
                DatasetBuilder.deleteTree(scratch);
            } catch (IOException e) {
                // The system cleans its temporary folder.
            }
        }));
        return scratch.resolve(String.valueOf(folder.getFileName()));
    }

    Dataset convert(RunFiles run, Path folder, @Nullable Path sourceRoot) throws IOException {
        if (sourceRoot != null && !Files.isDirectory(sourceRoot)) {
            throw new InputException("--source-root " + sourceRoot + " is not a folder");
        }
        try (ProgressLine progress = new ProgressLine(terminal)) {
            return Converter.convert(run, folder, sourceRoot, progress);
        }
    }

    void sayWhatIsMissing(Dataset dataset) throws IOException {
        List<String> messages = new ArrayList<>();
        for (HealthRow row : dataset.all(Tables.HEALTH)) {
            if (row.problem().concernsInput()) {
                messages.add(row.message());
            }
        }
        messages.stream().limit(MOST_MESSAGES).forEach(terminal::message);
        if (messages.size() > MOST_MESSAGES) {
            terminal.message("and " + (messages.size() - MOST_MESSAGES) + " more; `acct info` lists them");
        }
    }
}
