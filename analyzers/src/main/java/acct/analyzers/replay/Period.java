package acct.analyzers.replay;

import acct.analyzers.ordering.Fingerprint;
import java.io.IOException;
import java.util.List;

/** Guesses, by a hash of each event's rows, after how many events the next ones repeat. */
final class Period {
    /** Fewer iterations than this leave nothing to skip. */
    private static final int LEAST_ITERATIONS = 8;

    /** If the repeats go on past the window, this many in it are enough. */
    private static final int LEAST_IN_WINDOW = 3;

    /** Bounds the memory for looking ahead. */
    private static final int MOST_ROWS = 1 << 17;

    private Period() {}

    /** 0 if they do not. */
    static int find(List<Cursor> tables, int window) throws IOException {
        Cursor events = tables.get(0);
        long first = events.position();
        long[] hashes = new long[(int) Math.min(window, events.count - first)];
        int length = hashes.length;
        for (Cursor table : tables) {
            length = hash(table, first, hashes, length);
        }
        // Knuth, Morris and Pratt: each prefix's longest border gives its shortest period.
        int[] borders = new int[length + 1];
        int best = 0;
        for (int end = 2; end <= length; end++) {
            int border = borders[end - 1];
            while (border > 0 && hashes[border] != hashes[end - 1]) {
                border = borders[border];
            }
            borders[end] = hashes[border] == hashes[end - 1] ? border + 1 : 0;
            int period = end - borders[end];
            best = end / period >= (end == length ? LEAST_IN_WINDOW : LEAST_ITERATIONS) ? period : best;
        }
        return best;
    }

    /** Returns for how many events it has seen all rows. */
    private static int hash(Cursor table, long first, long[] hashes, int length) throws IOException {
        int[] columns = new int[table.layout.names.size() - table.layout.serials.cardinality()];
        for (int i = 0, column = -1; i < columns.length; i++) {
            column = columns[i] = table.layout.serials.nextClearBit(column + 1);
        }
        for (long row = table.position(); row < table.count; ) {
            long[][] chunk = table.chunkOf(row);
            for (int at = (int) (row % Cursor.CHUNK); at < Cursor.CHUNK && row < table.count; at++, row++) {
                long event = (table.layout.bySeq ? chunk[0][at] : row) - first;
                if (event < 0 || event >= length || row - table.position() >= MOST_ROWS) {
                    return (int) Math.max(0, Math.min(event, length));
                }
                hashes[(int) event] = hash(hashes[(int) event], chunk, columns, at);
            }
        }
        return length;
    }

    private static long hash(long start, long[][] chunk, int[] columns, int at) {
        long hash = start;
        for (int column : columns) {
            hash = Fingerprint.mix(hash, chunk[column][at]);
        }
        return hash;
    }
}
