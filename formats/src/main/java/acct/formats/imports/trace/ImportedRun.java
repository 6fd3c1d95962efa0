package acct.formats.imports.trace;

import acct.formats.InputException;
import acct.formats.Parallel;
import acct.formats.dataset.DatasetBuilder;
import acct.formats.dataset.ErrorRow;
import acct.formats.dataset.HealthRow;
import acct.formats.dataset.Manifest;
import acct.formats.dataset.Names;
import acct.formats.dataset.ProcessRow;
import acct.formats.dataset.Tables;
import acct.formats.dialects.callbacks.CallbackClaims;
import acct.formats.dialects.callbacks.SilentWaits;
import acct.formats.imports.input.ImportLimits;
import acct.formats.imports.input.ImportProgress;
import acct.formats.imports.input.Importer;
import acct.formats.model.DeviceTables;
import acct.formats.model.ProcessTables;
import acct.formats.model.Program;
import acct.formats.model.ProgramTables;
import acct.formats.model.RecordedCode;
import acct.formats.model.Site;
import acct.formats.notes.errors.Failure;
import acct.formats.raw.Callback;
import acct.formats.raw.RawHeader;
import acct.formats.symbols.CodePlace;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Collects what an importer reads, and writes it through the code that converts recordings of NVHPC's callbacks. */
public final class ImportedRun implements Closeable {
    /** An operation that is held in memory takes about half of this. */
    private static final int HEAP_BYTES_PER_HELD = 1024;

    private static final long MOST_HELD = Runtime.getRuntime().maxMemory() / HEAP_BYTES_PER_HELD;
    private static final String REMEDY = "; record the program with `acct record`";

    private final String what;
    private final Lanes lanes;
    private final List<Path> files;
    private final StepSpool spool = new StepSpool();
    private final Map<ImportedSite, Integer> originIds = new LinkedHashMap<>();
    private final List<ImportedProcess> processes = new ArrayList<>();
    private final Set<String> recorded = new TreeSet<>();
    private final Map<String, String> notRecorded = new LinkedHashMap<>();

    private long originText;
    private long rowsToNextCensus = MOST_HELD / 8;

    /** What the tool's lane numbers are. */
    public enum Lanes {
        STREAMS,
        QUEUES
    }

    private record Written(
            ProcessRow process, List<HealthRow> health, boolean synchronous, boolean ownNumbers, boolean deviceWork) {}

    /** @param what the input, as the subject of a sentence */
    public ImportedRun(String what, Lanes lanes, List<Path> files) throws IOException {
        this.what = what;
        this.lanes = lanes;
        this.files = files;
    }

    public ImportedProcess newProcess() throws InputException {
        require(ImportLimits.PROCESSES, processes.size() + 1L);
        ImportedProcess process = new ImportedProcess(this, spool.newTrack());
        processes.add(process);
        return process;
    }

    int idOf(ImportedSite origin) throws InputException {
        Integer id = originIds.get(origin);
        if (id != null) {
            return id;
        }
        originText += textLength(origin);
        require(ImportLimits.SITES, originIds.size() + 1L);
        require(ImportLimits.SITE_TEXT, originText);
        originIds.put(origin, originIds.size());
        return originIds.size() - 1;
    }

    static long textLength(ImportedSite origin) {
        return length(origin.file()) + length(origin.function()) + length(origin.subject());
    }

    private static long length(@Nullable String text) {
        return text == null ? 0 : text.length();
    }

    public void require(ImportLimits limit, long count) throws InputException {
        limit.check(count, files.get(0));
    }

    /** Is called for each row of the input, and now and then checks that what is held back still fits in memory. */
    public void countRow() throws InputException {
        if (--rowsToNextCensus > 0) {
            return;
        }
        rowsToNextCensus = MOST_HELD / 8;
        if (processes.stream().mapToLong(ImportedProcess::weight).sum() > MOST_HELD) {
            throw new InputException(files.get(0) + " has more unfinished operations than fit in "
                    + (Runtime.getRuntime().maxMemory() >> 20)
                    + " MiB; if it is not damaged, allow more with ACCT_JAVA_OPTIONS=-XmxSIZE");
        }
    }

    /** Says in the manifest that a kind of evidence is there. */
    public void holds(String evidence) {
        recorded.add(evidence);
    }

    /** Says in the manifest that a kind of evidence is missing. */
    public void lacks(String evidence, String why) {
        notRecorded.putIfAbsent(evidence, why);
    }

