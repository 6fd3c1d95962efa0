package acct.formats.imports.trace;

import acct.formats.dataset.EventRow;
import acct.formats.dataset.Kind;
import acct.formats.model.Site;
import acct.formats.place.Clauses;
import acct.formats.source.Directive;
import com.carrotsearch.hppc.IntHashSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.IntFunction;

/**
 * Works out which queue each of a process's CUDA streams stands for. NVHPC runs synchronous work on an ordinary
 * stream, which is known by the wait that ends each of its constructs. Only the source has the others' numbers.
 */
final class StreamQueues {
    private final Map<Key, Use> uses = new HashMap<>();
    private boolean workOnUnknownStream;

    private record Key(long device, long stream) {}

    private static final class Use {
        /** The origins of the OpenACC operations that put work on it. */
        final IntHashSet origins = new IntHashSet();

        boolean hasConstructs;
        boolean hasKernels;
        boolean resultLeftPending;
        boolean uploadLeftPending;
        boolean hasCudaWork;
        long queue;

        /** NVHPC does not always wait for a synchronous upload, so kernels decide where there are any. */
        boolean looksSynchronous() {
            return hasConstructs && !hasCudaWork && !resultLeftPending && (hasKernels || !uploadLeftPending);
        }
    }

    void note(ImportedStep step, int origin) {
        ImportedAction action = step.action();
        if (action.isCuda() || action == ImportedAction.WAIT) {
            if (step.lane >= 0) {
                use(step.device, step.lane).hasCudaWork |= action.isWork();
            }
            if (step.awaited >= 0) {
                use(step.device, step.awaited);
            }
            workOnUnknownStream |= action.isWork() && step.lane == ImportedStep.UNKNOWN;
            return;
        }
        boolean hasWork = false;
        // Backwards, so that a wait is met before the work that it covers.
        long waited = Long.MAX_VALUE;
        for (int i = step.pieces.size() - 1; i >= 0; i--) {
            ImportedStep piece = step.pieces.get(i);
            if (piece.action() == ImportedAction.WAIT) {
                waited = piece.lane;
            } else if (piece.action().isWork()) {
                noteWork(step, piece, origin, waited);
                hasWork = true;
            }
        }
        // A construct's own stream may be a stale one, or the null stream for one that is not made yet.
        if (action.isWork()
                || (!hasWork
                        && (action == ImportedAction.COMPUTE
                                || (action == ImportedAction.UPDATE && step.lane == ImportedStep.UNKNOWN)))) {
            noteWork(step, step, origin, waited);
        }
    }

    private void noteWork(ImportedStep step, ImportedStep work, int origin, long waited) {
        boolean kernel = work.action().kind == Kind.COMPUTE;
        boolean leftRunning = waited != work.lane && waited != ImportedStep.UNKNOWN;
        if (work.lane == ImportedStep.UNKNOWN) {
            workOnUnknownStream |= waited == Long.MAX_VALUE && !work.onHost;
        } else if (work.lane >= 0 && !work.onHost) {
            Use use = use(step.device, work.lane);
            use.hasConstructs |= step.action().isConstruct();
            use.origins.add(origin);
            use.hasKernels |= kernel;
            use.resultLeftPending |= leftRunning && (kernel || work.action() == ImportedAction.DOWNLOAD);
            use.uploadLeftPending |= leftRunning;
        }
    }

    private Use use(long device, long stream) {
        return uses.computeIfAbsent(new Key(device, stream), any -> new Use());
    }

    /** Whether work was left running on a stream that the trace does not name. */
    boolean hasUnknownQueues() {
        return workOnUnknownStream;
    }

    /**
     * Gives each stream its queue: the program's own numbers if the source has one for every stream, else the streams'.
     *
     * @return whether they are the program's
     */
    boolean number(IntFunction<Site> siteOfOrigin) {
        Set<Key> taken = new HashSet<>();
        boolean own = true;
        for (Map.Entry<Key, Use> stream : uses.entrySet()) {
            Use use = stream.getValue();
            Set<Long> named = queuesInSource(use, siteOfOrigin);
            if (named.isEmpty() && use.looksSynchronous()) {
                use.queue = ImportedStep.SYNCHRONOUS;
            } else {
                use.queue = named.size() == 1 ? named.iterator().next() : ImportedStep.UNKNOWN;
                own &= use.queue != ImportedStep.UNKNOWN
                        && taken.add(new Key(stream.getKey().device(), use.queue));
            }
        }
        for (Map.Entry<Key, Use> stream : uses.entrySet()) {
            if (!own && stream.getValue().queue != ImportedStep.SYNCHRONOUS) {
                stream.getValue().queue = stream.getKey().stream();
            }
        }
        return own;
    }

    /** The arguments of the async clauses whose work went to a stream; UNKNOWN stands for those that vary. */
    private static Set<Long> queuesInSource(Use use, IntFunction<Site> siteOfOrigin) {
        Set<Long> named = new HashSet<>();
        for (int origin : use.origins.toArray()) {
            Directive directive = siteOfOrigin.apply(origin).directive();
            List<String> async = directive == null ? null : Clauses.arguments(directive, "async");
            Long queue = async == null ? null : Clauses.queue(async);
            if (queue != null) {
                named.add(queue == EventRow.DEFAULT_QUEUE ? ImportedStep.DEFAULT_QUEUE : queue);
            } else if (async != null && !use.looksSynchronous()) {
                named.add(ImportedStep.UNKNOWN);
            }
        }
        return named;
    }

    boolean allSynchronous() {
        return !workOnUnknownStream && uses.values().stream().allMatch(use -> use.queue == ImportedStep.SYNCHRONOUS);
    }

    /** The stream's {@code async} value, as NVHPC's callbacks would have it. */
    long async(long device, long stream) {
        Use use = uses.get(new Key(device, stream));
        return use == null ? ImportedStep.UNKNOWN : use.queue;
    }
}
