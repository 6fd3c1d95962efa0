package acct.cli;

import acct.formats.InputException;
import acct.formats.Scheduler;
import acct.formats.convert.Converter;
import acct.formats.dataset.Dataset;
import acct.formats.dataset.DatasetBuilder;
import acct.formats.dataset.HealthRow;
import acct.formats.dataset.Manifest;
import acct.formats.dataset.Tables;
import acct.formats.imports.Import;
import acct.formats.raw.RawFile;
import acct.formats.raw.RunFiles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Opens what the user names as a TRACE: a dataset; or a recording or another tool's output, converted first. */
final class Traces {
    static final String PARAMETER =
            "A recording, a dataset, or a file to import.%nDefault: raw.bin or raw.acct in this folder.";
    static final Path DEFAULT_RECORDING = Path.of("raw.bin");
    private static final int MOST_MESSAGES = 10;

    private final Terminal terminal;
    private final Scheduler scheduler;

    Traces(Terminal terminal) {
        this(terminal, Scheduler.LOCAL);
    }

    Traces(Terminal terminal, Scheduler scheduler) {
        this.terminal = terminal;
        this.scheduler = scheduler;
    }

    /** The importers read local files, and run on this machine only. */
    Import foreign(List<Path> inputs) throws IOException {
        if (!scheduler.equals(Scheduler.LOCAL)) {
            throw new InputException(
                    inputs.get(0) + " is neither a recording nor a dataset; import it with `acct convert` first");
        }
        return Import.of(inputs);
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
        Path named = Files.isDirectory(recording) ? recording.toAbsolutePath().normalize() : recording;
        String name = String.valueOf(named.getFileName());
        return named.resolveSibling(name.replaceFirst("\\.bin(\\.old)?$", "$1") + ".acct");
    }

    Dataset open(@Nullable Path named, @Nullable Path sourceRoot) throws IOException {
        Dataset dataset = openQuietly(named, sourceRoot);
        sayWhatIsMissing(dataset);
        return dataset;
    }

    Dataset openQuietly(@Nullable Path named, @Nullable Path sourceRoot) throws IOException {
        Path trace = orDefault(named);
        if (Dataset.exists(trace)) {
            return openDataset(trace, sourceRoot);
        }
        return isForeign(trace) ? openImport(trace, sourceRoot) : openRecording(trace, sourceRoot);
    }

    /** A missing, empty or unreadable file is left to the reader of recordings, which says what is wrong. */
    static boolean isForeign(Path input) throws IOException {
        return Files.isDirectory(input)
                || (Files.isRegularFile(input) && Files.size(input) > 0 && !RawFile.hasMagic(input));
    }

    /** Only `acct convert` leaves a dataset beside another tool's files. */
    private Dataset openImport(Path input, @Nullable Path sourceRoot) throws IOException {
        Import foreign = foreign(List.of(input));
        Path folder = datasetOf(input);
        Dataset earlier = sourceRoot == null ? current(folder, foreign.files()) : null;
        return earlier != null ? earlier : convert(foreign, temporary(folder), sourceRoot);
    }

    /** The dataset in that folder, if it was made from these files as they are now. */
    private static @Nullable Dataset current(Path folder, List<Path> files) throws IOException {
        try {
            Dataset earlier = Dataset.open(folder);
            return earlier.manifest().wasMadeFrom(files) ? earlier : null;
        } catch (InputException unusable) {
            // The conversion replaces it, or says why it cannot.
            return null;
        }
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
        return !files.isEmpty() && isForeign(files.get(0))
                ? convert(foreign(files), writable(folder), sourceRoot)
                : convert(new RunFiles(files, List.of(), List.of()), writable(folder), sourceRoot);
    }

    private Dataset openRecording(Path recording, @Nullable Path sourceRoot) throws IOException {
        RunFiles run = RunFiles.of(recording);
        Path folder = datasetOf(recording);
        Dataset earlier = sourceRoot == null ? current(folder, run.files()) : null;
        return earlier != null ? earlier : convert(run, writable(folder), sourceRoot);
    }

    /** A recording in somebody else's folder can be analyzed too. */
    private static Path writable(Path folder) throws IOException {
        return Files.isWritable(folder.toAbsolutePath().getParent()) ? folder : temporary(folder);
    }

    /** A place for a dataset of that name, until acct ends. */
    private static Path temporary(Path folder) throws IOException {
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

    private static void requireFolder(@Nullable Path sourceRoot) throws InputException {
        if (sourceRoot != null && !Files.isDirectory(sourceRoot)) {
            throw new InputException("--source-root " + sourceRoot + " is not a folder");
        }
    }

    Dataset convert(Import foreign, Path folder, @Nullable Path sourceRoot) throws IOException {
        requireFolder(sourceRoot);
        try (ProgressLine progress = new ProgressLine(terminal)) {
            return foreign.convert(folder, sourceRoot, progress);
        }
    }

    Dataset convert(RunFiles run, Path folder, @Nullable Path sourceRoot) throws IOException {
        requireFolder(sourceRoot);
        try (ProgressLine progress = new ProgressLine(terminal)) {
            return Converter.convert(run, folder, sourceRoot, progress, scheduler);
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
