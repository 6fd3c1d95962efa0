package acct.formats.nsys;

import acct.formats.convert.Action;
import acct.formats.convert.CudaEvents;
import acct.formats.convert.ImportedProcess;
import acct.formats.convert.ImportedStep;
import acct.formats.convert.Origin;
import acct.formats.dataset.Names;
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
    private static final int FIRST_MIGRATION = 11;
    private static final int EVENT_SYNC = 1;
    private static final int STREAM_WAIT_EVENT = 2;
    private static final int STREAM_SYNC = 3;
    private static final int CONTEXT_SYNC = 4;

    final LongLongHashMap devicesByContext = new LongLongHashMap();
    private final Export export;
    private final ImportedProcess process;
    private final CudaEvents events = new CudaEvents();
    private final Map<String, String> callNames = new HashMap<>();
    private boolean usesOpenAcc;

    CudaRows(Export export, ImportedProcess process) {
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

    void take(Timeline.Source source, ResultSet row, long thread, long start) throws SQLException, IOException {
        long kind = row.getLong(Timeline.KIND);
        long stream = known(row.getLong(Timeline.STREAM));
        long device = devicesByContext.getOrDefault(row.getLong(Timeline.CONTEXT), row.getLong(Timeline.DEVICE));
        long subject = row.getLong(Timeline.SUBJECT);
        long amount = Math.max(0, row.getLong(Timeline.AMOUNT));
        String call = export.string(row.getLong(Timeline.FUNCTION));
        if (source == Timeline.Source.CUDA_EVENT) {
            events.record(subject, amount, device, stream);
            return;
        }
        Action action = action(source, kind, call);
        // Work whose call was not traced cannot be told from that of a directive.
        if (action == null || (call == null && usesOpenAcc)) {
            return;
        }
        String name = call == null ? Names.of(source) : callNames.computeIfAbsent(call, CudaEvents::plainName);
        ImportedStep step = new ImportedStep(
                Origin.cuda(action, name, action == Action.CUDA_LAUNCH ? export.string(subject) : null), thread, start);
        long end = row.getLong(Timeline.END);
        step.endNs = end < start ? ImportedStep.UNKNOWN : end;
        step.device = device;
        if (action.isWork() || action == Action.CUDA_STREAM_WAIT) {
            step.lane = stream;
            step.bytes = amount;
        }
        if (source == Timeline.Source.SYNCHRONIZATION) {
            if (kind == EVENT_SYNC || kind == STREAM_WAIT_EVENT) {
                events.await(step, subject, amount);
            } else {
                step.awaited = kind == CONTEXT_SYNC ? ImportedStep.ALL : stream;
                step.sure = step.awaited != ImportedStep.UNKNOWN;
            }
            step.sure &= row.getLong(Timeline.RESULT) == 0;
        }
        if (step.lane != ImportedStep.UNKNOWN) {
            events.noteWork(step.lane);
        }
        process.add(step);
    }

    /** Null for what no call asks for, such as a migration of managed memory. */
    private static @Nullable Action action(Timeline.Source source, long kind, @Nullable String call) {
        if (source == Timeline.Source.KERNEL) {
            return Action.CUDA_LAUNCH;
        } else if (source != Timeline.Source.SYNCHRONIZATION) {
            if (kind == HOST_TO_DEVICE || kind == HOST_TO_ARRAY) {
                return Action.CUDA_UPLOAD;
            }
            return kind == DEVICE_TO_HOST || kind == ARRAY_TO_HOST
                    ? Action.CUDA_DOWNLOAD
                    : kind >= FIRST_MIGRATION ? null : Action.CUDA_COPY;
        } else if (kind == STREAM_WAIT_EVENT) {
            return Action.CUDA_STREAM_WAIT;
        } else if (kind != EVENT_SYNC && kind != STREAM_SYNC && kind != CONTEXT_SYNC) {
            return null;
        }
        return call != null && call.contains("Query") ? Action.CUDA_TEST : Action.CUDA_WAIT;
    }
}
