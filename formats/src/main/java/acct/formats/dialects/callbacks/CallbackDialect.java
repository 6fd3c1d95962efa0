package acct.formats.dialects.callbacks;

import static acct.formats.parquet.Column.NULL;

import acct.formats.InputException;
import acct.formats.dataset.HealthRow;
import acct.formats.dataset.Kind;
import acct.formats.dataset.WaitRow.Evidence;
import acct.formats.dialects.gcc.GccDialect;
import acct.formats.model.Device;
import acct.formats.model.DeviceModel;
import acct.formats.model.Dialect;
import acct.formats.model.ProcessTables;
import acct.formats.model.Site;
import acct.formats.model.SiteState;
import acct.formats.model.SiteStates;
import acct.formats.place.Clauses;
import acct.formats.raw.Callback;
import acct.formats.raw.Entry;
import acct.formats.raw.EntryCall;
import acct.formats.raw.Operations;
import acct.formats.raw.RawHeader;
import acct.formats.raw.Shape;
import acct.formats.source.Directive;
import com.carrotsearch.hppc.IntObjectHashMap;
import java.io.IOException;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Turns the callbacks of the profiling interface into events. */
public final class CallbackDialect implements Dialect {
    private final ProcessTables tables;
    private final SiteStates<CallbackSite> sites;
    private final CallbackValues values;
    private final CallbackWaits waits;
    private final CallbackData data;

    /** Whether the source's queue numbers are those of the events. */
    private final boolean usesSource;

    /** libgomp's callbacks show that a construct ran, but neither its queue nor its data. */
    private final boolean constructsOnly;

    private final IntObjectHashMap<Step> lastSteps = new IntObjectHashMap<>();
    private final IntObjectHashMap<Device> threadDevices = new IntObjectHashMap<>();
    private Device device;
    private boolean started;
    private boolean usesQueues;

    /** The top-level callback whose nested ones are being read; null inside a routine that was recorded itself. */
    private @Nullable Step outer;

    /** An event that is not written yet, as the nested callbacks' rows come first. */
    private @Nullable Step open;

    private int thread;
    private long startNs;
    private long durationNs;

    private final class Step {
        final CallbackSite site;
        final Kind kind;
        final int thread = CallbackDialect.this.thread;
        final long startNs = CallbackDialect.this.startNs;
        final long durationNs = CallbackDialect.this.durationNs;
        long queue;
        boolean queueIsKnown = true;
        boolean hasWork;
        boolean beginsDirective;

        Step(CallbackSite site, Kind kind, long queue) {
            this.site = site;
            this.kind = kind;
            this.queue = queue;
        }
    }

    /** {@code silentWaits} is null where the source's queue numbers are not those of the events. */
    public CallbackDialect(ProcessTables tables, RawHeader.Vendor runtime, @Nullable SilentWaits silentWaits) {
        this.tables = tables;
        this.sites = new SiteStates<>(tables.program, site -> new CallbackSite(site, tables));
        this.usesSource = silentWaits != null;
        this.values = new CallbackValues(runtime, CallbackValues.initialDefault(tables.program));
        this.waits = new CallbackWaits(tables, values, silentWaits);
        this.data = new CallbackData(tables);
        this.constructsOnly = runtime == RawHeader.Vendor.GCC_CALLBACKS;
        this.device = tables.device(null, NULL);
    }

    @Override
    public void take(Operations operation) throws IOException {
        at(operation.thread(), operation.startNs(), operation.durationNs());
        if (operation.shape() instanceof Callback callback) {
            take(callback, operation.depth() > 0);
        } else if (operation.depth() == 0) {
            finish();
            outer = null;
            routine((EntryCall) operation.shape(), operation.result());
        }
    }

    /** Sets the thread and the times of the operation that is taken next. */
    public void at(int thread, long startNs, long durationNs) throws IOException {
        if (!started) {
            waits.unseen();
        }
        started = true;
        this.thread = thread;
        this.startNs = startNs;
        this.durationNs = durationNs;
    }

