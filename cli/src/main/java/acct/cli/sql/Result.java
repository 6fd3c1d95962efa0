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
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.vector.FieldVector;
import org.apache.arrow.vector.VectorSchemaRoot;
import org.apache.arrow.vector.ipc.ArrowReader;
import org.duckdb.DuckDBResultSet;
import org.jspecify.annotations.Nullable;

/** A query's result, which arrives as Arrow batches. It can be read by batch or by row. */
public final class Result implements Closeable {
    private static final int BATCH_ROWS = 1 << 16;
    /** These reach Arrow as DuckDB's own bytes. */
    private static final Pattern OPAQUE_TYPE = Pattern.compile("(BIT|BIGNUM|VARIANT|GEOMETRY|UHUGEINT)[\\[\\]\\d]*");

    private final List<String> names = new ArrayList<>();
    private final List<String> types = new ArrayList<>();
    private final ArrowReader reader;
    private final VectorSchemaRoot batch;
    private final BooleanSupplier cancelled;
    private int row = -1;

    Result(DuckDBResultSet rows, BufferAllocator allocator, BooleanSupplier cancelled)
            throws SQLException, IOException {
        ResultSetMetaData columns = rows.getMetaData();
        for (int column = 1; column <= columns.getColumnCount(); column++) {
            names.add(columns.getColumnLabel(column));
            types.add(columns.getColumnTypeName(column));
        }
        this.reader = (ArrowReader) rows.arrowExportStream(allocator, BATCH_ROWS);
        this.batch = reader.getVectorSchemaRoot();
        this.cancelled = cancelled;
    }

    List<String> names() {
        return names;
    }

    /** As DuckDB names it. */
    String type(int column) {
        return types.get(column);
    }

    ArrowReader reader() {
        return reader;
    }

    boolean nextBatch() throws IOException {
        stopIfCancelled();
        try {
            return reader.loadNextBatch();
        } catch (IOException e) {
            throw new QueryException(e);
        }
    }

    boolean next() throws IOException {
        stopIfCancelled();
        for (int column = 0; row < 0 && column < types.size(); column++) {
            if (OPAQUE_TYPE.matcher(types.get(column)).matches()) {
                throw new InputException("cannot show " + names.get(column) + ", which is a " + types.get(column)
                        + "; cast it to VARCHAR");
            }
        }
        for (row++; row >= batch.getRowCount(); row = 0) {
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
    List<@Nullable Object> row() {
        List<@Nullable Object> cells = new ArrayList<>(names.size());
        for (FieldVector vector : batch.getFieldVectors()) {
            cells.add(Cells.of(vector, row, reader));
        }
        return cells;
    }

    @Override
    public void close() throws IOException {
        reader.close();
    }
}
