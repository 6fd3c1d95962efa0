package acct.analyzers.data.traffic;

import static acct.formats.parquet.Column.NULL;

import acct.analyzers.Run;
import acct.analyzers.memory.MappedData;
import acct.analyzers.ordering.Fingerprint;
import acct.analyzers.replay.DataRange;
import acct.analyzers.replay.Event;
import acct.analyzers.replay.Listener;
import acct.analyzers.replay.Replay;
import acct.analyzers.timing.DataTimes;
import acct.formats.dataset.Basis;
import acct.formats.dataset.Kind;
import acct.formats.dataset.SiteRow;
import java.io.IOException;
import java.util.BitSet;
import org.jspecify.annotations.Nullable;

/** Follows one process's mappings, copies and kernels. */
final class TrafficListener implements Listener {
    /** Scalars, reductions and descriptors are not worth a finding. */
    static final long LEAST_BYTES = 1024;

    final Wastes wastes;
    final Allocations allocations;

    /** Downloads, then uploads. */
    final long[] bytes = new long[2];

    final long[] ns = new long[2];
    boolean skipsLentData;

    private final Run run;
    private final DeviceUse device;
    private final TransferChecks copies;
    private final @Nullable DataTimes times;
    private final boolean oneThread;
    private final BitSet dynamicSites = new BitSet();
    private final BitSet exitSites = new BitSet();
    private long lastMapping = -1;

    TrafficListener(Run run, Replay replay, DeviceUse device) {
        this.run = run;
        this.device = device;
        oneThread = replay.process.threads() == 1;
        wastes = new Wastes(run, replay.process.process());
        allocations = new Allocations(wastes);
        copies = new TransferChecks(device, wastes, oneThread);
        times = replay.hasDeviceTimes() ? new DataTimes() : null;
        for (SiteRow site : run.sites()) {
            exitSites.set(site.site(), site.unmapsDynamically());
            dynamicSites.set(site.site(), site.mapsDynamically());
        }
    }

    @Override
    public void on(Event event) throws IOException {
        Kind kind = event.kind;
        wastes.times = event.times;
        // A construct's end has the site of its start.
        if (kind == Kind.COMPUTE || kind == Kind.UPDATE || kind == Kind.ENTER_DATA || exitSites.get(event.site)) {
            wastes.runs[event.site] += event.times;
        }
        if (times != null) {
            times.moveTo(event);
        }
        if (kind == Kind.HOST_DATA || kind == Kind.MEMCPY || !event.foreignWork.isEmpty()) {
            device.unseenWork();
        } else if (kind == Kind.QUERY && run.site(event.site).returnsDeviceAddress()) {
            device.lend(lastMapping);
        }
        for (int i = 0; i < event.maps.size(); i++) {
            map(event.maps.get(i), kind);
        }
        // A compute construct's kernel comes after its uploads and before its downloads.
        boolean kernelIsDue = kind == Kind.COMPUTE;
        for (int i = 0; i < event.transfers.size(); i++) {
            if (kernelIsDue && !event.transfers.get(i).isUpload()) {
                kernelIsDue = false;
                device.kernel(event);
            }
            transfer(event, event.transfers.get(i));
        }
        if (kernelIsDue) {
            device.kernel(event);
        }
        for (int i = 0; i < event.unmaps.size(); i++) {
            MappingUse data = MappingUse.of(event.unmaps.get(i).mapping);
            if (data != null) {
                copies.end(data, event);
                allocations.unmap(data);
            }
        }
        allocations.endEvent(times == null ? 0 : times.restNs());
    }

    private void map(MappedData mapping, Kind kind) {
        MappingUse data = new MappingUse(mapping, device.kernels());
        data.dynamic = dynamicSites.get(mapping.site) && mapping.basis != Basis.CAPTURED;
        data.lent = kind == Kind.ALLOCATE
                || (!data.dynamic && run.site(mapping.site).mapsOntoOwnMemory());
        lastMapping = Math.max(lastMapping, mapping.id);
        allocations.map(data);
    }

    private void transfer(Event event, DataRange row) throws IOException {
        boolean upload = row.isUpload();
        long size = Math.max(0, row.bytes);
        long tookNs = times == null ? 0 : times.copyNs(upload, size);
        bytes[upload ? 1 : 0] += size * event.times;
        ns[upload ? 1 : 0] += tookNs;
        MappingUse data = MappingUse.of(row.mapping);
        if (data == null) {
            return;
        }
        long tick = device.tick();
        if (size >= LEAST_BYTES && row.hostAddress != NULL) {
            skipsLentData |= device.isLent(data);
            if (row.basis != Basis.CAPTURED) {
                long hostNs = oneThread ? event.time().hostNs : 0;
                copies.add(
                        row.hostAddress,
                        new Transfer(upload, data, size, tookNs, row.basis == Basis.CERTAIN, hostNs, event, device));
            }
        }
        if (upload) {
            data.uploaded = tick;
        } else {
            data.downloaded = tick;
        }
    }

    @Override
    public void describe(Fingerprint state) {
        wastes.describe(state);
        copies.describe(state);
    }
}
