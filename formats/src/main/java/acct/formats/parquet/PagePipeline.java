package acct.formats.parquet;

import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/** Cuts rows into pages and row groups. One page fills while the one before it is encoded, a job for each column. */
final class PagePipeline implements Closeable {
    /** Pages hold whole blocks, but for a table's last. */
    static final int BLOCK_ROWS = 128;

    static final int MIN_PAGE_ROWS = 16 * BLOCK_ROWS;
    static final int ROW_GROUP_ROWS = 16 * Limits.PAGE_ROWS;
    /** Big tables that are open together share this much for their pages, and as much again for their row groups. */
    private static final long SHARED_BYTES = 96 << 20;

    private static final long MAX_ROW_GROUP_BYTES = 32 << 20;
    private static final AtomicInteger BIG_TABLES = new AtomicInteger();

    private final Path path;
    private final List<Column> columns;
    private final Texts[] texts;
    private final ChunkEncoder[] chunks;
    private final Workers workers = new Workers();
    private PageBuffer[] filling;
    private PageBuffer[] encoding;
    private @Nullable RowGroupFile file;
    private int pageRows = Limits.PAGE_ROWS;
    private int groupRows;
    private boolean big;

    PagePipeline(Path path, List<Column> columns, Texts[] texts) {
        this.path = path;
        this.columns = columns;
        this.texts = texts;
        chunks = new ChunkEncoder[columns.size()];
        filling = new PageBuffer[columns.size()];
        encoding = new PageBuffer[columns.size()];
        for (int column = 0; column < chunks.length; column++) {
            filling[column] = new PageBuffer();
            encoding[column] = new PageBuffer();
        }
        startRowGroup();
    }

    /** Takes up to {@link #BLOCK_ROWS} rows, one after the other. */
    void append(long[] block, int rows) throws IOException {
        for (int column = 0; column < filling.length; column++) {
            filling[column].append(block, column, filling.length, rows, pageRows);
        }
        int filled = filling[0].rows();
        if (filled == MIN_PAGE_ROWS && !big) {
            big = true;
            BIG_TABLES.incrementAndGet();
        }
        if (filled % MIN_PAGE_ROWS == 0 || filled == pageRows) {
            long affordable = share() / (2L * Long.BYTES * filling.length) / MIN_PAGE_ROWS * MIN_PAGE_ROWS;
            pageRows = (int) Math.min(Limits.PAGE_ROWS, Math.max(MIN_PAGE_ROWS, affordable));
            if (filled >= pageRows) {
                encodePage(true);
            }
        }
    }

    private static long share() {
        return SHARED_BYTES / Math.max(1, BIG_TABLES.get());
    }

    private void encodePage(boolean inBackground) throws IOException {
        workers.finish();
        if (groupRows >= ROW_GROUP_ROWS || bufferedBytes() > Math.min(MAX_ROW_GROUP_BYTES, share())) {
            writeRowGroup();
        }
        PageBuffer[] full = filling;
        filling = encoding;
        encoding = full;
        groupRows += full[0].rows();
        for (int column = 0; column < chunks.length; column++) {
            ChunkEncoder chunk = chunks[column];
            PageBuffer page = full[column];
            workers.add(Executors.callable(() -> chunk.add(page)), inBackground);
            filling[column].clear(pageRows);
        }
    }

    private long bufferedBytes() {
        long bytes = 0;
        for (ChunkEncoder chunk : chunks) {
            bytes += chunk.bufferedBytes();
        }
        return bytes;
    }

    private void startRowGroup() {
        groupRows = 0;
        for (int column = 0; column < chunks.length; column++) {
            chunks[column] = new ChunkEncoder(columns.get(column).type(), texts[column]);
        }
    }

    private void writeRowGroup() throws IOException {
        file().write(chunks, groupRows);
        startRowGroup();
    }

    private RowGroupFile file() throws IOException {
        if (file == null) {
            file = new RowGroupFile(path, columns);
        }
        return file;
    }

    void finish() throws IOException {
        if (filling[0].rows() > 0) {
            encodePage(groupRows > 0);
        }
        workers.finish();
        if (groupRows > 0) {
            writeRowGroup();
        }
        file().writeFooter();
    }

    /** To be called once, whether or not the file was finished. */
    @Override
    public void close() throws IOException {
        workers.cancel();
        if (big) {
            BIG_TABLES.decrementAndGet();
        }
        if (file != null) {
            file.close();
        }
    }
}
