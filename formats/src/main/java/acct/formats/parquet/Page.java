package acct.formats.parquet;

import java.util.Arrays;

/**
 * The rows of one page, by column.
 */
final class Page {
    private static final int FIRST_CAPACITY = 32;

    /** Where a column's values come from. */
    enum Source {
        /** A cell for each row. */
        ROWS,
        /** A cell for each pattern, which rows pick by number. */
        PATTERNS,
        /** No cells: the value is the row's number in the file. */
        COUNT
    }

    final long[][] cells;
    char[] picks = new char[FIRST_CAPACITY];
    int rows;
    int patterns;
    private final Source[] sources;
    private int patternCapacity = FIRST_CAPACITY;

    Page(Source[] sources) {
        this.sources = sources;
        cells = new long[sources.length][];
        for (int column = 0; column < cells.length; column++) {
            cells[column] = new long[FIRST_CAPACITY];
        }
    }

    Source source(int column) {
        return sources[column];
    }

    /** What a row takes, if patterns are few. */
    int rowBytes() {
        int bytes = Character.BYTES;
        for (Source source : sources) {
            bytes += source == Source.ROWS ? Long.BYTES : 0;
        }
        return bytes;
    }

    int capacity() {
        return picks.length;
    }

    void resize(int capacity) {
        picks = Arrays.copyOf(picks, capacity);
        resize(Source.ROWS, capacity);
    }

    private void resize(Source source, int capacity) {
        for (int column = 0; column < cells.length; column++) {
            if (sources[column] == source) {
                cells[column] = Arrays.copyOf(cells[column], capacity);
            }
        }
    }

    /** Takes a value for each patterned column, and returns the pattern's number. */
    int addPattern(long[] values) {
        if (patterns == patternCapacity) {
            patternCapacity *= 2;
            resize(Source.PATTERNS, patternCapacity);
        }
        for (int column = 0, next = 0; column < cells.length; column++) {
            if (sources[column] == Source.PATTERNS) {
                cells[column][patterns] = values[next++];
            }
        }
        return patterns++;
    }

    /** Empties the page, and gives memory back if pages have become much shorter. */
    void clear(int pageRows) {
        rows = 0;
        patterns = 0;
        if (capacity() > pageRows + pageRows / 4) {
            resize(pageRows);
        }
    }
}
