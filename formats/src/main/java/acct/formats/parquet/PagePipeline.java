package acct.formats.parquet;

import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/** Cuts rows into pages and row groups. One page fills while the one before it is encoded, a job for each column. */
final class PagePipeline implements Closeable {
    static final int MIN_PAGE_ROWS = 2048;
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
    private Page filling;
    private Page encoding;
    private @Nullable RowGroupFile file;
    private int pageRows = Limits.PAGE_ROWS;
    private int groupRows;
    private boolean big;
    private long rowsBefore;

    PagePipeline(Path path, List<Column> columns, Texts[] texts, Page.Source[] sources) {
        this.path = path;
        this.columns = columns;
        this.texts = texts;
        chunks = new ChunkEncoder[columns.size()];
        filling = new Page(sources);
        encoding = new Page(sources);
        startRowGroup();
    }

    /** The rows of all pages before the one that fills. */
    long rowsBefore() {
        return rowsBefore;
    }

    Page filling() {
        return filling;
    }

    /** Lets the page grow or begins the next, and returns the number of rows at which to call again. */
    int makeRoom() throws IOException {
        if (filling.rows >= MIN_PAGE_ROWS && !big) {
            big = true;
            BIG_TABLES.incrementAndGet();
        }
        long affordable = share() / (2L * filling.rowBytes()) / MIN_PAGE_ROWS * MIN_PAGE_ROWS;
        pageRows = (int) Math.min(Limits.PAGE_ROWS, Math.max(MIN_PAGE_ROWS, affordable));
        if (filling.rows >= pageRows) {
            encodePage(true);
        }
        if (filling.rows == filling.capacity()) {
            filling.resize(Math.min(pageRows, 4 * filling.rows));
        }
        return Math.min(pageRows, filling.capacity());
    }

    private static long share() {
        return SHARED_BYTES / Math.max(1, BIG_TABLES.get());
    }

    private void encodePage(boolean inBackground) throws IOException {
        workers.finish();
        if (groupRows >= ROW_GROUP_ROWS || bufferedBytes() > Math.min(MAX_ROW_GROUP_BYTES, share())) {
            writeRowGroup();
        }
        Page full = filling;
        filling = encoding;
        encoding = full;
        filling.clear(pageRows);
        groupRows += full.rows;
        long firstRow = rowsBefore;
        rowsBefore += full.rows;
        for (int i = 0; i < chunks.length; i++) {
            int column = i;
            ChunkEncoder chunk = chunks[column];
            Runnable job = full.source(column) == Page.Source.COUNT
                    ? () -> chunk.addCount(firstRow, full.rows)
                    : () -> chunk.add(full, column);
            workers.add(job, inBackground);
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
        if (filling.rows > 0) {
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
