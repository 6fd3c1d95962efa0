package acct.formats.parquet;

/** The values of one page, decoded a few at a time, so that they never leave the processor's first cache. */
abstract class ValueStream {
    /** Values are decoded in groups of at most this many. */
    static final int MOST_AT_ONCE = 256;

    private final long[] values = new long[Limits.BATCH_ROWS + MOST_AT_ONCE];
    private int decoded;
    private int taken;

    /** Decodes some values to {@code from}, at most a group more than wanted, and says how many. */
    abstract int decode(long[] into, int from, int wanted);

    /** The next values, at the front of an array that the caller may change up to {@code count}. */
    final long[] next(int count) {
        decoded -= taken;
        System.arraycopy(values, taken, values, 0, decoded);
        while (decoded < count) {
            decoded += decode(values, decoded, count - decoded);
        }
        taken = count;
        return values;
    }

    final void restart() {
        decoded = 0;
        taken = 0;
    }

    /** How many values were decoded beyond those asked for. */
    final int unused() {
        return decoded - taken;
    }
}
