package acct.formats.parquet;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.function.LongFunction;
import java.util.stream.IntStream;

/** A table in memory, by column. A TEXT cell is a number that {@link #text} spells. */
final class SampleTable {
    private static final List<String> PREFIXES = List.of("a", "Z", "é", "\uFFFD", "😀", "核\0\n'", "x".repeat(300));

    final List<Column> columns;
    final long[][] cells;
    final int rows;

    SampleTable(List<Column> columns, long[]... cells) {
        this.columns = columns;
        this.cells = cells;
        rows = cells[0].length;
    }

    static String text(long cell) {
        if (cell == Column.NULL) {
            return null;
        }
        return cell == 0 ? "" : PREFIXES.get(Math.floorMod(cell, PREFIXES.size())) + cell;
    }

    Path writeTo(Path file) throws IOException {
        try (TableWriter writer = new TableWriter(file, columns)) {
            addTo(writer);
            assertThat(writer.rows()).isEqualTo(rows);
        }
        return file;
    }

    void addTo(TableWriter writer) throws IOException {
        for (int row = 0; row < rows; row++) {
            for (int column = 0; column < cells.length; column++) {
                writer.set(column, value(writer, column, row));
            }
            writer.endRow();
        }
    }

    /** Gives the columns whose bits are set, of which there are at most three, through patterns. */
    Path writePatternedTo(Path file, int patterned) throws IOException {
        int[] shared = IntStream.range(0, cells.length)
                .filter(column -> (patterned >> column & 1) != 0)
                .toArray();
        int[] varying = IntStream.range(0, cells.length)
                .filter(column -> (patterned >> column & 1) == 0)
                .toArray();
        try (TableWriter writer = new TableWriter(file, columns).varying(varying)) {
            for (int row = 0; row < rows; row++) {
                long[] key = new long[3];
                for (int i = 0; i < shared.length; i++) {
                    key[i] = value(writer, shared[i], row);
                }
                for (int column : varying) {
                    writer.set(column, value(writer, column, row));
                }
                RowPattern known = writer.pattern(key[0], key[1], key[2]);
                writer.endRow(known != null ? known : writer.define(key[0], key[1], key[2], key));
            }
        }
        return file;
    }

    private long value(TableWriter writer, int column, int row) {
        return isText(column) ? writer.textId(column, text(cells[column][row])) : cells[column][row];
    }

    private boolean isText(int column) {
        return columns.get(column).type() == Column.Type.TEXT;
    }

    /** Compares each batch as it arrives, so that wrong values count even if the reader fails later. */
    void assertReadFrom(Path file) throws IOException {
        try (TableReader reader = TableReader.open(file, columns)) {
            assertThat(reader.rows()).isEqualTo(rows);
            int done = 0;
            for (int count = reader.nextBatch(); count > 0; done += count, count = reader.nextBatch()) {
                for (int column = 0; column < cells.length; column++) {
                    assertBatch(reader, column, done, count);
                }
            }
            assertThat(done).isEqualTo(rows);
            assertThat(reader.nextBatch()).isZero();
        }
    }

    private void assertBatch(TableReader reader, int column, int from, int count) {
        long[] found = Arrays.copyOf(reader.values(column), count);
        long[] expected = Arrays.copyOfRange(cells[column], from, from + count);
        int mismatch = isText(column)
                ? Arrays.mismatch(spell(found, id -> reader.text(column, id)), spell(expected, SampleTable::text))
                : Arrays.mismatch(found, expected);
        assertThat(mismatch)
                .as("first wrong cell of %s after row %d", columns.get(column), from)
                .isEqualTo(-1);
    }

    private static Object[] spell(long[] cells, LongFunction<String> spelling) {
        return Arrays.stream(cells).mapToObj(spelling).toArray();
    }
}
