package acct.formats.convert;

import acct.formats.InputException;
import acct.formats.Scheduler;
import acct.formats.dataset.CounterSetupRow;
import acct.formats.dataset.DatasetBuilder;
import acct.formats.dataset.HealthRow;
import acct.formats.dataset.ProcessRow;
import acct.formats.dialects.callbacks.CallbackClaims;
import acct.formats.dialects.callbacks.CallbackDialect;
import acct.formats.dialects.callbacks.SilentWaits;
import acct.formats.dialects.gcc.GccClaims;
import acct.formats.dialects.gcc.GccDialect;
import acct.formats.model.Dialect;
import acct.formats.model.ProcessTables;
import acct.formats.model.Program;
import acct.formats.model.RecordedCode;
import acct.formats.notes.NoteContext;
import acct.formats.raw.Callback;
import acct.formats.raw.EntryCall;
import acct.formats.raw.Loss;
import acct.formats.raw.Note;
import acct.formats.raw.Operations;
import acct.formats.raw.RawFile;
import acct.formats.raw.SurveyedFile;
import acct.formats.symbols.CodePlace;
import java.io.IOException;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Set;
import java.util.function.LongConsumer;
import org.jspecify.annotations.Nullable;

/** What the conversions of a run's processes share, and the conversion of one. */
final class Conversion {
    final Program program;
    private final Plan plan;
    private final @Nullable SilentWaits silentWaits;
    private final LongConsumer progress;

    /**
     * What is known after the survey.
     *
     * @param callbacks whether some process was recorded through callbacks
     */
    record Plan(RecordedCode recordedCode, boolean callbacks, Set<Note.Topic> topics, DatasetBuilder.Folders folders)
            implements Serializable {}

    /** Another machine reads the binaries and the source for itself, and must find the same. */
    record Recipe(Plan plan, long digest) implements Scheduler.Recipe<Conversion> {
        @Override
        public Conversion make() throws IOException {
            Conversion conversion = new Conversion(plan, bytes -> {});
            if (conversion.program.digest() != digest) {
                throw new InputException("a worker does not see the same binaries and source as the driver;"
                        + " put them, and addr2line, at the same paths on all machines");
            }
            return conversion;
        }
    }

    record Numbered(int process, SurveyedFile recording) implements Serializable {}

    /** The sites and places may include those of other processes that were converted nearby. */
    record Converted(
            ProcessRow process,
            List<HealthRow> health,
            @Nullable CounterSetupRow counterSetup,
            BitSet usedSites,
            List<CodePlace> shownPlaces)
            implements Serializable {}

    record Task() implements Scheduler.Task<Conversion, Numbered, Converted> {
        @Override
        public Converted run(Conversion conversion, Numbered item) throws IOException {
            DatasetBuilder attempt = DatasetBuilder.attempt(conversion.plan.folders());
            Converted converted = conversion.convert(attempt, item.process(), item.recording());
            attempt.commit();
            return converted;
        }
    }

    /** @param progress is told of each further piece of a file that is done, from any thread */
    Conversion(Plan plan, LongConsumer progress) throws IOException {
        this.plan = plan;
        this.progress = progress;
        this.program = new Program(
                plan.recordedCode(),
                (shape, binaries) -> shape instanceof EntryCall call
                        ? GccClaims.of(call, binaries)
                        : CallbackClaims.of((Callback) shape, binaries));
        this.silentWaits = plan.callbacks() ? new SilentWaits(program) : null;
    }

    private Converted convert(DatasetBuilder dataset, int process, SurveyedFile recording) throws IOException {

        try (RawFile raw = RawFile.open(recording.file());
                ProcessTables tables = new ProcessTables(dataset, process, program)) {
            Dialect dialect = silentWaits != null && recording.usesCallbacks()
                    ? new CallbackDialect(tables, recording.header().runtime(), silentWaits)
                    : new GccDialect(tables, recording.header());
            NoteContext context = new NoteContext(dataset, process, recording.header(), tables, dialect);
            try (ProcessConverter converter = new ProcessConverter(dialect, context, plan.topics())) {
                Operations operations = raw.operations();
                long reported = 0;
                while (converter.takeSome(operations)) {
                    progress.accept(operations.bytesRead() - reported);
                    reported = operations.bytesRead();
                }
                progress.accept(recording.size() - reported);
            }
            List<HealthRow> health = new ArrayList<>(tables.health());
            for (Loss loss : recording.survey().losses()) {
                HealthRow.Problem problem =
                        HealthRow.Problem.valueOf(loss.kind().name());
                health.add(new HealthRow(
                        process, problem, loss.fromNs(), recording.file().getFileName() + ": " + loss.description()));
            }
            return new Converted(
                    tables.summary(recording),
                    health,
                    context.counterSetup,
                    program.usedSites(),
                    List.copyOf(program.shownPlaces));
        }
    }
}