    /** Says that a check, or a whole analyzer, must be skipped. */
    public void cannotSupport(String check, String why) {
        lacks(Manifest.unsupported(check), why);
    }

    /** Writes all tables. */
    public Importer.Evidence write(DatasetBuilder dataset, @Nullable Path sourceRoot, ImportProgress progress)
            throws IOException {
        for (ImportedProcess process : processes) {
            process.storeAll();
            for (Failure error : process.errors) {
                if (isAtDirective(error)) {
                    idOf(siteOf(error));
                }
            }
        }
        processes.sort(Comparator.comparing(process -> Objects.requireNonNullElse(process.rank, Integer.MAX_VALUE)));
        SourceNames names = sourceRoot == null ? null : sourceNames(sourceRoot);
        List<ImportedSite> origins = originIds.keySet().stream()
                .map(origin -> names == null ? origin : origin.in(names.complete(origin.file())))
                .toList();
        List<Callback> shapes = origins.stream().map(ImportedSite::site).toList();
        Program program = program(shapes, sourceRoot);
        List<Site> sites = shapes.stream()
                .map(shape -> Objects.requireNonNull(program.site(shape)))
                .toList();
        SilentWaits silentWaits = new SilentWaits(program);
        ImportProgress byBlock = progress.in(spool.blockCount());
        List<Written> written = Parallel.map(processes.size(), number -> {
            try (ProcessTables tables = new ProcessTables(dataset, number, program);
                    DeviceTables device = new DeviceTables(dataset, number)) {
                return writeProcess(number, tables, device, origins, sites, silentWaits, byBlock);
            }
        });
        dataset.write(Tables.ERRORS, errors(program, sites, names));
        // A tool can start late, stop early or leave kinds of event out, so no directive is said not to have run.
        ProgramTables.write(dataset, program, false, true);
        dataset.write(Tables.PROCESSES, written.stream().map(Written::process).toList());
        dataset.write(
                Tables.HEALTH,
                written.stream().flatMap(each -> each.health().stream()).toList());
        return evidence(written);
    }

    private List<ErrorRow> errors(Program program, List<Site> sites, @Nullable SourceNames names) throws IOException {
        List<ErrorRow> rows = new ArrayList<>();
        for (int number = 0; number < processes.size(); number++) {
            int id = 0;
            for (Failure error : processes.get(number).errors) {
                CodePlace place = new CodePlace(error.file, (int) error.line, error.function);
                if (error.site != null) {
                    place = program.sites.get(error.site).placement.place();
                } else if (isAtDirective(error)) {
                    CodePlace corrected =
                            sites.get(idOf(siteOf(error))).placement.place();
                    place = corrected.hasLine() ? corrected : program.sources.located(place);
                    program.shownPlaces.add(place);
                } else if (error.file != null) {
                    String file = names == null ? error.file : names.complete(error.file);
                    program.sources.add(file, 0);
                    place = program.sources.located(new CodePlace(file, place.line(), place.function()));
                    program.shownPlaces.add(place);
                }
                // An OpenACC runtime ends the process with every error that it prints.
                error.fatal = (error.source == ErrorRow.Source.RUNTIME && error.cause.isError()) ? Boolean.TRUE : null;
                rows.add(error.row(number, id++, place));
            }
        }
        return rows;
    }

    private SourceNames sourceNames(Path sourceRoot) throws IOException {
        Stream<@Nullable String> ofErrors =
                processes.stream().flatMap(process -> process.errors.stream()).map(error -> error.file);
        return new SourceNames(
                Stream.concat(originIds.keySet().stream().map(ImportedSite::file), ofErrors)
                        .filter(Objects::nonNull)
                        .collect(Collectors.toSet()),
                sourceRoot);
    }

    private Program program(List<Callback> shapes, @Nullable Path sourceRoot) throws IOException {
        Set<String> folders = new LinkedHashSet<>();
        long writtenNs = 0;
        for (Path file : files) {
            folders.add(file.toAbsolutePath() + "/..");
            writtenNs = Math.max(writtenNs, Files.getLastModifiedTime(file).to(TimeUnit.NANOSECONDS));
        }
        RecordedCode code = new RecordedCode(sourceRoot, writtenNs);
        shapes.forEach(code::add);
        code.directories.addAll(folders);
        return new Program(code, (shape, binaries) -> CallbackClaims.of((Callback) shape, binaries));
    }

