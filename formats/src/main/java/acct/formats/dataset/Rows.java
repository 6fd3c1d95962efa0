package acct.formats.dataset;

import static acct.formats.parquet.Column.NULL;

import acct.formats.InputException;
import acct.formats.parquet.Column;
import acct.formats.parquet.TableReader;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A cursor over some columns of one file, which are numbered in the order asked for. */
public final class Rows implements Closeable {
    private final @Nullable Path file;
    private final List<Column> columns;
    private final @Nullable TableReader reader;
    private final long[][] batch;
    private final @Nullable Object[][] constants;
    private int row = -1;
    private int size;
    private boolean ended;

    /** @param file null for a table that the dataset is too old to have */
    Rows(@Nullable Path file, List<Column> columns) throws IOException {
        this.file = file;
        this.columns = columns;
        this.reader = file == null ? null : TableReader.open(file, columns);
        this.batch = new long[columns.size()][];
        this.constants = new Object[columns.size()][32];
    }

    public boolean next() throws IOException {
        return ++row < size || nextBatch();
    }

    private boolean nextBatch() throws IOException {
        if (reader == null) {
            return false;
        }
        size = ended ? 0 : reader.nextBatch();
        row = 0;
        ended = size == 0;
        for (int i = 0; i < batch.length && !ended; i++) {
            batch[i] = reader.values(i);
        }
        return !ended;
    }

    /** Copies the next rows into an array for each column, until those are full or the table ends. */
    public void read(long[][] into) throws IOException {
        for (int done = 0; done < into[0].length && next(); ) {
            int some = Math.min(size - row, into[0].length - done);
            for (int i = 0; i < into.length; i++) {
                System.arraycopy(batch[i], row, into[i], done, some);
            }
            row += some - 1;
            done += some;
        }
    }

    public long count() {
        return reader == null ? 0 : reader.rows();
    }

    boolean lacks(int column) {
        return reader != null && !reader.has(column);
    }

    /** The cell, or {@link Column#NULL}. */
    public long get(int column) {
        return batch[column][row];
    }

    public @Nullable String text(int column) {
        return text(column, get(column));
    }

    /** The text behind a cell that has been {@link #read}. */
    public @Nullable String text(int column, long id) {
        return id == NULL || reader == null ? null : reader.text(column, id);
    }

    /** A text cell that must spell a constant of the enum {@code type}. */
    public <E> E constant(int column, Class<E> type) throws InputException {
        return constant(column, get(column), type);
    }

    public <E> E constant(int column, long id, Class<E> type) throws InputException {
        @Nullable Object[] known = constants[column];
        Object constant = id >= 0 && id < known.length ? known[(int) id] : null;
        return type.cast(constant != null ? constant : parse(column, id, type));
    }

    private Object parse(int column, long id, Class<?> type) throws InputException {
        Object constant = Names.parse(type, text(column, id));
        if (constant == null) {
            throw unexpected(column);
        } else if (id < constants[column].length) {
            constants[column][(int) id] = constant;
        }
        return constant;
    }

    /** The error for a cell that acct cannot have written. */
    public InputException unexpected(int column) {
        return new InputException(file + ": column " + columns.get(column).name()
                + " holds a value that acct does not write; convert the recording again");
    }

    @Override
    public void close() throws IOException {
        if (reader != null) {
            reader.close();
        }
    }
}
