package acct.formats.dialects.gcc;

import static acct.formats.parquet.Column.NULL;

import acct.formats.dataset.EventRow;
import acct.formats.dataset.HealthRow;
import acct.formats.dataset.Kind;
import acct.formats.dataset.TransferRow.Direction;
import acct.formats.dataset.WaitRow.Evidence;
import acct.formats.model.ClauseNames;
import acct.formats.model.Device;
import acct.formats.model.DeviceModel;
import acct.formats.model.Dialect;
import acct.formats.model.Motion;
import acct.formats.model.ProcessTables;
import acct.formats.parquet.RowPattern;
import acct.formats.raw.Entry;
import acct.formats.raw.EntryCall;
import acct.formats.raw.Operations;
import acct.formats.raw.RawHeader;
import acct.formats.source.Directive;
import java.io.IOException;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Reads the calls of libgomp's entry points. A run on the CPU is read as if the CPU were a discrete GPU. */
public final class GccDialect implements Dialect {
    public static final int SYNC = -2;
    private static final int HOST_TYPE = 2;
    private static final int FIRST_ACCELERATOR_TYPE = 4;
    private static final String MAY_BRANCH = ", so it may map data otherwise on a GPU; record it there to be sure";

    private final ProcessTables tables;
    private final RepeatedCalls repeats;
    public final DataClauses clauses;
    public final DeclaredData declared = new DeclaredData();
    public final DataRegions regions;
    public Device device;

    /** The last call, and the seq that its event has or would have had. */
    public @Nullable EntryCall lastCall;

    public @Nullable GccSite lastSite;

    public long callSeq;
    public boolean gaveOutAddresses;
    private int deviceType = -1;
    private int deviceNumber = -1;

    /** When the program learnt that it runs on the CPU, if it has not yet handed that answer straight back. */
    private long askedTypeNs = NULL;

    public GccDialect(ProcessTables tables, RawHeader header) {
        this.tables = tables;
        this.repeats = new RepeatedCalls(tables);
        this.clauses = new DataClauses(tables, declared);
        this.regions = new DataRegions(tables, clauses);
        this.device = tables.device(null, NULL);
        if (header.forked()) {
            clauses.doubt(0, "the process was forked from one that may have had data mapped");
        }
    }

    @Override
    public void take(Operations operation) throws IOException {
        if (!(operation.shape() instanceof EntryCall call)) {
            tables.reportAt(HealthRow.Problem.HIDDEN_DATA, TWO_RUNTIMES, repeats.site(operation.shape()).site);
            return;
        }
        if (operation.deviceType() != deviceType || operation.deviceNumber() != deviceNumber) {
            switchDevice(operation.deviceType(), operation.deviceNumber());
        }
        callSeq = tables.nextSeq();
        if (!clauses.absent.isEmpty()) {
            clauses.absent.clear();
        }
        GccSite repeated = askedTypeNs == NULL ? repeats.repeat(operation, call, device) : null;
        if (repeated != null) {
            lastCall = call;
            lastSite = repeated;
        } else if (call.entry == Entry.GOACC_DATA_END) {
            gaveOutAddresses |= regions.end(operation);
        } else {
            interpret(operation, call);
        }
    }

