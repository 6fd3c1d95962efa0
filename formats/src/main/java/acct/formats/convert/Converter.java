package acct.formats.convert;

import acct.formats.InputException;
import acct.formats.Outcome;
import acct.formats.Scheduler;
import acct.formats.dataset.CounterSetupRow;
import acct.formats.dataset.Dataset;
import acct.formats.dataset.DatasetBuilder;
import acct.formats.dataset.HealthRow;
import acct.formats.dataset.Manifest;
import acct.formats.dataset.Names;
import acct.formats.dataset.ProcessRow;
import acct.formats.dataset.Tables;
import acct.formats.model.Program;
import acct.formats.model.ProgramTables;
import acct.formats.model.RecordedCode;
import acct.formats.raw.Note;
import acct.formats.raw.RunFiles;
import acct.formats.raw.SurveyedFile;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/** Converts the raw files of one run to a dataset: a task surveys each file, and then a task converts each. */
public final class Converter {
    private final Scheduler scheduler;
    private final RecordedCode recordedCode;
    private final List<SurveyedFile> recordings = new ArrayList<>();
    private final Set<Note.Topic> topics = EnumSet.noneOf(Note.Topic.class);
    private final List<ProcessRow> processes = new ArrayList<>();
    private final List<HealthRow> health = new ArrayList<>();
    private final List<CounterSetupRow> counterSetups = new ArrayList<>();

    /** Is told how far a conversion has come, from any thread. */
    public interface Progress {
        void reached(long bytes, long totalBytes);
    }

    private record Surveyor() implements Scheduler.Task<Surveyor, Path, SurveyedFile>, Scheduler.Recipe<Surveyor> {
        @Override
        public Surveyor make() {
            return this;
        }

        @Override
        public SurveyedFile run(Surveyor shared, Path file) throws IOException {
            return SurveyedFile.survey(file);
        }
    }

    private Converter(Scheduler scheduler, @Nullable Path sourceRoot) {
        this.scheduler = scheduler;
        this.recordedCode = new RecordedCode(sourceRoot, 0);
        if (sourceRoot != null) {
            recordedCode.folders.add(sourceRoot);
        }
    }

    /**
     * Writes the dataset, and opens it.
     *
     * @param sourceRoot where the source tree lies now, if it has moved since the build
     */
    public static Dataset convert(RunFiles run, Path output, @Nullable Path sourceRoot, Progress progress)
            throws IOException {
        return convert(run, output, sourceRoot, progress, Scheduler.LOCAL);
    }

    /** The same, with the tasks run by {@code scheduler}. Only those on this machine count as progress. */
    public static Dataset convert(
            RunFiles run, Path output, @Nullable Path sourceRoot, Progress progress, Scheduler scheduler)
            throws IOException {
        if (sourceRoot != null && !RecordedCode.isLocal(sourceRoot)) {
            throw new InputException("the source root " + sourceRoot + " must be a local or mounted folder");
        }
        List<Manifest.Input> inputs = new ArrayList<>();
        for (Path file : run.files()) {
            inputs.add(Manifest.Input.of(file));
        }
        try (DatasetBuilder dataset = new DatasetBuilder(output)) {
            Converter converter = new Converter(scheduler, sourceRoot);
            converter.survey(run);
            converter.writeTables(dataset, progress);
            dataset.publish(converter.manifest(inputs));
        }
        return Dataset.open(output);
    }

    private void survey(RunFiles run) throws IOException {
        List<String> failures = new ArrayList<>();
        Surveyor surveyor = new Surveyor();
        scheduler.forEachInOrder(surveyor, surveyor, run.files(), new Outcome.Contained<>(surveyor), outcome -> {
            SurveyedFile recording = outcome.result();
            if (recording == null) {
                failures.add(outcome.damage());
            } else {
                add(recording);
            }
        });
        if (recordings.isEmpty()) {
            throw new InputException(failures.get(0));
        }
        requireOneRun();
        for (RunFiles.Notice notice : run.notices()) {
            health.add(
                    new HealthRow(null, HealthRow.Problem.valueOf(notice.kind().name()), null, notice.text()));
        }
        for (String failure : failures) {
            health.add(new HealthRow(null, HealthRow.Problem.UNREADABLE, null, "left out: " + failure));
        }
    }

    private void add(SurveyedFile recording) {
        recordedCode.add(recording);
        topics.addAll(recording.survey().topics());
        if (recording.header().watchedErrors()) {
            topics.add(Note.Topic.ERRORS);
        }
        recordings.add(recording.withoutCode());
    }

    private void requireOneRun() throws InputException {
        SurveyedFile first = recordings.get(0);
        for (SurveyedFile other : recordings) {
            if (!other.header().runId().equals(first.header().runId())) {
                throw new InputException(
                        first.file() + " and " + other.file() + " are from different runs; convert them one at a time");
            }
        }
    }

    private void writeTables(DatasetBuilder dataset, Progress progress) throws IOException {
        long totalBytes = recordings.stream().mapToLong(SurveyedFile::size).sum();
        AtomicLong doneBytes = new AtomicLong();
        Conversion.Plan plan = new Conversion.Plan(recordedCode, usesCallbacks(), topics, dataset.folders());
        Conversion conversion = new Conversion(plan, bytes -> progress.reached(doneBytes.addAndGet(bytes), totalBytes));
        Program program = conversion.program;
        List<Conversion.Numbered> items = new ArrayList<>();
        for (SurveyedFile recording : recordings) {
            items.add(new Conversion.Numbered(items.size(), recording));
        }
        scheduler.forEachInOrder(
                conversion,
                new Conversion.Recipe(plan, program.digest()),
                items,
                new Conversion.Task(),
                converted -> add(converted, program));
        boolean complete = health.stream().noneMatch(row -> row.problem().isIncomplete());
        health.addAll(BlindSpots.of(program, recordings));
        ProgramTables.write(dataset, program, complete, usesCallbacks());
        dataset.write(Tables.COUNTER_SETUPS, counterSetups);
        dataset.write(Tables.PROCESSES, processes);
        dataset.write(Tables.HEALTH, health);
    }

    private void add(Conversion.Converted converted, Program program) {
        processes.add(converted.process());
        health.addAll(converted.health());
        if (converted.counterSetup() != null) {
            counterSetups.add(converted.counterSetup());
        }
        program.markUsed(converted.usedSites());
        program.shownPlaces.addAll(converted.shownPlaces());
    }

    private boolean usesCallbacks() {
        return recordings.stream().anyMatch(SurveyedFile::usesCallbacks);
    }

    private Manifest manifest(List<Manifest.Input> inputs) {
        List<String> recorded = new ArrayList<>(List.of(usesCallbacks() ? "callbacks" : "entry_points"));
        topics.forEach(topic -> recorded.add(Names.of(topic)));
        Map<String, String> notRecorded = new LinkedHashMap<>();
        if (processes.stream().allMatch(ProcessRow::modelled)) {
            notRecorded.put("device", "the program ran on the CPU; its transfers are modelled");
        }
        if (!topics.contains(Note.Topic.ACCESSES)) {
            notRecorded.put("kernel_accesses", "data clauses do not say which bytes a kernel reads or writes");
        }
        String root = recordedCode.sourceRoot == null ? null : Manifest.rootName(recordedCode.sourceRoot);
        return new Manifest(recordings.get(0).header().runId(), inputs, root, Tables.names(), recorded, notRecorded);
    }
}
