package acct.analyzers.replay;

import java.io.IOException;
import java.util.Arrays;

/**
 * Follows how far one table repeats the rows of a loop's iteration. A serial column, such as a mapping's number, may
 * grow instead, by the same step each time.
 */
final class Repetition {
    private final Cursor table;
    private final int period;
    private final long firstRow;
    private final long firstSeq;

    /** In one iteration. */
    private final long rows;

    /** All rows before this one fit. It stays two iterations ahead of the cursor, so that these are at hand. */
    private long checked;

    Repetition(Cursor table, long firstSeq, int period) throws IOException {
        this.table = table;
        this.period = period;
        this.firstSeq = firstSeq;
        this.firstRow = table.position();
        checked = firstRow;
        while (table.seqAt(checked) < firstSeq + period) {
            checked++;
        }
        rows = checked - firstRow;
    }

    /** How many whole iterations fit from the event {@code seq} on, up to a most. */
    long iterationsAhead(long seq, long most) throws IOException {
        long done = (seq - firstSeq) / period;
        check(Math.min(table.count, firstRow + (done + most) * rows));
        long fitting = rows == 0 ? done + most : Math.min(done + most, (checked - firstRow) / rows);
        // The last of them must have no further row.
        long nextSeq = table.seqAt(firstRow + fitting * rows);
        return Math.min(fitting, (nextSeq - firstSeq) / period) - done;
    }

    void skip(long iterations) throws IOException {
        table.skip(iterations * rows);
    }

    private void check(long end) throws IOException {
        while (checked < end) {
            // The second iteration sets the steps.
            boolean second = checked < firstRow + 2 * rows;
            long earliest = second ? checked - rows : checked - 2 * rows;
            int length = (int) Math.min((second ? Math.min(end, firstRow + 2 * rows) : end) - checked, room(checked));
            length = Math.min(length, Math.min(room(checked - rows), room(earliest)));
            int fit = compare(earliest, length, second);
            checked += fit;
            if (fit < length) {
                return;
            }
        }
    }

    private static int room(long row) {
        return Cursor.CHUNK - at(row);
    }

    private static int at(long row) {
        return (int) (row % Cursor.CHUNK);
    }

    /** Returns how many rows fit. */
    private int compare(long earliest, int length, boolean second) throws IOException {
        long[][] now = table.chunkOf(checked);
        long[][] last = table.chunkOf(checked - rows);
        long[][] older = table.chunkOf(earliest);
        int from = at(checked);
        int lastFrom = at(checked - rows);
        int fit = length;
        for (int column = 0; column < now.length; column++) {
            if (!table.layout.serials.get(column)) {
                int first = Arrays.mismatch(now[column], from, from + fit, last[column], lastFrom, lastFrom + fit);
                fit = first < 0 ? fit : first;
            } else if (column == 0 && table.layout.bySeq) {
                fit = steps(now[column], from, last[column], lastFrom, fit);
            } else if (!second) {
                fit = evenSteps(now[column], from, last[column], lastFrom, older[column], at(earliest), fit);
            }
        }
        return fit;
    }

    private int steps(long[] now, int from, long[] last, int lastFrom, int length) {
        int i = 0;
        while (i < length && now[from + i] - last[lastFrom + i] == period) {
            i++;
        }
        return i;
    }

    /** A NULL among numbers wraps around, so it is looked for by its sign. */
    private static int evenSteps(
            long[] now, int from, long[] last, int lastFrom, long[] older, int olderFrom, int length) {
        int i = 0;
        while (i < length
                && now[from + i] - last[lastFrom + i] == last[lastFrom + i] - older[olderFrom + i]
                && (now[from + i] ^ last[lastFrom + i]) >= 0) {
            i++;
        }
        return i;
    }
}
