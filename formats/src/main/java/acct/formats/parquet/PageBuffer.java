package acct.formats.parquet;

import java.util.Arrays;

/** One column's cells for one page. While they are all the same, only the first is stored. */
final class PageBuffer {
    private long[] cells = new long[1];
    private int rows;
    private boolean constant = true;

    /** Takes the cells {@code first}, {@code first + stride} and so on from a block of whole rows. */
    void append(long[] block, int first, int stride, int count, int pageRows) {
        if (rows == 0) {
            cells[0] = block[first];
        }
        if (!constant || !allEqual(cells[0], block, first, stride, count)) {
            if (cells.length < rows + count) {
                cells = Arrays.copyOf(cells, Math.min(pageRows, 4 * (rows + count)));
            }
            expand();
            gather(block, first, stride, count, cells, rows);
        }
        rows += count;
    }

    private static boolean allEqual(long value, long[] block, int first, int stride, int count) {
        long differing = 0;
        for (int i = 0; i < count; i++) {
            differing |= block[first + i * stride] ^ value;
        }
        return differing == 0;
    }

    private static void gather(long[] block, int first, int stride, int count, long[] cells, int at) {
        for (int i = 0; i < count; i++) {
            cells[at + i] = block[first + i * stride];
        }
    }

    /** Stores every cell, even if they are all the same. */
    long[] expand() {
        if (constant) {
            if (cells.length < rows) {
                cells = Arrays.copyOf(cells, rows);
            }
            Arrays.fill(cells, 0, rows, cells[0]);
            constant = false;
        }
        return cells;
    }

    long[] cells() {
        return cells;
    }

    int rows() {
        return rows;
    }

    boolean isConstant() {
        return constant;
    }

    /** Empties the buffer, and gives memory back if pages have become much shorter. */
    void clear(int pageRows) {
        if (cells.length > pageRows + pageRows / 4) {
            cells = new long[1];
        }
        rows = 0;
        constant = true;
    }
}
