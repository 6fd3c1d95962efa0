package acct.formats.parquet;

import java.util.Arrays;
import java.util.List;

/** The least and the greatest of some values: integers, the bits of doubles, or positions in a list of texts. */
record Bounds(long min, long max) {
    static final Bounds NONE = new Bounds(Column.NULL, Column.NULL);

    boolean isEmpty() {
        return max == Column.NULL;
    }

    Bounds withInteger(long value) {
        return isEmpty() ? new Bounds(value, value) : new Bounds(Math.min(min, value), Math.max(max, value));
    }

    /** Parquet orders text by its unsigned UTF-8 bytes, which differs from the order of Java's strings. */
    Bounds withText(int index, List<byte[]> utf8) {
        if (isEmpty()) {
            return new Bounds(index, index);
        }
        byte[] text = utf8.get(index);
        return new Bounds(
                Arrays.compareUnsigned(text, utf8.get((int) min)) < 0 ? index : min,
                Arrays.compareUnsigned(text, utf8.get((int) max)) > 0 ? index : max);
    }

    static Bounds ofIntegers(long[] values, int count) {
        long min = Long.MAX_VALUE;
        long max = Column.NULL;
        for (int i = 0; i < count; i++) {
            // Branches, which are seldom taken or always, are quicker here than a chain of conditional moves.
            long value = values[i];
            if (value < min) {
                min = value;
            }
            if (value > max) {
                max = value;
            }
        }
        return new Bounds(min, max);
    }

    /** One NaN among the values makes both bounds NaN. */
    static Bounds ofReals(long[] bits, int count) {
        double min = Double.POSITIVE_INFINITY;
        double max = Double.NEGATIVE_INFINITY;
        for (int i = 0; i < count; i++) {
            min = Math.min(min, Double.longBitsToDouble(bits[i]));
            max = Math.max(max, Double.longBitsToDouble(bits[i]));
        }
        return count == 0 ? NONE : new Bounds(Double.doubleToLongBits(min), Double.doubleToLongBits(max));
    }
}
