package acct.formats.imports.nsys;

import acct.formats.dataset.DeviceWorkRow;
import acct.formats.dataset.Names;
import acct.formats.imports.trace.ExtraRecord;
import acct.formats.imports.trace.ImportedAction;
import acct.formats.imports.trace.ImportedProcess;
import acct.formats.imports.trace.ImportedSite;
import acct.formats.imports.trace.ImportedStep;
import acct.formats.model.CudaEvents;
import acct.formats.model.DeviceWork;
import com.carrotsearch.hppc.LongLongHashMap;
import java.io.IOException;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Turns one process's rows of CUDA activity into the calls that asked for it. */
final class CudaRows {
    private static final long NO_ID = 0xffff_ffffL;
    private static final int HOST_TO_DEVICE = 1;
    private static final int DEVICE_TO_HOST = 2;
    private static final int HOST_TO_ARRAY = 3;
    private static final int ARRAY_TO_HOST = 4;
    private static final int MIGRATION_UP = 11;
    private static final int MIGRATION_DOWN = 12;
    private static final int PAGEABLE = 0;
    private static final int PINNED = 1;
    private static final int EVENT_SYNC = 1;
    private static final int STREAM_WAIT_EVENT = 2;
    private static final int STREAM_SYNC = 3;
    private static final int CONTEXT_SYNC = 4;

    private static final Map<DeviceWorkRow.Kind, ImportedAction> COPIES = Map.of(
            DeviceWorkRow.Kind.UPLOAD, ImportedAction.UPLOAD, DeviceWorkRow.Kind.DOWNLOAD, ImportedAction.DOWNLOAD);

    final LongLongHashMap devicesByContext = new LongLongHashMap();
    private final Export export;
    private final ImportedProcess process;
    private final LongLongHashMap multiprocessors;
    private final CudaEvents events = new CudaEvents();
    private final Map<String, String> callNames = new HashMap<>();
    private boolean usesOpenAcc;

    CudaRows(Export export, ImportedProcess process, LongLongHashMap multiprocessors) {
        this.multiprocessors = multiprocessors;
        this.export = export;
        this.process = process;
    }

    static long known(long id) {
        return id < 0 || id == NO_ID ? ImportedStep.UNKNOWN : id;
    }

    void noteOpenAcc(ImportedStep step) {
        usesOpenAcc = true;
        if (step.action().isWork()) {
            events.noteWork(step.lane);
        }
    }

    /** {@code within} is the OpenACC operation in which the call lies, and which then stands for it. */
    void take(TimelineQuery.Source source, ResultSet row, long thread, @Nullable ImportedStep within)
            throws SQLException, IOException {
        switch (source) {
            case CUDA_EVENT ->
                events.record(
                        row.getLong(TimelineQuery.SUBJECT),
                        recordId(row),
                        deviceOf(row),
                        known(row.getLong(TimelineQuery.STREAM)),
                        row.getLong(TimelineQuery.START));
            case SYNCHRONIZATION -> synchronization(row, thread, within);
            default -> work(source, row, thread, within);
        }
    }

    private static long recordId(ResultSet row) throws SQLException {
        return Math.max(0, row.getLong(TimelineQuery.AMOUNT));
    }

    private long deviceOf(ResultSet row) throws SQLException {
        return devicesByContext.getOrDefault(row.getLong(TimelineQuery.CONTEXT), row.getLong(TimelineQuery.DEVICE));
    }

    private String callName(ResultSet row, String otherwise) throws SQLException {
        String call = export.string(row.getLong(TimelineQuery.FUNCTION));
        return call == null ? otherwise : callNames.computeIfAbsent(call, CudaEvents::plainName);
    }

    private void work(TimelineQuery.Source source, ResultSet row, long thread, @Nullable ImportedStep within)
            throws SQLException, IOException {
        long copyKind = row.getLong(TimelineQuery.KIND);
        DeviceWork work = describe(kindOf(source, copyKind), row);
        if (thread != ImportedStep.UNKNOWN) {
            work.callStartNs = row.getLong(TimelineQuery.START);
            work.callEndNs = Math.max(work.callStartNs, row.getLong(TimelineQuery.END));
        }
        if (within != null) {
            within.add(new ExtraRecord.Work(work));
            // Exports up to 2022 give an OpenACC copy no size.
            ImportedStep copy = within.latest();
            if (copy.bytes < 0 && copy.action() == COPIES.get(work.kind) && work.callStartNs <= copy.endNs) {
                copy.bytes = work.bytes;
            }
        } else if (copyKind >= MIGRATION_UP || (thread == ImportedStep.UNKNOWN && usesOpenAcc)) {
            // No call asks for a migration, and work whose call was not traced may be a directive's.
            process.add(new ExtraRecord.Work(work));
        } else {
            ImportedSite origin =
                    ImportedSite.cuda(ImportedAction.of(work.kind), callName(row, Names.of(work.kind)), work.name);
            ImportedStep step = new ImportedStep(origin, thread, row.getLong(TimelineQuery.START));
            step.endNs = work.callEndNs;
            step.device = work.device;
            step.lane = work.stream;
            step.bytes = Math.max(0, work.bytes);
            step.add(new ExtraRecord.Work(work));
            events.noteWork(step.lane);
            process.add(step);
        }
    }

