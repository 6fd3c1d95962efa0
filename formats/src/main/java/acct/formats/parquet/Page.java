package acct.formats.parquet;

import java.util.Arrays;

/**
 * The rows of one page, by column. A patterned column has a cell for each pattern, which rows pick by number; any other
 * has a cell for each row.
 */
final class Page {
    private static final int FIRST_CAPACITY = 32;

    final long[][] cells;
    char[] picks = new char[FIRST_CAPACITY];
    int rows;
    int patterns;
    private final boolean[] patterned;
    private int patternCapacity = FIRST_CAPACITY;

    Page(boolean[] patterned) {
        this.patterned = patterned;
        cells = new long[patterned.length][];
        for (int column = 0; column < cells.length; column++) {
            cells[column] = new long[FIRST_CAPACITY];
        }
    }

    boolean isPatterned(int column) {
        return patterned[column];
    }

    /** What a row takes, if patterns are few. */
    int rowBytes() {
        int bytes = Character.BYTES;
        for (boolean shared : patterned) {
            bytes += shared ? 0 : Long.BYTES;
        }
        return bytes;
    }

    int capacity() {
        return picks.length;
    }

    void resize(int capacity) {
        picks = Arrays.copyOf(picks, capacity);
        resize(false, capacity);
    }

    private void resize(boolean ofPatterns, int capacity) {
        for (int column = 0; column < cells.length; column++) {
            if (patterned[column] == ofPatterns) {
                cells[column] = Arrays.copyOf(cells[column], capacity);
            }
        }
    }

    /** Takes a value for each patterned column, and returns the pattern's number. */
    int addPattern(long[] values) {
        if (patterns == patternCapacity) {
            patternCapacity *= 2;
            resize(true, patternCapacity);
        }
        for (int column = 0, next = 0; column < cells.length; column++) {
            if (patterned[column]) {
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
