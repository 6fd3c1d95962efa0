package acct.formats.convert;

import static acct.formats.parquet.Column.NULL;

import acct.formats.dataset.Kind;
import acct.formats.dataset.WaitRow;
import acct.formats.dataset.WaitRow.Evidence;
import acct.formats.place.Clauses;
import acct.formats.place.Found;
import acct.formats.raw.Callback;
import acct.formats.raw.Entry;
import acct.formats.raw.EntryCall;
import acct.formats.raw.Operations;
import acct.formats.raw.RawHeader;
import acct.formats.source.Directive;
import com.carrotsearch.hppc.IntObjectHashMap;
import java.io.IOException;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Reads the events of the profiling interface, and adds the waits that only the source shows. */
final class CallbackDialect implements Dialect {
    private final ProcessTables tables;

    /** Null where the source's queue numbers are not those of the events, so that its waits cannot be used. */
    private final @Nullable SilentWaits silentWaits;

    private final CallbackValues values;
    private final CallbackData data;

    /** libgomp's callbacks show that a construct ran, but neither its queue nor its data. */
    private final boolean constructsOnly;

    private final IntObjectHashMap<Step> lastSteps = new IntObjectHashMap<>();
    private Device device;
    private boolean started;
    private boolean sourceless;

    /** The top-level callback whose nested ones are being read; null inside a routine that was recorded itself. */
    private @Nullable Step outer;

    /** An event that is not written yet, as the nested callbacks' rows come first. */
    private @Nullable Step open;

    private int thread;
    private long startNs;
    private long durationNs;

    private static final class Step {
        final SiteState site;
        final Kind kind;
        final int thread;
        final long startNs;
        final long durationNs;
        long queue;
        boolean hasWork;

        Step(SiteState site, Kind kind, int thread, long startNs, long durationNs, long queue) {
            this.site = site;
            this.kind = kind;
            this.thread = thread;
            this.startNs = startNs;
            this.durationNs = durationNs;
            this.queue = queue;
        }
    }

