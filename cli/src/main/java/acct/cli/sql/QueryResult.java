package acct.cli.sql;

import acct.formats.InputException;
import java.io.Closeable;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BooleanSupplier;
import java.util.regex.Pattern;
import org.apache.arrow.vector.FieldVector;
import org.apache.arrow.vector.ipc.ArrowReader;
import org.duckdb.DuckDBResultSet;
import org.jspecify.annotations.Nullable;

/** A query's result, as it streams from DuckDB. It can be read by Arrow batch or by row. */
public final class QueryResult implements Closeable {
    private static final int BATCH_ROWS = 1 << 16;
    /** These reach Arrow as DuckDB's own bytes. */
    private static final Pattern OPAQUE_TYPE = Pattern.compile("(BIT|BIGNUM|VARIANT|GEOMETRY|UHUGEINT)[\\[\\]\\d]*");

    /** The driver's own values for these are those that Arrow gives. */
    private static final Pattern PLAIN_TYPE =
            Pattern.compile("BOOLEAN|VARCHAR|DOUBLE|INTEGER|BIGINT|HUGEINT|DECIMAL\\([\\d,]+\\)");

    private final List<String> names = new ArrayList<>();
    private final List<String> types = new ArrayList<>();
    private final DuckDBResultSet rows;
    private final BooleanSupplier cancelled;
    private @Nullable ArrowReader reader;
    private boolean byDriver;
    private int row = -1;

    QueryResult(DuckDBResultSet rows, BooleanSupplier cancelled) throws SQLException {
        ResultSetMetaData columns = rows.getMetaData();
        for (int column = 1; column <= columns.getColumnCount(); column++) {
            names.add(columns.getColumnLabel(column));
            types.add(columns.getColumnTypeName(column));
        }
        this.rows = rows;
        this.cancelled = cancelled;
    }

    /** Before the first row: do without Arrow if the types allow. It is faster for each row, but slow to start. */
    void expectFewRows() {
        byDriver = types.stream().allMatch(type -> PLAIN_TYPE.matcher(type).matches());
    }

    List<String> names() {
        return names;
    }

    /** As DuckDB names it. */
    String type(int column) {
        return types.get(column);
    }

    ArrowReader reader() throws QueryException {
        try {
            if (reader == null) {
                reader = (ArrowReader) rows.arrowExportStream(ArrowMemory.allocator(), BATCH_ROWS);
            }
            return reader;
        } catch (SQLException e) {
            throw new QueryException(e);
        }
    }

    boolean nextBatch() throws IOException {
        stopIfCancelled();
        try {
            return reader().loadNextBatch();
        } catch (IOException e) {
            throw new QueryException(e);
        }
    }

    boolean next() throws IOException {
        stopIfCancelled();
        if (byDriver) {
            try {
                return rows.next();
            } catch (SQLException e) {
                throw new QueryException(e);
            }
        }
        for (int column = 0; row < 0 && column < types.size(); column++) {
            if (OPAQUE_TYPE.matcher(types.get(column)).matches()) {
                throw new InputException("cannot show " + names.get(column) + ", which is a " + types.get(column)
                        + "; cast it to VARCHAR");
            }
        }
        for (row++; row >= reader().getVectorSchemaRoot().getRowCount(); row = 0) {
            if (!nextBatch()) {
                return false;
            }
        }
        return true;
    }

    private void stopIfCancelled() throws InterruptedIOException {
        if (cancelled.getAsBoolean()) {
            throw new InterruptedIOException("cancelled");
        }
    }

    /** The current row, in the types that {@link Cells} gives. */
    List<@Nullable Object> row() throws IOException {
        List<@Nullable Object> cells = new ArrayList<>(names.size());
        if (!byDriver) {
            for (FieldVector vector : reader().getVectorSchemaRoot().getFieldVectors()) {
                cells.add(Cells.of(vector, row, reader()));
            }
            return cells;
        }
        try {
            for (int column = 1; column <= names.size(); column++) {
                Object cell = rows.getObject(column);
                cells.add(cell instanceof Integer small ? Long.valueOf(small) : cell);
            }
            return cells;
        } catch (SQLException e) {
            throw new QueryException(e);
        }
    }

    @Override
    public void close() throws IOException {
        if (reader != null) {
            reader.close();
        }
    }
}
