package acct.formats.parquet;

/** The values that many rows of one {@link TableWriter} have in the columns that do not vary. */
public final class RowPattern {
    final long a;
    final long b;
    final long c;
    final long[] values;

    /** The last page that has it, and its number there. */
    int page = -1;

    char number;

    RowPattern(long a, long b, long c, long[] values) {
        this.a = a;
        this.b = b;
        this.c = c;
        this.values = values;
    }
}
