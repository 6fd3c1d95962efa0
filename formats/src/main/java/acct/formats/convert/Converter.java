package acct.formats.convert;

import acct.formats.InputException;
import acct.formats.Parallel;
import acct.formats.dataset.Dataset;
import acct.formats.dataset.DatasetBuilder;
import acct.formats.dataset.HealthRow;
import acct.formats.dataset.Manifest;
import acct.formats.dataset.Names;
import acct.formats.dataset.ProcessRow;
import acct.formats.dataset.Tables;
import acct.formats.raw.Loss;
import acct.formats.raw.Note;
import acct.formats.raw.Operations;
import acct.formats.raw.RawFile;
import acct.formats.raw.RunFiles;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/** Converts the raw files of one run to a dataset. */
public final class Converter {

    private final List<Recording> recordings;
    private final Program program;
    private final Progress progress;
    private final @Nullable SilentWaits silentWaits;
    private final Map<Note.Topic, NoteConverter> noteConverters = new EnumMap<>(Note.Topic.class);
    private final long totalBytes;
    private final AtomicLong doneBytes = new AtomicLong();

    /** Is told how far a conversion has come, from any thread. */
    public interface Progress {
        void reached(long bytes, long totalBytes);
    }

    private record Converted(ProcessRow process, List<HealthRow> health) {}

    private Converter(List<Recording> recordings, @Nullable Path sourceRoot, Progress progress) throws IOException {
        this.recordings = recordings;
        this.progress = progress;
        this.program = Program.of(recordings, sourceRoot);
        this.silentWaits = recordings.stream().anyMatch(Recording::usesCallbacks) ? new SilentWaits(program) : null;
        this.totalBytes = recordings.stream().mapToLong(Recording::size).sum();
        for (Recording recording : recordings) {
            recording.survey().topics().forEach(topic -> noteConverters.computeIfAbsent(topic, NoteConverters::of));
            if (recording.header().watchedErrors()) {
                noteConverters.computeIfAbsent(Note.Topic.ERRORS, NoteConverters::of);
            }
        }
    }

    /**
     * Writes the dataset, and opens it.
     *
     * @param sourceRoot where the source tree lies now, if it has moved since the build */
    public static Dataset convert(RunFiles run, Path output, @Nullable Path sourceRoot, Progress progress)
            throws IOException {
        List<Manifest.Input> inputs = new ArrayList<>();
        for (Path file : run.files()) {
            inputs.add(Manifest.Input.of(file));
        }
        try (DatasetBuilder dataset = new DatasetBuilder(output)) {
            List<Recording> recordings = Recording.survey(run.files());
            requireOneRun(recordings);
            Converter converter = new Converter(recordings, sourceRoot, progress);
            List<ProcessRow> processes = converter.writeTables(dataset, run);
            dataset.publish(converter.manifest(inputs, sourceRoot, processes));
        }
        return Dataset.open(output);
    }

    private static void requireOneRun(List<Recording> recordings) throws InputException {
        Recording first = recordings.get(0);
        for (Recording other : recordings) {
            if (!other.header().runId().equals(first.header().runId())) {
                throw new InputException(
                        first.file() + " and " + other.file() + " are from different runs; convert them one at a time");
            }
        }
    }

    private List<ProcessRow> writeTables(DatasetBuilder dataset, RunFiles run) throws IOException {
        List<ProcessRow> processes = new ArrayList<>();
        List<HealthRow> health = new ArrayList<>();
        for (String notice : run.notices()) {
            HealthRow.Problem problem =
                    run.unreadable().contains(notice) ? HealthRow.Problem.UNREADABLE : HealthRow.Problem.LEFT_OUT;
            health.add(new HealthRow(null, problem, null, notice));
        }
        for (Converted converted : Parallel.map(recordings.size(), process -> convertProcess(dataset, process))) {
            processes.add(converted.process());
            health.addAll(converted.health());
        }
        for (NoteConverter topic : noteConverters.values()) {
            topic.finish(dataset);
        }
        boolean complete = health.stream().noneMatch(row -> row.problem().losesEvents())
                && run.unreadable().isEmpty();
        health.addAll(BlindSpots.of(program, recordings));
        ProgramTables.write(dataset, program, complete, silentWaits != null);
        dataset.write(Tables.PROCESSES, processes);
        dataset.write(Tables.HEALTH, health);
        return processes;
    }

    private Converted convertProcess(DatasetBuilder dataset, int process) throws IOException {
        Recording recording = recordings.get(process);
        try (RawFile raw = RawFile.open(recording.file());
                ProcessTables tables = new ProcessTables(dataset, process, program)) {
            Dialect dialect = silentWaits != null && recording.usesCallbacks()
                    ? new CallbackDialect(tables, recording.header().runtime(), silentWaits)
                    : new GccDialect(tables, recording.header());
            NoteContext context = new NoteContext(dataset, process, recording.header(), program, tables, dialect);
            try (ProcessConverter converter = new ProcessConverter(dialect, context, noteConverters)) {
                Operations operations = raw.operations();
                long reported = 0;
                while (converter.takeSome(operations)) {
                    progress.reached(doneBytes.addAndGet(operations.bytesRead() - reported), totalBytes);
                    reported = operations.bytesRead();
                }
                progress.reached(doneBytes.addAndGet(recording.size() - reported), totalBytes);
            }
            List<HealthRow> health = new ArrayList<>(tables.health());
            for (Loss loss : recording.survey().losses()) {
                HealthRow.Problem problem =
                        HealthRow.Problem.valueOf(loss.kind().name());
                health.add(new HealthRow(
                        process, problem, loss.fromNs(), recording.file().getFileName() + ": " + loss.description()));
            }
            return new Converted(tables.summary(recording), health);
        }
    }

    private Manifest manifest(List<Manifest.Input> inputs, @Nullable Path sourceRoot, List<ProcessRow> processes) {
        List<String> recorded = new ArrayList<>(List.of(silentWaits == null ? "entry_points" : "callbacks"));
        noteConverters.keySet().forEach(topic -> recorded.add(Names.of(topic)));
        Map<String, String> notRecorded = new LinkedHashMap<>();
        if (processes.stream().allMatch(ProcessRow::modelled)) {
            notRecorded.put("device", "the program ran on the CPU; its transfers are modelled");
        }
        if (!noteConverters.containsKey(Note.Topic.ACCESSES)) {
            notRecorded.put("kernel_accesses", "data clauses do not say which bytes a kernel reads or writes");
        }
        String root = sourceRoot == null ? null : Manifest.rootName(sourceRoot);
        return new Manifest(recordings.get(0).header().runId(), inputs, root, Tables.names(), recorded, notRecorded);
    }
}
