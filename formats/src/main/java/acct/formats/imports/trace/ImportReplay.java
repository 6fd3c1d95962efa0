package acct.formats.imports.trace;

import static acct.formats.parquet.Column.NULL;

import acct.formats.dataset.Basis;
import acct.formats.dataset.EventRow;
import acct.formats.dataset.TransferRow;
import acct.formats.dataset.WaitRow;
import acct.formats.dialects.callbacks.CallbackDialect;
import acct.formats.dialects.callbacks.CallbackValues;
import acct.formats.dialects.callbacks.SilentWaits;
import acct.formats.model.Device;
import acct.formats.model.DeviceTables;
import acct.formats.model.DeviceWork;
import acct.formats.model.ProcessTables;
import acct.formats.model.Site;
import acct.formats.model.SiteState;
import acct.formats.notes.errors.Failure;
import acct.formats.raw.Callback;
import acct.formats.raw.RawHeader;
import java.io.IOException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Writes one imported process: its OpenACC events through the dialect of NVHPC's callbacks, and its CUDA calls. */
final class ImportReplay implements StepSpool.RowReader {
    private static final long HOST = 2;
    private static final long NVIDIA = 4;

    private final ProcessTables tables;
    private final DeviceTables deviceTables;
    private final List<Failure> errors;
    private final List<ImportedSite> origins;
    private final List<Site> sites;
    private final CallbackDialect dialect;
    private final CallbackValues values = new CallbackValues(RawHeader.Vendor.NVHPC, EventRow.DEFAULT_QUEUE);

    /** Null if lanes are queues already. */
    private final @Nullable StreamQueues streams;

    private long device;

    ImportReplay(
            ProcessTables tables,
            DeviceTables deviceTables,
            List<Failure> errors,
            List<ImportedSite> origins,
            List<Site> sites,
            @Nullable StreamQueues streams,
            @Nullable SilentWaits silentWaits) {
        this.tables = tables;
        this.deviceTables = deviceTables;
        this.errors = errors;
        this.origins = origins;
        this.sites = sites;
        this.streams = streams;
        this.dialect = new CallbackDialect(tables, RawHeader.Vendor.NVHPC, silentWaits);
    }

    @Override
    public void take(StepSpool.Row row) throws IOException {
        ImportedSite origin = origins.get(row.origin());
        device = row.nested() ? device : row.device();
        if (origin.action().isCuda()) {
            dialect.finish();
            cudaCall(origin.action(), row);
            return;
        }
        long async = row.onHost() ? ImportedStep.SYNCHRONOUS : async(row.lane());
        if (origin.action() == ImportedAction.WAIT
                && !origin.implicit()
                && !row.nested()
                && streams != null
                && async == ImportedStep.SYNCHRONOUS) {
            // A tool may name the synchronous stream for want of another. Beside other waits, it shows a bare one.
            async = ImportedStep.UNKNOWN;
        }
        Callback callback =
                origin.callback(new Callback.Target(row.onHost() ? HOST : NVIDIA, device, async), row.amount());
        if (!row.nested()) {
            callback.attachment = dialect.state(sites.get(row.origin()));
        }
        dialect.at(row.thread(), row.startNs(), row.durationNs());
        dialect.take(callback, row.nested());
    }

    @Override
    public void take(ExtraRecord extra, boolean inside) throws IOException {
        if (!inside) {
            dialect.finish();
        }
        long seq = tables.currentSeq();
        int site = tables.currentSite;
        if (extra instanceof ExtraRecord.Work record && record.work().hasRun()) {
            DeviceWork work = record.work();
            long async = streams == null ? ImportedStep.UNKNOWN : streams.async(work.device, work.stream);
            deviceTables.work(work, seq, inside ? site : NULL, inside ? values.queue(async) : NULL);
        } else if (extra instanceof ExtraRecord.StreamWait wait) {
            deviceTables.streamWait(
                    seq, wait.startNs(), wait.waitingStream(), wait.awaitedStream(), wait.awaitedUpToNs());
        } else if (extra instanceof ExtraRecord.RangeStart start) {
            deviceTables.beginRange(start.id(), start.thread(), start.name(), start.startNs(), seq + 1);
        } else if (extra instanceof ExtraRecord.RangeEnd end) {
            deviceTables.endRange(end.id(), end.endNs(), seq + 1);
        } else if (extra instanceof ExtraRecord.ErrorMark mark) {
            errors.get(mark.error()).seq = seq;
            errors.get(mark.error()).site = site;
        }
    }

    void finish() throws IOException {

        dialect.finish();
    }

    private long async(long lane) {
        return streams == null ? lane : streams.async(device, lane);
    }

    private void cudaCall(ImportedAction action, StepSpool.Row row) throws IOException {
        SiteState site = dialect.state(sites.get(row.origin()));
        long queue = values.queue(async(row.lane()));
        tables.noteAccelerator();
        if (action == ImportedAction.CUDA_UPLOAD || action == ImportedAction.CUDA_DOWNLOAD) {
            TransferRow.Direction direction = action == ImportedAction.CUDA_UPLOAD
                    ? TransferRow.Direction.UPLOAD
                    : TransferRow.Direction.DOWNLOAD;
            if (row.amount() > 0) {
                tables.transfer(direction, NULL, row.amount(), NULL, NULL, null, Basis.CERTAIN);
            }
        } else if (!action.isWork()) {
            await(action, row, queue, site.site);
        }
        Device on = tables.device(values.deviceName(NVIDIA), device < 0 ? NULL : device);
        tables.event(site, action.kind, row.thread(), row.startNs(), row.durationNs(), on, queue);
    }

    private void await(ImportedAction action, StepSpool.Row row, long waitingQueue, Site site) throws IOException {
        long async = async(row.amount());
        if (async == ImportedStep.SYNCHRONOUS || (action == ImportedAction.CUDA_TEST && !row.sure())) {
            return;
        }
        WaitRow.Evidence evidence = !row.sure()
                ? WaitRow.Evidence.POSSIBLE
                : action == ImportedAction.CUDA_TEST ? WaitRow.Evidence.TEST : WaitRow.Evidence.RECORDED;
        boolean byStream = action == ImportedAction.CUDA_STREAM_WAIT && async(row.lane()) != ImportedStep.SYNCHRONOUS;
        tables.await(
                values.queue(async),
                byStream ? WaitRow.Waiter.QUEUE : WaitRow.Waiter.HOST,
                waitingQueue,
                evidence,
                site);
    }
}
