package acct.analyzers.traffic;

import static acct.formats.parquet.Column.NULL;

import acct.analyzers.Run;
import acct.analyzers.timing.DataTimes;
import acct.formats.dataset.Basis;
import acct.formats.dataset.Dataset;
import acct.formats.dataset.Kind;
import acct.formats.dataset.MappingRow;
import acct.formats.dataset.ProcessRow;
import acct.formats.dataset.Rows;
import acct.formats.dataset.SiteRow;
import acct.formats.dataset.Tables;
import acct.formats.dataset.TransferRow;
import com.carrotsearch.hppc.IntObjectHashMap;
import java.io.IOException;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Plays one process's mappings, copies and kernels in the order of their events. */
final class TrafficReplay {
    /** Scalars, reductions and descriptors are not worth a finding. */
    static final long LEAST_BYTES = 1024;

    private static final Set<String> DYNAMIC = Set.of("enter data", "acc_copyin", "acc_create", "acc_malloc");

    // Both tables are read with their columns in this order.
    private static final int WHAT = 1;
    private static final int MAPPING = 2;
    private static final int BYTES = 3;
    private static final int HOST_ADDRESS = 4;
    private static final int BASIS = 5;
    private static final int VARIABLE = 6;
    private static final int ACCESS = 7;

    final ProcessRow process;
    final Wastes wastes;
    final Allocations allocations;
    final boolean timed;

    /** Downloads, then uploads. */
    final long[] bytes = new long[2];

    final long[] ns = new long[2];
    boolean skipsLentData;

    private final Run run;
    private final DeviceUse device;
    private final Copies copies;
    private final HostTime hostTime;
    private final Event event = new Event();
    private final IntObjectHashMap<DeviceUse.Use[]> usesBySite = new IntObjectHashMap<>();
    private final BitSet dynamicSites = new BitSet();
    private final BitSet exitSites = new BitSet();
    private final List<Stay> unmaps = new ArrayList<>();
    private final List<DeviceUse.Use> uses = new ArrayList<>();
    private boolean kernelIsDue;
    private boolean kernelHasUses;

    TrafficReplay(Run run, ProcessRow process, DeviceUse device) throws IOException {
        this.run = run;
        this.process = process;
        this.device = device;
        int number = process.process();
        wastes = new Wastes(run, number);
        allocations = new Allocations(wastes);
        copies = new Copies(device, wastes, process.threads() == 1);
        for (SiteRow site : run.sites()) {
            String construct = Objects.requireNonNullElse(site.construct(), "");
            exitSites.set(site.site(), construct.equals("exit data") || construct.startsWith("acc_"));
            dynamicSites.set(site.site(), DYNAMIC.contains(construct.replace("_async", "")));
        }
        Dataset dataset = run.dataset();
        hostTime = new HostTime(dataset, number);
        try (Rows events = dataset.rows(Tables.EVENTS, number, "kind", "site", "device", "uses_seq", "queue");
                Rows mappings = dataset.rows(
                        Tables.MAPPINGS,
                        number,
                        "seq",
                        "action",
                        "mapping",
                        "bytes",
                        "host_address",
                        "basis",
                        "variable",
                        "access");
                Rows transfers = dataset.rows(
                        Tables.TRANSFERS, number, "seq", "direction", "mapping", "bytes", "host_address", "basis");
                DataTimes times = DataTimes.open(run, number);
                hostTime) {
            timed = times != null;
            while (events.next()) {
                play(events, mappings, transfers, times);
            }
        }
    }

