package acct.formats.parquet;

/** One nullable column. Values of every type travel as longs, so that bulk data stays in primitive arrays. */
public record Column(String name, Type type) {
    /** Stands for NULL in a column of any type. */
    public static final long NULL = Long.MIN_VALUE;

    public enum Type {
        /** A signed INT64. */
        INTEGER,
        /** UTF-8; the long is an id that the writer or reader hands out. */
        TEXT,
        /** 0 or 1. */
        BOOLEAN,
        /** A DOUBLE as {@link Double#doubleToLongBits}; negative zero, whose bits are NULL's, is stored as zero. */
        REAL
    }
}
