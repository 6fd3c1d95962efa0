package acct.formats.imports.nsys;

import acct.formats.InputException;
import acct.formats.imports.input.ImportProgress;
import acct.formats.imports.trace.ExtraRecord;
import acct.formats.imports.trace.ImportedAction;
import acct.formats.imports.trace.ImportedProcess;
import acct.formats.imports.trace.ImportedRun;
import acct.formats.imports.trace.ImportedSite;
import acct.formats.imports.trace.ImportedStep;
import acct.formats.model.CudaEvents;
import com.carrotsearch.hppc.LongLongHashMap;
import com.carrotsearch.hppc.LongObjectHashMap;
import java.io.IOException;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.PriorityQueue;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Reads one export. CUDA calls count only outside OpenACC operations, which say more about the same work. */
final class ExportReader {
    static final int THREAD_BITS = 24;
    private static final long ID_MASK = (1L << THREAD_BITS) - 1;
    private static final String GPUS = "TARGET_INFO_GPU";
    private static final int HOST_DEVICE = 2;
    private static final int IMPLICIT_WAIT = 8;

    /** By eventKind, from 1. */
    private static final List<ImportedAction> ACTIONS = List.of(
            ImportedAction.INIT,
            ImportedAction.SHUTDOWN,
            ImportedAction.SHUTDOWN,
            ImportedAction.LAUNCH,
            ImportedAction.UPLOAD,
            ImportedAction.DOWNLOAD,
            ImportedAction.WAIT,
            ImportedAction.WAIT,
            ImportedAction.COMPUTE,
            ImportedAction.UPDATE,
            ImportedAction.ENTER_DATA,
            ImportedAction.EXIT_DATA,
            ImportedAction.CREATE,
            ImportedAction.DELETE,
            ImportedAction.ALLOC,
            ImportedAction.FREE);

    private final Export export;
    private final ImportedRun run;
    private final Map<Long, Traced> processes = new TreeMap<>();
    private final LongLongHashMap multiprocessors = new LongLongHashMap();
    private final LongObjectHashMap<Open> openByThread = new LongObjectHashMap<>();
    private final PriorityQueue<Open> openByEnd =
            new PriorityQueue<>(Comparator.comparingLong(open -> open.step().endNs));

    private record Traced(ImportedProcess process, CudaRows cuda, FailedCalls failures) {}

    private record Open(ImportedStep step, long thread, ImportedProcess process) {}

    ExportReader(Export export, ImportedRun run) {
        this.export = export;
        this.run = run;
    }

    void read(ImportProgress progress) throws SQLException, IOException {
        TimelineQuery timeline = new TimelineQuery(export);
        if (timeline.isEmpty()) {
            throw new InputException(export.file
                    + " holds no OpenACC or CUDA activity; profile with `nsys profile --trace openacc,cuda,nvtx`");
        }
        if (export.has(TimelineQuery.CALLS)) {
            run.holds("errors");
        } else {
            run.lacks("errors", "the export has no CUDA calls, which would show errors");
        }
        if (!export.column(GPUS, "smCount", "").isEmpty()) {
            export.forEach(
                    "SELECT " + export.column(GPUS, "cuDevice", "id") + ", smCount FROM " + GPUS + " WHERE smCount > 0",
                    row -> multiprocessors.putIfAbsent(row.getLong(1), row.getLong(2)));
        }
        export.report(timeline.rows(), progress);
        findContexts();
        timeline.forEach(this::take);
        finishBefore(Long.MAX_VALUE);
        describeProcesses();
    }

    private Traced process(long globalId) throws InputException {
        Traced traced = processes.get(globalId >> THREAD_BITS);
        if (traced == null) {
            ImportedProcess process = run.newProcess();
            process.pid = globalId >> THREAD_BITS & ID_MASK;
            traced = new Traced(process, new CudaRows(export, process, multiprocessors), new FailedCalls(process));
            processes.put(globalId >> THREAD_BITS, traced);
        }
        return traced;
    }

    /** Real exports give every wait device 0, so a wait's device is taken from other work of its context. */
    private void findContexts() throws SQLException, IOException {
        for (TimelineQuery.Source source : List.of(TimelineQuery.Source.MEMCPY, TimelineQuery.Source.KERNEL)) {
            if (export.has(source.table())) {
                export.forEach(
                        "SELECT DISTINCT globalPid, contextId, deviceId FROM " + source.table(),
                        row -> process(row.getLong(1)).cuda().devicesByContext.put(row.getLong(2), row.getLong(3)));
            }
        }
    }

