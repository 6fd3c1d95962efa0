package acct.formats.dataset;

import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * One counter over one {@link Pass}. {@link CounterRow} describes the parts.
 *
 * @param value null if nothing was counted, and {@code reason} then says why
 */
public record Count(
        Counter counter,
        @Nullable Long value,
        @Nullable Double realValue,
        @Nullable Double coverage,
        @Nullable Double spread,
        @Nullable Double expected,
        @Nullable String reason) {

    public static final String NEVER_SCHEDULED = "it never got a hardware counter; count fewer events at once";

    public static Count of(Counter counter, long value, @Nullable Double coverage) {
        return new Count(counter, value, null, coverage, null, null, null);
    }

    public static Count real(Counter counter, double value, @Nullable Double coverage) {
        long rounded = Math.max(-Long.MAX_VALUE, Math.round(value));
        return new Count(counter, rounded, (double) rounded == value ? null : value, coverage, null, null, null);
    }

    /** Its coverage is 0 if it was set up but never ran, and else null. */
    public static Count missing(Counter counter, @Nullable Double coverage, String reason) {
        return new Count(counter, null, null, coverage, null, null, reason);
    }

    public Count expecting(@Nullable Double count) {
        return new Count(counter, value, realValue, coverage, spread, count, reason);
    }

    public Count withSpread(@Nullable Double relativeError) {
        return new Count(counter, value, realValue, coverage, relativeError, expected, reason);
    }

    /** The value with its fraction; only for a count that has one. */
    public double amount() {
        return realValue != null ? realValue : (double) Objects.requireNonNull(value);
    }
}