    private void interpret(Operations operation, EntryCall call) throws IOException {
        GccSite site = repeats.site(call);
        site.read(call);
        Kind kind = site.kind;
        lastCall = call;
        lastSite = site;
        gaveOutAddresses |= call.entry == Entry.ACC_DEVICEPTR || call.entry == Entry.ACC_MALLOC;
        if (askedTypeNs != NULL) {
            noteUseOfDeviceType(kind);
        }
        boolean noted = repeats.begin(call, site);
        // With a false `if` clause, or on the host beside a real device, work is done at once and in place.
        boolean inPlace = call.hostFallback || (tables.isAccelerated() && device.isHost());
        if (call.maps.truncated() && (!inPlace || call.entry == Entry.GOACC_DATA_START)) {
            String why = "a directive has more data clauses than are recorded";
            clauses.doubt(operation.startNs(), why);
            tables.reportAt(HealthRow.Problem.UNKNOWN_CLAUSE, why, site.site);
        }
        if (!inPlace && !site.knowsKinds) {
            String why = "GCC passed a kind of data clause that this acct does not know";
            clauses.doubt(operation.startNs(), why);
            tables.reportAt(HealthRow.Problem.UNKNOWN_CLAUSE, why + "; try a later acct", site.site);
        }
        if (call.entry == Entry.GOACC_DATA_START) {
            regions.begin(operation.thread(), call, site, device, kind, inPlace);
        } else if (!inPlace) {
            apply(operation, call, site, kind);
        } else if (kind == Kind.COMPUTE) {
            tables.uses(site, List.of());
        }
        long queue = inPlace || kind == Kind.QUERY ? NULL : queue(call.async);
        Device where = call.hostFallback ? tables.device(EventRow.HOST, 0) : device;
        int thread = operation.thread();
        RowPattern event = tables.pattern(site, kind, thread, where, queue);
        tables.event(site, event, kind == Kind.COMPUTE, operation.startNs(), operation.durationNs(), queue);
        if (noted) {
            repeats.end(call, site, thread, device, event, queue, clauses.absent.isEmpty());
        }
    }

    @Override
    public DeviceModel deviceModel() {
        return new GccDeviceModel(tables, this);
    }

    private void switchDevice(int type, int number) {
        deviceType = type;
        deviceNumber = number;
        // A call that never returned does not say which device it had; the last one is the best guess.
        if (type >= 0) {
            Device before = device;
            device = tables.device(deviceName(type), Math.max(number, 0));
            if (before.type == null && declared.isKnown() && !before.equals(device)) {
                device.present.adopt(before.present);
            }
        }
        if (type >= FIRST_ACCELERATOR_TYPE) {
            tables.noteAccelerator();
        }
    }

    public static @Nullable String deviceName(long type) {
        return type < HOST_TYPE
                ? null
                : type == HOST_TYPE ? EventRow.HOST : type == 5 ? "nvidia" : type == 8 ? "radeon" : "other";
    }

    private static long queue(int async) {
        return async <= SYNC ? NULL : async;
    }

    public static Kind kind(EntryCall call) {
        int[] kinds = call.maps.kinds();
        return switch (call.entry) {
            case GOACC_PARALLEL -> Kind.COMPUTE;
            case GOACC_DATA_START -> MapKind.isHostData(kinds) ? Kind.HOST_DATA : Kind.ENTER_DATA;
            case GOACC_ENTER_EXIT_DATA, GOACC_DECLARE -> MapKind.isExit(kinds) ? Kind.EXIT_DATA : Kind.ENTER_DATA;
            case GOACC_ENTER_DATA, ACC_COPYIN, ACC_CREATE, ACC_MAP_DATA, ACC_ATTACH -> Kind.ENTER_DATA;
            case GOACC_DATA_END,
                    GOACC_EXIT_DATA,
                    ACC_COPYOUT,
                    ACC_COPYOUT_FINALIZE,
                    ACC_DELETE,
                    ACC_DELETE_FINALIZE,
                    ACC_UNMAP_DATA,
                    ACC_DETACH,
                    ACC_DETACH_FINALIZE -> Kind.EXIT_DATA;
            case GOACC_UPDATE, ACC_UPDATE_DEVICE, ACC_UPDATE_SELF -> Kind.UPDATE;
            case GOACC_WAIT, ACC_WAIT, ACC_WAIT_ALL, ACC_WAIT_ANY -> Kind.WAIT;
            case ACC_ASYNC_TEST, ACC_ASYNC_TEST_ALL -> Kind.TEST;
            case ACC_MEMCPY_TO_DEVICE, ACC_MEMCPY_FROM_DEVICE, ACC_MEMCPY_DEVICE -> Kind.MEMCPY;
            case ACC_MALLOC -> Kind.ALLOCATE;
            case ACC_FREE -> Kind.FREE;
            case ACC_INIT -> Kind.INIT;
            case ACC_SHUTDOWN -> Kind.SHUTDOWN;
            case ACC_SET_DEVICE_TYPE, ACC_SET_DEVICE_NUM, ACC_SET_DEFAULT_ASYNC -> Kind.SET_DEVICE;
            case ACC_DEVICEPTR,
                    ACC_IS_PRESENT,
                    ACC_GET_NUM_DEVICES,
                    ACC_GET_DEVICE_TYPE,
                    ACC_GET_CUDA_STREAM,
                    ACC_SET_CUDA_STREAM -> Kind.QUERY;
        };
    }