    /** A runtime names a directive, whose line may need correcting. A sanitizer names any statement. */
    private static boolean isAtDirective(Failure error) {
        return error.file != null && error.source == ErrorRow.Source.RUNTIME;
    }

    /** An error's place as that of an event which any directive can send, at its start or its end. */
    private static ImportedSite siteOf(Failure error) {
        return new ImportedSite(
                error.cause == ErrorRow.Cause.MAPPING ? ImportedAction.CREATE : ImportedAction.WAIT,
                error.file,
                error.line,
                error.function,
                null,
                true);
    }

    private Written writeProcess(
            int number,
            ProcessTables tables,
            DeviceTables device,
            List<ImportedSite> origins,
            List<Site> sites,
            SilentWaits silentWaits,
            ImportProgress progress)
            throws IOException {
        ImportedProcess process = processes.get(number);
        StreamQueues streams = lanes == Lanes.STREAMS ? process.streams : null;
        boolean ownNumbers = streams == null || streams.number(sites::get);
        boolean synchronous = streams != null && streams.allSynchronous();
        boolean useSource = ownNumbers && !synchronous && sites.stream().anyMatch(site -> site.directive() != null);
        ImportReplay replay = new ImportReplay(
                tables, device, process.errors, origins, sites, streams, useSource ? silentWaits : null);
        process.track.read(replay, progress);
        replay.finish();
        List<HealthRow> health = new ArrayList<>();
        process.problems.forEach(row -> health.add(new HealthRow(number, row.problem(), row.fromNs(), row.message())));
        if (streams != null && streams.hasUnknownQueues()) {
            health.add(new HealthRow(
                    number,
                    HealthRow.Problem.NO_QUEUES,
                    null,
                    what + " does not name the queues of asynchronous work" + REMEDY));
        } else if (!synchronous && tables.nextSeq() > 0) {
            health.add(new HealthRow(number, HealthRow.Problem.HIDDEN_WAITS, null, what + " does not show every wait"));
        }
        return new Written(row(number, tables), health, synchronous, ownNumbers, device.workCount() > 0);
    }

    private ProcessRow row(int number, ProcessTables tables) {
        ImportedProcess process = processes.get(number);
        boolean openAcc = lanes == Lanes.QUEUES || process.actions.stream().anyMatch(action -> !action.isCuda());
        return new ProcessRow(
                number,
                process.rank,
                process.host,
                process.pid,
                process.program,
                Names.of(openAcc ? process.runtime : RawHeader.Vendor.NONE),
                tables.nextSeq() > 0 && !tables.isAccelerated(),
                process.startEpochNs,
                tables.endNs(),
                null,
                process.threadsWithEvents.cardinality(),
                tables.nextSeq(),
                tables.transferCount());
    }

    private Importer.Evidence evidence(List<Written> written) {
        if (written.stream().anyMatch(Written::deviceWork)) {
            holds("device");
        } else {
            lacks("device", what + " does not say when the device worked");
        }
        processes.forEach(process ->
                process.actions.forEach(action -> recorded.add(action.isCuda() ? "cuda_calls" : "callbacks")));
        if (lanes == Lanes.STREAMS) {
            lacks("host_errors", what + " shows no crash on the host, and no message of a runtime" + REMEDY);
        }
        String noAddresses = what + " does not hold the addresses of data";
        lacks("addresses", noAddresses);
        lacks("kernel_accesses", what + " does not say which bytes a kernel reads or writes");
        if (!written.stream().allMatch(Written::ownNumbers)) {
            lacks(
                    "queue_numbers",
                    "the source does not give every stream's queue, so queues have their CUDA streams' numbers");
        }
        if (!written.stream().allMatch(Written::synchronous)) {
            cannotSupport("queue-race", noAddresses + REMEDY);
            cannotSupport("pending-at-exit", what + " does not show every wait, nor the program's end" + REMEDY);
        } else {
            cannotSupport("pending-at-exit", what + " does not show the program's end" + REMEDY);
        }
        cannotSupport("redundant-wait", what + " may lack work that a wait was needed for" + REMEDY);
        cannotSupport("data", noAddresses + REMEDY);
        return new Importer.Evidence(List.copyOf(recorded), notRecorded);
    }

    @Override
    public void close() throws IOException {
        spool.close();
    }
}