    CallbackDialect(ProcessTables tables, RawHeader.Vendor runtime, @Nullable SilentWaits silentWaits) {
        this.tables = tables;
        this.silentWaits = silentWaits;
        this.values = new CallbackValues(runtime);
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
    void at(int thread, long startNs, long durationNs) throws IOException {
        if (!started && silentWaits != null) {
            silentWaits.writeUnseen(tables);
        }
        started = true;
        this.thread = thread;
        this.startNs = startNs;
        this.durationNs = durationNs;
    }

    /** Nested callbacks follow theirs directly. */
    void take(Callback callback, boolean nested) throws IOException {
        if (!nested) {
            finish();
            begin(callback);
        } else if (outer != null && !constructsOnly) {
            nested(callback, outer);
        }
    }

    private Step step(SiteState site, Kind kind, long queue) {
        return new Step(site, kind, thread, startNs, durationNs, queue);
    }

    @Override
    public @Nullable Site pendingSite() {
        return open == null ? null : open.site.site;
    }

    @Override
    public long pendingQueue() {
        return open == null ? NULL : open.queue;
    }

    @Override
    public void finish() throws IOException {
        Step step = open;
        open = null;
        if (step != null) {
            tables.event(step.site, step.kind, step.thread, step.startNs, step.durationNs, device, step.queue);
        }
    }

    private void begin(Callback callback) throws IOException {
        CallbackEvent event = CallbackEvent.of(callback.event);
        SiteState site = tables.state(callback);
        String type = values.deviceName(callback.target.deviceType());
        device = tables.device(type, callback.target.deviceNumber() < 0 ? NULL : callback.target.deviceNumber());
        if (!device.isHost() && (type != null || !constructsOnly)) {
            tables.noteAccelerator();
        }
        boolean queued =
                !constructsOnly && event.kind != Kind.WAIT && event.kind != Kind.INIT && event.kind != Kind.SHUTDOWN;
        long queue = queued
                ? values.queue(callback.target.async(), silentWaits == null ? null : site.site.directive())
                : NULL;
        Step step = step(site, event.kind, queue);
        if (!constructsOnly && event.isDirective() && beginsDirective(step)) {
            data.beginDirective();
            if (silentWaits != null) {
                addSourceWaits(step, silentWaits);
            }
        }
        lastSteps.put(step.thread, step);
        outer = step;
        open = step;
        if (constructsOnly) {
            return;
        } else if (event == CallbackEvent.WAIT) {
            await(callback, site.site, NULL);
        } else if (event.kind == Kind.COMPUTE) {
            data.kernel(site, device);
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

    private void addSourceWaits(Step step, SilentWaits silent) throws IOException {
        Site site = step.site.site;
        for (Site wait : silent.before(site.placement.found())) {
            SilentWaits.writeDirective(tables, wait, Evidence.SOURCE);
            List<String> async = Clauses.arguments(Objects.requireNonNull(wait.directive()), "async");
            long queue = async == null ? NULL : Objects.requireNonNullElse(Clauses.queue(async), NULL);
            tables.event(tables.state(wait), Kind.WAIT, step.thread, step.startNs, -1, device, queue);
        }
        Directive directive = site.directive();
        if (directive != null && step.kind != Kind.WAIT && Clauses.has(directive, "wait")) {
            SilentWaits.write(
                    tables,
                    site,
                    step.queue == NULL ? WaitRow.Waiter.HOST : WaitRow.Waiter.QUEUE,
                    step.queue,
                    Evidence.SOURCE);
        } else if (directive == null && !site.claim.fit().heads().isEmpty()) {
            addUnknownWaits(step, silent);
        }
    }

    /** Where the directive is not known, neither are its wait clauses, nor the silent waits around it. */
    private void addUnknownWaits(Step step, SilentWaits silent) throws IOException {
        List<Found> candidates = step.site.site.placement.candidates();
        if (candidates.isEmpty() && !sourceless) {
            sourceless = true;
            tables.await(NULL, WaitRow.Waiter.QUEUE, NULL, Evidence.UNSEEN, null);
        }
        if (candidates.isEmpty()
                || candidates.stream()
                        .anyMatch(found -> Clauses.has(found.directive(), "wait") && step.kind != Kind.WAIT)) {
            tables.await(NULL, step.queue, Evidence.POSSIBLE, null);
        }
        for (Found candidate : candidates) {
            for (Site wait : silent.before(candidate)) {
                wait.used = true;
                SilentWaits.writeDirective(tables, wait, Evidence.POSSIBLE);
            }
        }
    }

    private void nested(Callback callback, Step parent) throws IOException {
        CallbackEvent event = CallbackEvent.of(callback.event);
        if (event == CallbackEvent.WAIT) {
            nestedWait(callback, parent);
            return;
        }
        // Creating and deleting take the directive's queue, whatever their own events say.
        boolean enqueues =
                event == CallbackEvent.UPLOAD || event == CallbackEvent.DOWNLOAD || event == CallbackEvent.LAUNCH;
        if (!enqueues && event != CallbackEvent.CREATE && event != CallbackEvent.DELETE) {
            return;
        }
        long queue = enqueues && callback.target.async() >= 0 ? callback.target.async() : parent.queue;
        if (open != null && open.queue != queue && (open.hasWork || open.kind == Kind.WAIT)) {
            finish();
        }
        if (open == null) {
            open = step(parent.site, parent.kind == Kind.COMPUTE ? event.kind : parent.kind, queue);
        }
        open.queue = queue;
        open.hasWork = true;
        parent.queue = queue;
        if (callback.data != null) {
            data.take(event, callback.data, parent.site, device);
        }
    }

    /** A wait that follows an event's work needs an event of its own, since an event's waits come first. */
    private void nestedWait(Callback callback, Step parent) throws IOException {
        Directive directive = parent.site.site.directive();
        boolean asked = !callback.implicit && directive != null && Clauses.waits(directive);
        if (values.queue(callback.target.async()) == NULL && !asked) {
            return;
        }
        boolean afterWork = open == null || open.hasWork || open.kind == Kind.WAIT;
        if (afterWork) {
            finish();
            open = step(parent.site, Kind.WAIT, NULL);
        }
        await(callback, parent.site.site, asked && !afterWork ? parent.queue : NULL);
        if (afterWork) {
            finish();
        }
    }

    private void await(Callback callback, Site site, long waitingQueue) throws IOException {
        long async = callback.target.async();
        Directive directive = site.directive();
        if (callback.implicit) {
            if (values.queue(async) != NULL) {
                tables.await(values.queue(async), NULL, Evidence.IMPLICIT, site);
            }
        } else if (directive != null && directive.name().equals("wait") && Clauses.has(directive, "async")) {
            awaitAsWritten(site);
        } else if (async == Callback.UNKNOWN && (directive == null || !SilentWaits.isBareWait(directive))) {
            awaitAsWritten(site);
        } else {
            boolean all = async < 0 || (directive != null && SilentWaits.isBareWait(directive));
            tables.await(all ? NULL : async, waitingQueue, Evidence.RECORDED, site);
        }
    }

    /** A wait whose event does not say which queues it concerns. */
    private void awaitAsWritten(Site site) throws IOException {
        Directive directive = site.directive();
        if (silentWaits != null && directive != null && Clauses.waits(directive)) {
            SilentWaits.writeDirective(tables, site, Evidence.SOURCE);
        } else {
            tables.await(NULL, NULL, Evidence.POSSIBLE, site);
        }
    }

    /** The wait and test routines are recorded themselves, as their callbacks cannot show who waits. */
    private void routine(EntryCall call, long result) throws IOException {
        SiteState site = tables.state(call);
        boolean test = call.entry == Entry.ACC_ASYNC_TEST || call.entry == Entry.ACC_ASYNC_TEST_ALL;
        long waitingQueue = test ? NULL : values.queue(call.async);
        if (!test || result != 0) {
            long awaited = call.waits.length == 0 || call.waits[0] < 0 ? NULL : call.waits[0];
            tables.await(awaited, waitingQueue, test ? Evidence.TEST : Evidence.RECORDED, site.site);
        }
        open = step(site, test ? Kind.TEST : Kind.WAIT, waitingQueue);
        lastSteps.put(thread, open);
    }
}