    /** Nested callbacks follow theirs directly. */
    public void take(Callback callback, boolean nested) throws IOException {
        if (!nested) {
            finish();
            begin(callback);
        } else if (outer != null && !constructsOnly) {
            nested(callback, outer);
        } else if (outer == null && CallbackEvent.of(callback.event) == CallbackEvent.WAIT) {
            device = deviceOf(callback);
        }
        if (open != null) {
            tables.announce(open.site, open.queue);
        }
    }

    @Override
    public void finish() throws IOException {
        Step step = open;
        open = null;
        if (step == null) {
            return;
        }
        data.finish(step.site, device);
        if (step.beginsDirective) {
            // Only now is a variable queue known. A constant one holds even if a descriptor went first, synchronously.
            long queue = Objects.requireNonNullElse(values.written(directive(step.site)), step.queue);
            waits.clause(step.site.site, queue, step.kind == Kind.WAIT);
        }
        usesQueues |= step.queue != NULL;
        tables.event(step.site, step.kind, step.thread, step.startNs, step.durationNs, device, step.queue);
    }

    @Override
    public DeviceModel deviceModel() {
        return new DeviceModel(tables);
    }

    public SiteState state(Site site) {
        return sites.of(site);
    }

    private CallbackSite site(Shape shape) throws InputException {
        return shape.attachment instanceof CallbackSite site ? site : sites.of(shape);
    }

    private @Nullable Directive directive(CallbackSite site) {
        return usesSource ? site.site.directive() : null;
    }

    private Device deviceOf(Callback callback) {
        long number = callback.target.deviceNumber();
        return tables.device(values.deviceName(callback.target.deviceType()), number < 0 ? NULL : number);
    }

    private void begin(Callback callback) throws IOException {
        CallbackEvent event = CallbackEvent.of(callback.event);
        CallbackSite site = site(callback);
        values.thread = thread;
        device = deviceOf(callback);
        threadDevices.put(thread, device);
        if (!device.isHost() && (device.type != null || !constructsOnly)) {
            tables.noteAccelerator();
        }
        Step step = new Step(site, event.kind, NULL);
        if (!constructsOnly && event.kind != Kind.WAIT && event.kind != Kind.INIT && event.kind != Kind.SHUTDOWN) {
            long async = event.namesStaleQueue(callback) ? Callback.UNKNOWN : callback.target.async();
            Long written = async >= 0 ? null : values.written(directive(site));
            step.queue = written != null ? written : values.queue(async);
            step.queueIsKnown = written != null || async != Callback.UNKNOWN;
        }
        step.beginsDirective = !constructsOnly && event.isDirective() && beginsDirective(step);
        if (step.beginsDirective) {
            data.beginDirective();
            for (Site wait : waits.before(site.site)) {
                waits.asWritten(wait, Evidence.SOURCE);
                long queue = Objects.requireNonNullElse(values.written(wait.directive()), NULL);
                tables.event(sites.of(wait), Kind.WAIT, thread, startNs, -1, device, queue);
            }
        }
        lastSteps.put(thread, step);
        outer = step;
        open = step;
        if (constructsOnly) {
            return;
        } else if (event == CallbackEvent.WAIT) {
            waits.reported(callback, site.site);
        } else if (event.kind == Kind.COMPUTE) {
            data.kernel(site, device, usesQueues || step.queue != NULL);
        } else if (event.kind == Kind.SHUTDOWN) {
            tables.await(NULL, NULL, Evidence.IMPLICIT, site.site);
        } else if (callback.data != null) {
            data.take(event, callback.data, site, device);
        }
    }

