package acct.formats.model;

import acct.formats.raw.Callback;
import acct.formats.raw.CodeAddress;
import acct.formats.raw.EntryCall;
import acct.formats.raw.Shape;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** What makes two operations come from one site. Hand-written equality keeps it off the start-up path of records. */
final class SiteKey {
    private final Shape shape;
    private final int hash;

    SiteKey(Shape shape) {
        this.shape = shape;
        int what = shape instanceof EntryCall call
                ? call.entry.ordinal()
                : Long.hashCode(((Callback) shape).reported.line() * 64 + ((Callback) shape).event);
        this.hash = 31 * what + (shape.caller == null ? placelessHash(shape) : Long.hashCode(shape.caller.offset()));
    }

    private static int placelessHash(Shape shape) {
        if (!(shape instanceof Callback callback)) {
            return 0;
        }
        int place = 31 * Objects.hashCode(callback.reported.file()) + Objects.hashCode(callback.reported.function());
        return 31 * place + (callback.reported.line() <= 0 ? Objects.hashCode(callback.kernelName) : 0);
    }

    @Override
    public int hashCode() {
        return hash;
    }

    @Override
    public boolean equals(@Nullable Object other) {
        if (!(other instanceof SiteKey key) || !same(shape.caller, key.shape.caller)) {
            return false;
        } else if (shape instanceof EntryCall a && key.shape instanceof EntryCall b) {
            return a.entry == b.entry
                    && same(a.kernel, b.kernel)
                    && same(a.callee, b.callee)
                    && same(a.clauseTable, b.clauseTable);
        }
        return shape instanceof Callback a
                && key.shape instanceof Callback b
                && a.event == b.event
                && a.parentConstruct == b.parentConstruct
                && a.implicit == b.implicit
                && (a.caller != null || a.reported.line() > 0 || Objects.equals(a.kernelName, b.kernelName))
                && a.reported.line() == b.reported.line()
                && Objects.equals(a.reported.file(), b.reported.file())
                && Objects.equals(a.reported.function(), b.reported.function());
    }

    private static boolean same(@Nullable CodeAddress a, @Nullable CodeAddress b) {
        if (a == null || b == null) {
            return a == null && b == null;
        }
        return a.offset() == b.offset()
                && a.binary().path().equals(b.binary().path())
                && a.binary().buildId().equals(b.binary().buildId());
    }
}
