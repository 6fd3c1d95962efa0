package acct.formats.dialects.callbacks;

import static acct.formats.parquet.Column.NULL;

import acct.formats.dataset.WaitRow.Evidence;
import acct.formats.dataset.WaitRow.Waiter;
import acct.formats.model.ProcessTables;
import acct.formats.model.Site;
import acct.formats.place.Clauses;
import acct.formats.place.FoundDirective;
import acct.formats.raw.Callback;
import acct.formats.raw.Entry;
import acct.formats.raw.EntryCall;
import acct.formats.source.Directive;
import java.io.IOException;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Writes the waits of a runtime that offers only callbacks: from its events, its routines and the source. */
final class CallbackWaits {
    private final ProcessTables tables;
    private final CallbackValues values;

    /** Null where the source's queue numbers are not those of the events, so that its waits cannot be used. */
    private final @Nullable SilentWaits silent;

    /** The last event whose waits are all written, though more of its callbacks may come. */
    private long completeSeq = -1;

    private boolean sourceless;

    CallbackWaits(ProcessTables tables, CallbackValues values, @Nullable SilentWaits silent) {
        this.tables = tables;
        this.values = values;
        this.silent = silent;
    }

    /** Writes the waits that can run at any time. */
    void unseen() throws IOException {
        for (Site site : silent == null ? List.<Site>of() : silent.anywhere()) {
            site.used = true;
            asWritten(site, Evidence.UNSEEN);
        }
    }

    /** A wait event. It has the queue that is waited for, and does not say who waits. */
    void reported(Callback callback, Site site) throws IOException {
        long async = callback.target.async();
        Directive directive = site.directive();
        boolean written = directive != null && Clauses.waits(directive);
        boolean bare = directive != null && SilentWaits.isBareWait(directive);
        if (callback.implicit) {
            if (values.queue(async) != NULL) {
                tables.await(values.queue(async), NULL, Evidence.IMPLICIT, site);
            }
        } else if (completeSeq == tables.nextSeq()) {
            return;
        } else if ((written && directive != null && Clauses.has(directive, "async"))
                || (async == Callback.UNKNOWN && !bare)) {
            completeSeq = tables.nextSeq();
            if (silent != null && written) {
                asWritten(site, Evidence.SOURCE);
            } else {
                tables.await(NULL, NULL, Evidence.POSSIBLE, site);
            }
        } else if (bare || (async < 0 && !(written && values.isClear(async)))) {
            // A bare wait includes one for the synchronous queue.
            completeSeq = tables.nextSeq();
            tables.await(NULL, NULL, Evidence.RECORDED, site);
        } else if (values.queue(async) != NULL) {
            tables.await(values.queue(async), NULL, Evidence.RECORDED, site);
        }
    }

    /** A wait or test routine, which is recorded itself. */
    void routine(EntryCall call, long result, Site site, long waitingQueue, boolean otherDevice) throws IOException {
        boolean any = call.entry == Entry.ACC_WAIT_ANY;
        boolean test = call.entry == Entry.ACC_ASYNC_TEST || call.entry == Entry.ACC_ASYNC_TEST_ALL;
        long async = any ? result : call.waits.length == 0 ? Callback.UNKNOWN : call.waits[0];
        long awaited = values.queue(async);
        if ((test && result == 0) || (awaited == NULL && (any || values.isClear(async)))) {
            return;
        } else if (otherDevice && waitingQueue != NULL) {
            // The table has no edge from one device to another.
            tables.await(awaited, NULL, Evidence.POSSIBLE, site);
            return;
        }
        tables.await(awaited, waitingQueue, test || any ? Evidence.TEST : Evidence.RECORDED, site);
        if (awaited < 0 && awaited != NULL) {
            // No directive has shown whether the default queue is queue 0.
            tables.await(0, waitingQueue, Evidence.POSSIBLE, site);
        }
    }

    /** The silent waits that run right before a site's directive. */
    List<Site> before(Site site) {
        return silent == null ? List.of() : silent.before(site.placement.found());
    }

    /** The wait clause of a directive whose work goes on {@code queue}, or what it may have if it is not known. */
    void clause(Site site, long queue, boolean isWait) throws IOException {
        Directive directive = site.directive();
        if (silent == null) {
            return;
        } else if (directive == null && !site.claim.fit().heads().isEmpty()) {
            unknown(site.placement.candidates(), queue, isWait, silent);
        } else if (directive != null && !isWait && Clauses.has(directive, "wait")) {
            list(site, queue == NULL ? Waiter.HOST : Waiter.QUEUE, queue, Evidence.SOURCE);
        }
    }

    /** Where the directive is not known, neither are its wait clauses, nor the silent waits around it. */
    private void unknown(List<FoundDirective> candidates, long queue, boolean isWait, SilentWaits around)
            throws IOException {
        if (candidates.isEmpty() && !sourceless) {
            sourceless = true;
            tables.await(NULL, Waiter.QUEUE, NULL, Evidence.UNSEEN, null);
        }
        if (candidates.isEmpty()
                || (!isWait && candidates.stream().anyMatch(found -> Clauses.has(found.directive(), "wait")))) {
            tables.await(NULL, queue, Evidence.POSSIBLE, null);
        }
        for (FoundDirective candidate : candidates) {
            for (Site wait : around.before(candidate)) {
                wait.used = true;
                asWritten(wait, Evidence.POSSIBLE);
            }
        }
    }

    /** Writes a directive's edges; {@code evidence} applies if its queues are constant and it has no condition. */
    void asWritten(Site site, Evidence evidence) throws IOException {
        Directive directive = Objects.requireNonNull(site.directive());
        List<String> async = Clauses.arguments(directive, "async");
        // The default queue can change before a wait that runs at any time.
        Long queue = evidence == Evidence.UNSEEN && List.of().equals(async) ? null : values.written(directive);
        Waiter waiter = queue != null && queue == NULL ? Waiter.HOST : Waiter.QUEUE;
        boolean sure = queue != null && !Clauses.has(directive, "if");
        list(site, waiter, queue == null ? NULL : queue, sure ? evidence : unsure(evidence));
    }

    private void list(Site site, Waiter waiter, long queue, Evidence evidence) throws IOException {
        Directive directive = Objects.requireNonNull(site.directive());
        List<Long> awaited =
                Clauses.constants(Objects.requireNonNullElse(Clauses.arguments(directive, "wait"), List.of()));
        FoundDirective found = site.placement.found();
        // A file that was saved after the build may hold a wait that the program lacks.
        boolean sure = awaited != null && found != null && !found.source().isNewer();
        for (long each : awaited == null || awaited.isEmpty() ? List.of(NULL) : awaited) {
            tables.await(each, waiter, queue, sure ? evidence : unsure(evidence), site);
        }
    }

    private static Evidence unsure(Evidence evidence) {
        return evidence == Evidence.UNSEEN ? evidence : Evidence.POSSIBLE;
    }
}