    private static DeviceWorkRow.Kind kindOf(TimelineQuery.Source source, long copyKind) {
        if (source != TimelineQuery.Source.MEMCPY) {
            return source == TimelineQuery.Source.KERNEL ? DeviceWorkRow.Kind.KERNEL : DeviceWorkRow.Kind.FILL;
        }
        return switch ((int) copyKind) {
            case HOST_TO_DEVICE, HOST_TO_ARRAY, MIGRATION_UP -> DeviceWorkRow.Kind.UPLOAD;
            case DEVICE_TO_HOST, ARRAY_TO_HOST, MIGRATION_DOWN -> DeviceWorkRow.Kind.DOWNLOAD;
            default -> DeviceWorkRow.Kind.COPY;
        };
    }

    private DeviceWork describe(DeviceWorkRow.Kind kind, ResultSet row) throws SQLException {
        DeviceWork work = new DeviceWork(kind);
        work.startNs = row.getLong(TimelineQuery.DEVICE_START);
        work.endNs = row.getLong(TimelineQuery.DEVICE_END);
        work.device = known(row.getLong(TimelineQuery.DEVICE));
        work.stream = known(row.getLong(TimelineQuery.STREAM));
        long detail = row.getLong(TimelineQuery.DETAIL);
        if (kind == DeviceWorkRow.Kind.KERNEL) {
            work.name = export.string(row.getLong(TimelineQuery.SUBJECT));
            work.blocks = known(detail);
            work.multiprocessors = multiprocessors.getOrDefault(work.device, ImportedStep.UNKNOWN);
        } else {
            work.bytes = row.getLong(TimelineQuery.AMOUNT);
            if (kind != DeviceWorkRow.Kind.COPY && (detail == PAGEABLE || detail == PINNED)) {
                work.pageable = detail == PAGEABLE ? 1 : 0;
            }
        }
        return work;
    }

    private void synchronization(ResultSet row, long thread, @Nullable ImportedStep within)
            throws SQLException, IOException {
        long kind = row.getLong(TimelineQuery.KIND);
        ImportedStep step = within;
        if (step == null
                && kind >= EVENT_SYNC
                && kind <= CONTEXT_SYNC
                && (thread != ImportedStep.UNKNOWN || !usesOpenAcc)) {
            step = waitOf(row, kind, thread);
            process.begin(step);
        }
        if (step != null && kind == STREAM_WAIT_EVENT) {
            long stream = known(row.getLong(TimelineQuery.STREAM));
            step.addStreamWait(
                    row.getLong(TimelineQuery.START),
                    stream,
                    events.find(row.getLong(TimelineQuery.SUBJECT), recordId(row)));
            events.noteWork(stream);
        }
        if (step != null && within == null) {
            process.finish(step);
        }
    }

    private ImportedStep waitOf(ResultSet row, long kind, long thread) throws SQLException {
        String call = callName(row, "wait");
        ImportedAction action = kind == STREAM_WAIT_EVENT
                ? ImportedAction.CUDA_STREAM_WAIT
                : call.contains("Query") ? ImportedAction.CUDA_TEST : ImportedAction.CUDA_WAIT;
        ImportedStep step =
                new ImportedStep(ImportedSite.cuda(action, call, null), thread, row.getLong(TimelineQuery.START));
        step.endNs = row.getLong(TimelineQuery.END);
        step.device = deviceOf(row);
        long stream = known(row.getLong(TimelineQuery.STREAM));
        step.lane = kind == STREAM_WAIT_EVENT ? stream : ImportedStep.UNKNOWN;
        if (kind == STREAM_SYNC || kind == CONTEXT_SYNC) {
            step.awaited = kind == CONTEXT_SYNC ? ImportedStep.ALL : stream;
            step.sure = step.awaited != ImportedStep.UNKNOWN;
        } else {
            step.await(events, row.getLong(TimelineQuery.SUBJECT), recordId(row));
        }
        // Without its call, it may be a query that failed.
        step.sure &= row.getLong(TimelineQuery.RESULT) == 0 && thread != ImportedStep.UNKNOWN;
        return step;
    }
}
