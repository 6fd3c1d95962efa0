package acct.formats.parquet;

/**
 * A short cut for time loops: where all of a page repeats its first rows, the later ones are copied instead of decoded. The
 * packed bits prove the repeat, at a small part of the cost of unpacking them.
 */
final class PageLoop {
    private static final int LONGEST = 8192;

    private final PageBits bits;
    private long[] firstRows = new long[0];
    private int pages;
    private int period;
    private boolean repeats;
    private int row;

    /** The bits of a page's marks and indexes; {@code mark} is -1 if every row has a value. */
    record Layout(int rows, int mark, int values, int position, int width) {}

    PageLoop(PageBits bits) {
        this.bits = bits;
    }

    /** Tries the last period. A new one is sought ever more seldom, so that a column without one pays little. */
    void start(Layout page) {
        row = 0;
        repeats = period > 0 && matchingRows(page, period, valuesIn(page, period)) == page.rows;
        if (Integer.bitCount(pages++) == 1 && !repeats) {
            search(page);
        }
        if (repeats && firstRows.length < period + 2 * Limits.BATCH_ROWS) {
            firstRows = new long[period + 2 * Limits.BATCH_ROWS];
        }
    }

    /** For a page that has no indexes. */
    void stop() {
        repeats = false;
    }

    private int valuesIn(Layout page, int rows) {
        return page.mark < 0 ? rows : bits.count(page.mark, Math.min(rows, page.rows));
    }

    private void search(Layout page) {
        int values = 0;
        for (int rows = 1; rows <= Math.min(LONGEST, page.rows / 4) && !repeats; rows++) {
            values += page.mark < 0 ? 1 : bits.count(page.mark + rows - 1, 1);
            int matching = matchingRows(page, rows, values);
            repeats = matching == page.rows;
            period = repeats ? rows : period;
            if (matching > 2 * LONGEST) {
                // Any other period would be a multiple of this one, and fail at the same row.
                return;
            }
        }
    }

    /** All rows if each equals the one a period before it, and else no more than do. */
    private int matchingRows(Layout page, int rows, int values) {
        int marks = page.mark < 0 ? page.rows : bits.repeated(page.mark, page.rows, rows);
        if (marks < page.rows) {
            return 0;
        }
        int length = page.values * page.width;
        int matching = bits.repeated(page.position, length, values * page.width);
        return matching == length ? page.rows : matching / page.width;
    }

    /** Fills the batch with the next rows, if they are known. */
    boolean replay(long[] batch, int rows) {
        if (!repeats || row < period + Limits.BATCH_ROWS) {
            return false;
        }
        System.arraycopy(firstRows, row % period, batch, 0, rows);
        row += rows;
        return true;
    }

    /** Takes the next rows, which were decoded. */
    void keep(long[] batch, int rows) {
        if (repeats) {
            System.arraycopy(batch, 0, firstRows, row, rows);
            row += rows;
        }
    }
}