    private void apply(Operations operation, EntryCall call, GccSite site, Kind kind) throws IOException {
        if (kind == Kind.WAIT || call.waits.length > 0 || kind == Kind.TEST) {
            waits(operation, call, site, kind);
        }
        switch (call.entry) {
            case GOACC_PARALLEL -> clauses.compute(site, call, device);
            case GOACC_WAIT -> {}
            case GOACC_ENTER_DATA, GOACC_EXIT_DATA, GOACC_ENTER_EXIT_DATA, GOACC_DECLARE, GOACC_UPDATE ->
                dataDirective(call.maps, site, kind);
            default -> routine(operation, call, site);
        }
    }

    private void waits(Operations operation, EntryCall call, GccSite site, Kind kind) throws IOException {
        Evidence evidence = Evidence.RECORDED;
        if (kind == Kind.TEST) {
            if (operation.result() == 0) {
                return;
            }
            // libgomp answers -1 after an error, which the program takes for a yes.
            evidence = operation.result() == 1 ? Evidence.TEST : Evidence.POSSIBLE;
        }
        if (call.entry == Entry.ACC_WAIT_ANY || call.arguments.length > 0) {
            // No libgomp up to 16 has these routines, so what it would do is not known.
            evidence = Evidence.POSSIBLE;
        }
        if (call.waits.length == 0) {
            tables.await(NULL, queue(call.async), evidence, site.site);
        }
        boolean routine = call.entry == Entry.ACC_WAIT || kind == Kind.TEST;
        for (int awaited : call.waits) {
            // In a directive's list, -1 stands for all queues.
            if (awaited > SYNC) {
                tables.await(awaited == -1 && !routine ? NULL : awaited, queue(call.async), evidence, site.site);
            }
        }
    }

    private void dataDirective(EntryCall.Maps maps, GccSite site, Kind kind) throws IOException {
        Directive directive = site.site.directive();
        if (declared.isKnown()) {
            if (kind == Kind.UPDATE && !declared.update(site.site, maps, tables)) {
                clauses.doubt(0, "GCC leaves declared data out of an update, and the source does not show which it is");
            }
        } else if (site.touchesDeclared
                && directive != null
                && maps.kinds().length < ClauseNames.all(directive).size()) {
            tables.reportAt(
                    HealthRow.Problem.HIDDEN_DATA,
                    "GCC leaves variables of fixed size that are in a `declare` out of directives;"
                            + " use `enter data` for them",
                    site.site);
        }
        @Nullable String[] names = site.names;
        for (int i = 0; i < names.length; i++) {
            Motion motion = MapKind.motion(maps.kinds()[i]);
            boolean forced = MapKind.isForced(maps.kinds()[i]);
            long address = maps.addresses()[i];
            long size = maps.sizes()[i];
            if ((motion != Motion.NEITHER && !motion.uploads() && !motion.downloads())
                    || site.isAttachedPointer(maps, i)) {
                continue;
            }
            switch (kind) {
                case ENTER_DATA -> clauses.enter(site, device, address, size, motion.uploads(), names[i]);
                case EXIT_DATA -> clauses.exit(device, address, size, motion.downloads(), forced, names[i]);
                default ->
                    clauses.update(
                            site,
                            device,
                            address,
                            size,
                            motion.uploads() ? Direction.UPLOAD : Direction.DOWNLOAD,
                            forced,
                            names[i]);
            }
        }
    }

