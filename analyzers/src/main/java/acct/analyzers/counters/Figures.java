package acct.analyzers.counters;

import acct.analyzers.Words;
import java.math.BigDecimal;
import java.math.MathContext;

/** Counts and ratios as they appear in sentences. */
public final class Figures {
    private Figures() {}

    public static String count(double value) {
        return Math.abs(value) < 1000 && value != Math.rint(value) ? rough(value) : Words.number(Math.round(value));
    }

    /** To three digits. */
    public static String rough(double value) {
        return rounded(value, 3);
    }

    /** With enough digits to tell 1.01 from 1. */
    public static String ratio(double value) {
        return rounded(value, Math.abs(value - 1) < 0.005 ? 9 : 3) + "x";
    }

    private static String rounded(double value, int digits) {
        return Double.isFinite(value)
                ? new BigDecimal(value)
                        .round(new MathContext(digits))
                        .stripTrailingZeros()
                        .toPlainString()
                : "infinite";
    }

    static String percent(double share) {
        return rough(100 * share) + "%";
    }

    /** A whole number stays one in JSON. */
    static Number json(double value) {
        if (value == Math.rint(value) && Math.abs(value) < 0x1p63) {
            return Long.valueOf((long) value);
        }
        return Double.valueOf(Double.isFinite(value) ? value : Math.copySign(Double.MAX_VALUE, value));
    }
}