    private void play(Rows events, Rows mappings, Rows transfers, @Nullable DataTimes times) throws IOException {
        event.seq++;
        event.site = (int) events.get(1);
        event.device = (int) events.get(2);
        event.queue = events.get(4);
        Kind kind = events.constant(0, Kind.class);
        if (event.site < 0 || event.site >= wastes.runs.length) {
            throw events.unexpected(1);
        }
        // A construct's end has the site of its start.
        wastes.runs[event.site] += kind == Kind.COMPUTE
                        || kind == Kind.UPDATE
                        || kind == Kind.ENTER_DATA
                        || exitSites.get(event.site)
                ? 1
                : 0;
        kernelIsDue = kind == Kind.COMPUTE;
        kernelHasUses = events.get(3) != NULL;
        if (times != null) {
            times.next();
        }
        if (kind == Kind.HOST_DATA || kind == Kind.MEMCPY || (times != null && times.followsForeignWork())) {
            device.unseenWork();
        } else if (kind == Kind.QUERY
                && "acc_deviceptr".equals(run.site(event.site).construct())) {
            device.lend(allocations.lastId);
        }
        boolean maps = mappings.nextUpTo(event.seq);
        if (maps) {
            readMappings(mappings, kind);
        }
        while (transfers.nextUpTo(event.seq)) {
            transfer(transfers, times);
        }
        runKernel();
        if (maps) {
            for (int i = 0; i < unmaps.size(); i++) {
                copies.end(unmaps.get(i), event);
                allocations.unmap(unmaps.get(i));
            }
            allocations.endEvent(times == null ? 0 : times.restNs());
        }
    }

    private void readMappings(Rows row, Kind kind) throws IOException {
        unmaps.clear();
        uses.clear();
        boolean lists = false;
        do {
            MappingRow.Action action = row.constant(WHAT, MappingRow.Action.class);
            Stay stay = action == MappingRow.Action.MAP ? null : allocations.live.get(row.get(MAPPING));
            lists |= action == MappingRow.Action.USE;
            if (action == MappingRow.Action.MAP) {
                stay = new Stay(
                        row.get(MAPPING),
                        row.get(HOST_ADDRESS),
                        row.get(BYTES),
                        row.text(VARIABLE),
                        event,
                        device.kernels());
                stay.dynamic = dynamicSites.get(event.site) && row.constant(BASIS, Basis.class) != Basis.CAPTURED;
                stay.lent = kind == Kind.ALLOCATE
                        || (!stay.dynamic
                                && "acc_map_data".equals(run.site(event.site).construct()));
                allocations.map(stay);
            } else if (stay != null && action == MappingRow.Action.USE) {
                uses.add(new DeviceUse.Use(stay, row.constant(ACCESS, MappingRow.Access.class)));
            } else if (stay != null) {
                unmaps.add(stay);
            }
        } while (row.nextUpTo(event.seq));
        if (lists) {
            usesBySite.put(event.site, uses.toArray(new DeviceUse.Use[0]));
        }
    }

    /** A compute construct's kernel comes after its uploads and before its downloads. */
    private void runKernel() {
        if (kernelIsDue) {
            kernelIsDue = false;
            device.kernel(kernelHasUses ? usesBySite.get(event.site) : null, event.queue);
        }
    }

    private void transfer(Rows row, @Nullable DataTimes times) throws IOException {
        boolean upload = row.constant(WHAT, TransferRow.Direction.class) == TransferRow.Direction.UPLOAD;
        long size = Math.max(0, row.get(BYTES));
        long tookNs = times == null ? 0 : times.copyNs(upload, size);
        bytes[upload ? 1 : 0] += size;
        ns[upload ? 1 : 0] += tookNs;
        if (!upload) {
            runKernel();
        }
        Stay stay = allocations.live.get(row.get(MAPPING));
        if (stay == null) {
            return;
        }
        long tick = device.tick();
        if (size >= LEAST_BYTES && row.get(HOST_ADDRESS) != NULL) {
            Basis basis = row.constant(BASIS, Basis.class);
            skipsLentData |= device.isLent(stay);
            if (basis != Basis.CAPTURED) {
                event.hostNs = process.threads() == 1 ? hostTime.before(event.seq) : 0;
                copies.add(
                        row.get(HOST_ADDRESS),
                        new Copy(upload, stay, size, tookNs, basis == Basis.CERTAIN, event, device));
            }
        }
        if (upload) {
            stay.uploaded = tick;
        } else {
            stay.downloaded = tick;
        }
    }
}
