package acct.formats.convert;

import static acct.formats.parquet.Column.NULL;

import acct.formats.dataset.EventRow;
import acct.formats.place.Clauses;
import acct.formats.raw.Callback;
import acct.formats.raw.RawHeader;
import acct.formats.source.Directive;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Interprets the queue and device numbers in callbacks, whose meanings differ between runtimes. */
final class CallbackValues {
    private static final long SYNC = -1;

    private final RawHeader.Vendor runtime;

    CallbackValues(RawHeader.Vendor runtime) {
        this.runtime = runtime;
    }

    @Nullable
    String deviceName(long type) {
        return switch (runtime) {
            case GCC, GCC_CALLBACKS -> GccDialect.deviceName(type);
            case NVHPC ->
                type < 2 ? null : type == 2 ? EventRow.HOST : type == 4 ? "nvidia" : type == 5 ? "radeon" : "other";
            case CLACC ->
                type < 1 ? null : type == 1 ? EventRow.HOST : type == 5 ? "nvidia" : type == 6 ? "radeon" : "other";
            case CRAY, UNKNOWN, NONE -> null;
        };
    }

    /** The queue of a directive's work, or NULL. Which negative number means what is best known from the source. */
    long queue(long async, @Nullable Directive directive) {
        if (async >= 0 || directive == null) {
            return queue(async);
        }
        List<String> clause = Clauses.arguments(directive, "async");
        Long constant = clause == null ? Long.valueOf(NULL) : Clauses.queue(clause);
        return constant != null ? constant : queue(async);
    }

    long queue(long async) {
        if (async >= 0) {
            return async;
        }
        boolean known = runtime == RawHeader.Vendor.NVHPC || runtime == RawHeader.Vendor.CLACC;
        return known && async != SYNC && async != Callback.UNKNOWN ? EventRow.DEFAULT_QUEUE : NULL;
    }
}
