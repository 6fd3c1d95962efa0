package acct.cli.batch;

import acct.cli.render.ProgressLine;
import acct.cli.render.Terminal;
import acct.formats.InputException;
import acct.formats.Scheduler;
import acct.formats.UserPaths;
import acct.formats.convert.Converter;
import acct.formats.dataset.Dataset;
import acct.formats.dataset.DatasetBuilder;
import acct.formats.dataset.HealthRow;
import acct.formats.dataset.Holdings;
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
public final class Traces {
    public static final String PARAMETER =
            "A recording, a dataset, or a file to import.%nDefault: raw.bin or raw.acct in this folder.";
    public static final Path DEFAULT_RECORDING = Path.of("raw.bin");
    private static final int MOST_MESSAGES = 10;

    private final Terminal terminal;
    private final Scheduler scheduler;

    private interface Conversion {
        Dataset into(Path folder) throws IOException;
    }

    public Traces(Terminal terminal) {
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
    public static Path orDefault(@Nullable Path trace) throws IOException {
        if (trace != null) {
            return trace;
        } else if (RunFiles.exists(DEFAULT_RECORDING)) {
            return DEFAULT_RECORDING;
        } else if (Dataset.isSuperseded(datasetOf(DEFAULT_RECORDING))) {
            throw new InputException("nothing was recorded by the last run here, or its raw.bin is gone; raw.acct holds"
                    + " an earlier run, so name it if you mean that one");
        } else if (Files.isDirectory(datasetOf(DEFAULT_RECORDING))) {
            return datasetOf(DEFAULT_RECORDING);
        } else if (RunFiles.exists(Path.of(DEFAULT_RECORDING + ".old"))) {
            throw new InputException("nothing was recorded by the last run here; raw.bin.old holds an earlier run");
        }
        throw new InputException(
                "there is no raw.bin or raw.acct here; name a trace, or make one with `acct record -- PROGRAM`");
    }

    /** Where a recording's dataset goes: raw.acct for raw.bin, and raw.old.acct for raw.bin.old. */
    public static Path datasetOf(Path recording) {
        Path named = Files.isDirectory(recording) ? UserPaths.absolute(recording) : recording;
        String name = String.valueOf(named.getFileName());
        return named.resolveSibling(name.replaceFirst("\\.bin(\\.old)?$", "$1") + ".acct");
    }

    public Dataset open(@Nullable Path named, @Nullable Path sourceRoot) throws IOException {
        Dataset dataset = openQuietly(named, sourceRoot);
        sayWhatIsMissing(dataset);
        return dataset;
    }

    /** Converts a run that has just been recorded under that name. */
    public Dataset open(RunFiles run, Path recording, @Nullable Path sourceRoot) throws IOException {
        Dataset dataset = convert(run, datasetOf(recording), sourceRoot);
        sayWhatIsMissing(dataset);
        return dataset;
    }

    public Dataset openQuietly(@Nullable Path named, @Nullable Path sourceRoot) throws IOException {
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
        Dataset stored = sourceRoot == null ? stored(folder) : null;
        return stored != null && stored.manifest().wasMadeFrom(foreign.files())
                ? stored
                : convert(foreign, temporary(folder), sourceRoot);
    }

    private static @Nullable Dataset stored(Path folder) throws IOException {
        try {
            Dataset stored = Dataset.open(folder);
            stored.all(Tables.HEALTH);
            return stored;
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
            Path file = UserPaths.parse(input.path());
            if (file == null || !input.isUnchanged()) {
                throw new InputException("--source-root needs the recording, but " + input.path()
                        + " is gone or has changed; name the recording instead of " + folder);
            }
            files.add(file);
        }
        if (!files.isEmpty() && isForeign(files.get(0))) {
            return convertAgain(dataset, into -> convert(foreign(files), into, sourceRoot));
        }
        RunFiles run = new RunFiles(files, noticesOf(dataset));
        return convertAgain(dataset, into -> convert(run, into, sourceRoot));
    }

    private Dataset openRecording(Path recording, @Nullable Path sourceRoot) throws IOException {
        RunFiles run = RunFiles.of(recording);
        Path folder = datasetOf(recording);
        Dataset stored = stored(folder);
        if (stored == null || !stored.manifest().runId().equals(run.runId())) {
            return convert(run, isWritable(folder) ? folder : temporary(folder), sourceRoot);
        }
        boolean current = sourceRoot == null
                && stored.manifest().wasMadeFrom(run.files())
                && lacks(noticesOf(stored)).equals(lacks(run.notices()));
        return current ? stored : convertAgain(stored, into -> convert(run, into, sourceRoot));
    }

    private static List<RunFiles.Notice> noticesOf(Dataset dataset) throws IOException {
        List<RunFiles.Notice> notices = new ArrayList<>();
        for (HealthRow row : dataset.all(Tables.HEALTH)) {
            for (RunFiles.Notice.Kind kind : RunFiles.Notice.Kind.values()) {
                if (kind.name().equals(row.problem().name())) {
                    notices.add(new RunFiles.Notice(kind, row.message()));
                }
            }
        }
        return notices;
    }

    private static List<RunFiles.Notice.Kind> lacks(List<RunFiles.Notice> notices) {
        return notices.stream()
                .filter(RunFiles.Notice::isIncomplete)
                .map(RunFiles.Notice::kind)
                .toList();
    }

    /** The stored dataset is replaced only if nothing is lost by that. If both have the same records, it also serves. */
    private Dataset convertAgain(Dataset stored, Conversion conversion) throws IOException {
        Path folder = stored.folder().toRealPath();
        Path candidate = isWritable(folder) ? removedAtExit(DatasetBuilder.candidateFor(folder)) : temporary(folder);
        Dataset fresh = conversion.into(candidate);
        Holdings holdings = Holdings.of(fresh);
        if (!holdings.lackSomethingOf(folder)) {
            if (!isWritable(folder)) {
                return fresh;
            }
            DatasetBuilder.replace(folder, candidate);
            return Dataset.open(stored.folder());
        } else if (holdings.haveSameRecordsAs(Holdings.of(stored))
                && lacks(noticesOf(stored)).equals(lacks(noticesOf(fresh)))) {
            terminal.message("using " + stored.folder() + " as it is: the program or its source has changed or moved"
                    + " since it was converted, so converting again would lose lines");
            return stored;
        }
        terminal.message(
                stored.folder() + " is kept, since it holds what a conversion no longer finds; name it to use it");
        return fresh;
    }

    /** A recording in somebody else's folder can be analyzed too. */
    private static boolean isWritable(Path folder) {
        return Files.isWritable(folder.toAbsolutePath().getParent());
    }

    /** A place for a dataset of that name, until acct ends. */
    private static Path temporary(Path folder) throws IOException {
        return removedAtExit(Files.createTempDirectory("acct-")).resolve(String.valueOf(folder.getFileName()));
    }

    private static Path removedAtExit(Path scratch) {
        Runtime.getRuntime().addShutdownHook(new Thread(() -> {
            try {
                DatasetBuilder.deleteTree(scratch);
            } catch (IOException e) {
                // The system or a later conversion removes it.
            }
        }));
        return scratch;
    }

    private static @Nullable Path absolute(@Nullable Path sourceRoot) throws InputException {
        if (sourceRoot != null && !Files.isDirectory(sourceRoot)) {
            throw new InputException("--source-root " + sourceRoot + " is not a folder");
        }
        return sourceRoot == null ? null : UserPaths.absolute(sourceRoot);
    }

    Dataset convert(Import foreign, Path folder, @Nullable Path sourceRoot) throws IOException {
        try (ProgressLine progress = new ProgressLine(terminal)) {
            return foreign.convert(folder, absolute(sourceRoot), progress);
        }
    }

    Dataset convert(RunFiles run, Path folder, @Nullable Path sourceRoot) throws IOException {
        try (ProgressLine progress = new ProgressLine(terminal)) {
            return Converter.convert(run, folder, absolute(sourceRoot), progress, scheduler);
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