    private void routine(Operations operation, EntryCall call, GccSite site) throws IOException {
        long host = first(call.maps.addresses());
        long size = first(call.maps.sizes());
        long argument = first(call.arguments);
        Entry entry = call.entry;
        switch (entry) {
            case ACC_COPYIN, ACC_CREATE -> clauses.enter(site, device, host, size, entry == Entry.ACC_COPYIN, null);
            case ACC_COPYOUT, ACC_COPYOUT_FINALIZE ->
                clauses.exit(device, host, size, true, entry != Entry.ACC_COPYOUT, null);
            case ACC_DELETE, ACC_DELETE_FINALIZE ->
                clauses.exit(device, host, size, false, entry != Entry.ACC_DELETE, null);
            case ACC_UPDATE_DEVICE -> clauses.update(site, device, host, size, Direction.UPLOAD, true, null);
            case ACC_UPDATE_SELF -> clauses.update(site, device, host, size, Direction.DOWNLOAD, true, null);
            case ACC_MEMCPY_TO_DEVICE ->
                DeviceMemory.copy(tables, site, device, Direction.UPLOAD, host, size, argument);
            case ACC_MEMCPY_FROM_DEVICE ->
                DeviceMemory.copy(tables, site, device, Direction.DOWNLOAD, host, size, argument);
            case ACC_MEMCPY_DEVICE -> DeviceMemory.copyWithin(tables, site, device, call.arguments);
            case ACC_SET_DEFAULT_ASYNC ->
                tables.report(
                        HealthRow.Problem.HIDDEN_WAITS, operation.startNs(), "the program sets its default queue");
            case ACC_MALLOC -> DeviceMemory.allocate(device, operation.result(), argument);
            case ACC_FREE -> DeviceMemory.free(device, argument);
            case ACC_MAP_DATA -> DeviceMemory.map(device, host, size, argument);
            case ACC_UNMAP_DATA -> DeviceMemory.unmap(device, host);
            case ACC_DEVICEPTR -> DeviceMemory.locate(device, host, operation.result());
            case ACC_SHUTDOWN -> shutDown(site);
            case ACC_GET_CUDA_STREAM, ACC_SET_CUDA_STREAM -> tables.exposeQueue(device, queue(call.async), site.site);
            case ACC_IS_PRESENT -> notePresence(operation, host, size);
            case ACC_GET_NUM_DEVICES -> {
                if (argument >= FIRST_ACCELERATOR_TYPE
                        && operation.result() == 0
                        && !tables.isAccelerated()
                        && argument != 8) {
                    clauses.doubt(operation.startNs(), "the program counted the GPUs and found none" + MAY_BRANCH);
                }
            }
            case ACC_GET_DEVICE_TYPE -> askedTypeNs = operation.result() == HOST_TYPE ? operation.startNs() : NULL;
            default -> {}
        }
    }

    private static long first(long[] values) {
        return values.length == 0 ? 0 : values[0];
    }

    private void noteUseOfDeviceType(Kind next) {
        if (next != Kind.INIT && next != Kind.SET_DEVICE && next != Kind.QUERY && next != Kind.SHUTDOWN) {
            clauses.doubt(askedTypeNs, "the program asked for its device type and was told `host`" + MAY_BRANCH);
        }
        askedTypeNs = NULL;
    }

    private void notePresence(Operations operation, long host, long size) throws IOException {
        if (operation.result() == 0 || host == 0 || size <= 0 || device.present.find(host, size) != null) {
            return;
        } else if (tables.isAccelerated()) {
            device.present.require(host, size, null);
        } else {
            clauses.doubt(
                    operation.startNs(),
                    "acc_is_present told the program yes, as it always does on the CPU" + MAY_BRANCH);
        }
    }

    private void shutDown(GccSite site) throws IOException {
        tables.await(NULL, NULL, Evidence.IMPLICIT, site.site);
        for (Device each : tables.devices()) {
            if (Objects.equals(each.type, device.type)) {
                each.present.clear();
            }
        }
    }
}