    /** A compute construct sends enter data, compute and exit data in turn, and a wait an event for each queue. */
    private boolean beginsDirective(Step step) {
        Directive directive = step.site.site.directive();
        if (step.kind == Kind.EXIT_DATA
                && directive != null
                && !directive.name().equals("exit data")) {
            return false;
        }
        Step last = lastSteps.get(step.thread);
        if (last == null || !Objects.equals(last.site.site.placement.found(), step.site.site.placement.found())) {
            return step.kind != Kind.WAIT || step.site.site.claim.fit().event() != 0;
        }
        return step.kind == Kind.WAIT
                ? directive == null
                : !(step.kind == Kind.COMPUTE && last.kind == Kind.ENTER_DATA);
    }

    private void nested(Callback callback, Step parent) throws IOException {
        CallbackEvent event = CallbackEvent.of(callback.event);
        long async = callback.target.async();
        if (event == CallbackEvent.WAIT) {
            nestedWait(callback, parent);
            return;
        } else if (!event.enqueues() && callback.data == null) {
            return;
        }
        // Only work says for certain which queue a directive is on.
        long queue = (event.enqueues() || !parent.queueIsKnown) && values.isClear(async)
                ? values.queue(async)
                : parent.queue;
        if (event.enqueues()) {
            values.learnDefault(async, directive(parent.site));
        }
        if (open != null && open.queue != queue && (open.hasWork || open.kind == Kind.WAIT)) {
            finish();
        }
        if (open == null) {
            open = new Step(parent.site, parent.kind == Kind.COMPUTE ? event.kind : parent.kind, queue);
        }
        open.queue = queue;
        open.hasWork |= event.enqueues() || event == CallbackEvent.DELETE;
        parent.queue = queue;
        parent.queueIsKnown |= event.enqueues();
        if (callback.data != null) {
            data.take(event, callback.data, parent.site, device);
        }
    }

    /** A wait that follows an event's work needs an event of its own, since an event's waits come first. */
    private void nestedWait(Callback callback, Step parent) throws IOException {
        Directive directive = parent.site.site.directive();
        boolean asked =
                !callback.implicit && (parent.kind == Kind.WAIT || (directive != null && Clauses.waits(directive)));
        if (values.queue(callback.target.async()) == NULL && !asked) {
            return;
        }
        boolean afterWork = open == null || open.hasWork;
        if (afterWork) {
            finish();
            open = new Step(parent.site, Kind.WAIT, NULL);
        }
        waits.reported(callback, parent.site.site);
        if (afterWork) {
            finish();
        }
    }

    /** The routines that wait or test are recorded themselves, as their callbacks cannot show who waits. */
    private void routine(EntryCall call, long result) throws IOException {
        CallbackSite site = site(call);
        Kind kind = GccDialect.kind(call);
        values.thread = thread;
        Device current = threadDevices.getOrDefault(thread, device);
        device = call.arguments.length > 0 && call.arguments[0] >= 0
                ? tables.device(current.type, call.arguments[0])
                : current;
        long queue = kind == Kind.WAIT ? values.queue(call.async) : NULL;
        if (call.entry == Entry.ACC_SET_DEFAULT_ASYNC) {
            values.setDefault(call.async);
        } else if (kind == Kind.SET_DEVICE) {
            threadDevices.put(thread, device);
        } else if (call.entry == Entry.ACC_GET_CUDA_STREAM || call.entry == Entry.ACC_SET_CUDA_STREAM) {
            tables.exposeQueue(device, values.queue(call.async), site.site);
        } else if (kind != Kind.WAIT && kind != Kind.TEST) {
            tables.reportAt(HealthRow.Problem.HIDDEN_DATA, TWO_RUNTIMES, site.site);
            return;
        } else {
            boolean otherDevice = !device.equals(current);
            waits.routine(call, result, site.site, queue, otherDevice);
            queue = otherDevice ? NULL : queue;
        }
        open = new Step(site, kind, queue);
        tables.announce(site, queue);
        lastSteps.put(thread, open);
    }
}