    private void take(ResultSet row) throws SQLException, IOException {
        run.countRow();
        long start = row.getLong(TimelineQuery.START);
        long thread = row.getLong(TimelineQuery.THREAD);
        TimelineQuery.Source source = TimelineQuery.Source.ALL.get(row.getInt(TimelineQuery.SOURCE));
        finishBefore(start);
        Open open = openByThread.get(thread);
        if (source.isOpenAcc()) {
            openAcc(row, thread, start, open);
            return;
        }
        Traced traced = process(thread);
        ImportedStep within = open == null ? null : open.step();
        switch (source) {
            case RANGE_START -> {
                String text = row.getString(TimelineQuery.DETAIL);
                traced.process()
                        .add(new ExtraRecord.RangeStart(
                                row.getLong(TimelineQuery.AMOUNT),
                                traced.process().numberOf(thread),
                                start,
                                text != null ? text : export.string(row.getLong(TimelineQuery.SUBJECT))));
            }
            case RANGE_END -> traced.process().add(new ExtraRecord.RangeEnd(row.getLong(TimelineQuery.AMOUNT), start));
            case FAILED_CALL -> {
                String call =
                        Objects.requireNonNullElse(export.string(row.getLong(TimelineQuery.FUNCTION)), "a CUDA call");
                traced.failures()
                        .take(
                                CudaEvents.plainName(call),
                                row.getInt(TimelineQuery.RESULT),
                                thread,
                                row.getLong(TimelineQuery.END),
                                within);
            }
            default -> traced.cuda().take(source, row, (thread & ID_MASK) == 0 ? ImportedStep.UNKNOWN : thread, within);
        }
    }

    private void openAcc(ResultSet row, long thread, long start, @Nullable Open open) throws SQLException, IOException {
        long kind = row.getLong(TimelineQuery.KIND);
        if (kind < 1 || kind > ACTIONS.size()) {
            return;
        }
        ImportedAction action = ACTIONS.get((int) kind - 1);
        long end = row.getLong(TimelineQuery.END);
        // A bare wait is a wait for each stream, all open at once.
        boolean joins =
                open != null && action == ImportedAction.WAIT && open.step().action() == ImportedAction.WAIT;
        boolean nested = open != null
                && open.step().hasRoom()
                && (joins || (!action.isConstruct() && open.step().action().isConstruct() && end <= open.step().endNs));
        if (nested && action.isBookkeeping()) {
            return;
        }
        // Exports give the runtime's own waits the kind of explicit ones; they differ in lying inside a construct.
        ImportedSite origin = new ImportedSite(
                action,
                export.string(row.getLong(TimelineQuery.FILE)),
                Math.max(0, row.getLong(TimelineQuery.LINE)),
                export.string(row.getLong(TimelineQuery.FUNCTION)),
                export.string(row.getLong(TimelineQuery.SUBJECT)),
                kind == IMPLICIT_WAIT || (nested && !joins && action == ImportedAction.WAIT));
        ImportedStep step = new ImportedStep(origin, thread, start);
        step.endNs = Math.max(start, end);
        step.device = CudaRows.known(row.getLong(TimelineQuery.DEVICE));
        step.lane = CudaRows.known(row.getLong(TimelineQuery.STREAM));
        step.bytes = row.getLong(TimelineQuery.AMOUNT);
        step.onHost = row.getLong(TimelineQuery.DETAIL) == HOST_DEVICE;
        Traced traced = process(thread);
        traced.cuda().noteOpenAcc(step);
        if (nested && open != null) {
            open.step().add(step);
        } else {
            traced.process().begin(step);
            Open begun = new Open(step, thread, traced.process());
            openByThread.put(thread, begun);
            openByEnd.add(begun);
        }
    }

    private void finishBefore(long ns) throws IOException {
        while (!openByEnd.isEmpty() && openByEnd.element().step().endNs <= ns) {
            Open ended = openByEnd.remove();
            if (ended.equals(openByThread.get(ended.thread()))) {
                openByThread.remove(ended.thread());
            }
            ended.process().finish(ended.step());
        }
    }

    /** The tables that hold the run's environment are never read. */
    private void describeProcesses() throws SQLException, IOException {
        if (export.has("TARGET_INFO_SESSION_START_TIME")) {
            export.forEach(
                    "SELECT utcEpochNs FROM TARGET_INFO_SESSION_START_TIME WHERE utcEpochNs > 0 LIMIT 1", row -> {
                        for (Traced traced : processes.values()) {
                            traced.process().startEpochNs = row.getLong(1);
                        }
                    });
        }
        if (export.has("PROCESSES")) {
            export.forEach("SELECT globalPid, substr(name, 1, 4096) FROM PROCESSES", row -> {
                Traced traced = processes.get(row.getLong(1) >> THREAD_BITS);
                if (traced != null) {
                    traced.process().program = row.getString(2);
                }
            });
        }
    }
}
