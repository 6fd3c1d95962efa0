package acct.cli.sql;

import acct.analyzers.Words;
import java.math.BigDecimal;
import java.time.Instant;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** How a table shows a number, going by its column's name. */
public enum Units {
    PLAIN,
    DURATION,
    /** A moment of the run. It keeps every digit, since neighbouring events differ in the last few. */
    MOMENT,
    DATE,
    BYTES,
    ADDRESS;

    private static final Pattern KEEPS_UNIT = Pattern.compile("(?:sum|avg|mean|min|max|median)\\(([\\w.]+)\\)");

    static Units of(String column) {
        String lower = column.toLowerCase(Locale.ROOT).replace("\"", "");
        Matcher aggregate = KEEPS_UNIT.matcher(lower);
        String name = aggregate.matches() ? aggregate.group(1).replaceFirst(".*\\.", "") : lower;
        if (name.matches("\\w*epoch_ns")) {
            return DATE;
        } else if (name.matches("(\\w+_)?(start|end|from|first|last|at)_ns") || name.equals("time_ns")) {
            return MOMENT;
        } else if (name.matches("\\w*_per_\\w*")) {
            return PLAIN;
        } else if (name.matches("\\w+_ns")) {
            return DURATION;
        } else if (name.matches("(\\w+_)?bytes")) {
            return BYTES;
        }
        return name.matches("(\\w+_)?address") ? ADDRESS : PLAIN;
    }

    public String show(Number number) {
        if (this == PLAIN || !(Math.abs(number.doubleValue()) < Long.MAX_VALUE)) {
            return Cells.text(number);
        }
        long value = number instanceof Long exact ? exact : Math.round(number.doubleValue());
        String sign = value < 0 ? "-" : "";
        return switch (this) {
            case DURATION -> sign + Words.duration(Math.abs(value));
            case BYTES -> sign + Words.bytes(Math.abs(value));
            case MOMENT -> BigDecimal.valueOf(value, 9).toPlainString() + " s";
            case DATE -> Instant.EPOCH.plusNanos(value).toString();
            default -> "0x" + Long.toHexString(value);
        };
    }
}
