package acct.formats.parquet;

import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Writes one Parquet file, replacing any that exists. For use by one thread at a time. After a failure, {@link #close}
 * leaves the file without a footer, so that nobody takes it for whole.
 */
public final class TableWriter implements Closeable {
    private final Path file;
    private final Texts[] texts;
    private final PagePipeline pipeline;
    private final long[] current;
    /** The latest rows, few enough to be turned into columns within the processor's first cache. */
    private final long[] block;

    private int blockCells;
    private long rows;
    private boolean failed;
    private boolean closed;

    public TableWriter(Path file, List<Column> columns) {
        if (columns.isEmpty()) {
            throw new IllegalArgumentException("a table needs a column");
        }
        this.file = file;
        texts = new Texts[columns.size()];
        for (int column = 0; column < texts.length; column++) {
            texts[column] = new Texts();
        }
        pipeline = new PagePipeline(file, List.copyOf(columns), texts);
        current = new long[columns.size()];
        block = new long[columns.size() * PagePipeline.BLOCK_ROWS];
    }

    /** The value that stands for the text in this column, for the whole file; {@link Column#NULL} for null. */
    public long textId(int column, @Nullable String text) {
        return text == null ? Column.NULL : texts[column].id(text);
    }

    /** Sets a cell of the row that {@link #endRow} adds. It keeps its value until it is set again. */
    public void set(int column, long value) {
        current[column] = value;
    }

    public void endRow() throws IOException {
        add(current);
    }

    /** Adds a copy of the row, which has a value for each column. */
    public void add(long[] row) throws IOException {
        if (closed || failed) {
            throw new IOException("cannot write " + file + (failed ? " after an earlier failure" : ": it is closed"));
        }
        System.arraycopy(row, 0, block, blockCells, current.length);
        blockCells += current.length;
        rows++;
        if (blockCells == block.length) {
            flush(false);
        }
    }

    public long rows() {
        return rows;
    }

    private void flush(boolean last) throws IOException {
        failed = true;
        try {
            if (blockCells > 0) {
                pipeline.append(block, blockCells / current.length);
                blockCells = 0;
            }
            if (last) {
                pipeline.finish();
            }
        } catch (IOException e) {
            throw new IOException("cannot write " + file + ": " + FileFailure.reason(e), e);
        }
        failed = false;
    }

    @Override
    public void close() throws IOException {
        if (closed) {
            return;
        }
        closed = true;
        try (pipeline) {
            if (failed) {
                throw new IOException(file + " is incomplete after an earlier failure");
            }
            flush(true);
        }
    }
}
