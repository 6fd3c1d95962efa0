package acct.formats.dataset;

import acct.formats.parquet.TableWriter;
import java.io.Closeable;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** Fills the rows of a large table from left to right. */
public final class RowWriter implements Closeable {
    private static final int MOST_CONSTANTS = 16;

    private final TableWriter writer;
    private final long[] row;

    /** Text ids plus one, by column and ordinal. */
    private final long[] constantIds;

    private int column;

    public RowWriter(DatasetBuilder dataset, Table<?> table, int process) throws IOException {
        writer = dataset.open(table, process);
        row = new long[table.columns().size()];
        constantIds = new long[row.length * MOST_CONSTANTS];
    }

    public RowWriter number(long value) {
        row[column++] = value;
        return this;
    }

    public RowWriter text(@Nullable String text) {
        return number(writer.textId(column, text));
    }

    public RowWriter constant(Enum<?> constant) {
        int slot = column * MOST_CONSTANTS + constant.ordinal();
        if (constantIds[slot] == 0) {
            constantIds[slot] = writer.textId(column, Names.of(constant)) + 1;
        }
        return number(constantIds[slot] - 1);
    }

    public void end() throws IOException {
        writer.add(row);
        column = 0;
    }

    public long rows() {
        return writer.rows();
    }

    @Override
    public void close() throws IOException {
        writer.close();
    }
}
