package acct.formats.dialects.callbacks;

import static acct.formats.parquet.Column.NULL;

import acct.formats.dataset.EventRow;
import acct.formats.dialects.gcc.GccDialect;
import acct.formats.model.Program;
import acct.formats.place.Clauses;
import acct.formats.raw.Callback;
import acct.formats.raw.RawHeader;
import acct.formats.source.Directive;
import com.carrotsearch.hppc.IntLongHashMap;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Interprets the queue and device numbers in callbacks, whose meanings differ between runtimes. */
public final class CallbackValues {
    // acc_async_sync and acc_async_noval of NVHPC and Clacc. Cray's are not public.
    static final long SYNC = -1;
    private static final long NOVAL = -2;

    private final RawHeader.Vendor runtime;
    private final long initialDefault;
    private final IntLongHashMap defaultQueues = new IntLongHashMap();

    /** The thread whose values are read. */
    int thread;

    public CallbackValues(RawHeader.Vendor runtime, long initialDefault) {
        this.runtime = runtime;
        this.initialDefault = initialDefault;
    }

    /** A runtime may give a bare `async` a numbered queue, as NVHPC appears to do with queue 0. */
    static long initialDefault(Program program) {
        return program.recordedCode.shapes.stream()
                .filter(shape -> shape instanceof Callback callback
                        && CallbackEvent.of(callback.event).enqueues()
                        && isBareAsync(
                                Objects.requireNonNull(program.site(shape)).directive()))
                .mapToLong(shape -> ((Callback) shape).target.async())
                .filter(async -> async >= 0)
                .min()
                .orElse(EventRow.DEFAULT_QUEUE);
    }

    private static boolean isBareAsync(@Nullable Directive directive) {
        return directive != null && List.of().equals(Clauses.arguments(directive, "async"));
    }

    public @Nullable String deviceName(long type) {
        return switch (runtime) {
            case GCC, GCC_CALLBACKS -> GccDialect.deviceName(type);
            case NVHPC ->
                type < 2 ? null : type == 2 ? EventRow.HOST : type == 4 ? "nvidia" : type == 5 ? "radeon" : "other";
            case CLACC ->
                type < 1 ? null : type == 1 ? EventRow.HOST : type == 5 ? "nvidia" : type == 6 ? "radeon" : "other";
            case CRAY, UNKNOWN, NONE -> null;
        };
    }

    /** Whether the value says by itself which queue it is, or that it is none. */
    boolean isClear(long async) {
        return async >= 0 || (runtime == RawHeader.Vendor.NVHPC && async != Callback.UNKNOWN);
    }

    /** NULL if it is synchronous, or not known. */
    public long queue(long async) {
        if (async >= 0) {
            return async;
        }
        boolean known = runtime == RawHeader.Vendor.NVHPC || runtime == RawHeader.Vendor.CLACC;
        return known && async != SYNC && async != Callback.UNKNOWN ? defaultQueue() : NULL;
    }

    /** The queue in a directive's text: NULL if it has no async clause, and null if that is not constant. */
    @Nullable
    Long written(@Nullable Directive directive) {
        if (directive == null) {
            return null;
        }
        List<String> clause = Clauses.arguments(directive, "async");
        if (clause == null) {
            return NULL;
        }
        return clause.isEmpty() ? Long.valueOf(defaultQueue()) : Clauses.queue(clause);
    }

    long defaultQueue() {
        return defaultQueues.getOrDefault(thread, initialDefault);
    }

    /** Follows acc_set_default_async. */
    void setDefault(long async) {
        if (async != NOVAL) {
            defaultQueues.put(thread, async >= 0 ? async : async == SYNC ? NULL : initialDefault);
        }
    }

    /** The work of a bare `async` can show the default queue, also after a `set` directive, which sends no event. */
    void learnDefault(long async, @Nullable Directive directive) {
        if (async >= 0 && async != defaultQueue() && isBareAsync(directive)) {
            setDefault(async);
        }
    }
}
