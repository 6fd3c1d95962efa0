package acct.formats.parquet;

/** What the writer never exceeds, so that the reader can refuse more before it allocates. */
final class Limits {
    /** A page of longs stays under 512 KiB, from where the G1 collector spends a whole region on an array. */
    static final int PAGE_ROWS = 64_000;

    /** The rows that are decoded at a time. */
    static final int BATCH_ROWS = 512;

    static final int DICTIONARY_BYTES = 128 << 20;

    private Limits() {}

    /** Allows for a value and its level in each row, for headers, and for the padding of a last miniblock. */
    static int pageBytes(int rows) {
        return rows * (Long.BYTES + 1) + 1024;
    }
}
