package acct.formats.parquet;

import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Writes one Parquet file, replacing any that exists. For use by one thread at a time. After a failure, {@link #close}
 * leaves the file without a footer, so that nobody takes it for whole.
 *
 * <p>A loop gives most columns the same few combinations of values again and again. Such a pattern is stored and
 * encoded once for each page, if the caller says which columns vary and gives each pattern a key.
 */
public final class TableWriter implements Closeable {
    private final Path file;
    private final Texts[] texts;
    private final Page.Source[] sources;
    private final PagePipeline pipeline;
    private final RowPatterns patterns = new RowPatterns();
    private Page page;
    private int pageNumber;

    /** The number of rows in the page at which the pipeline has to make room. */
    private int limit;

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
        sources = new Page.Source[columns.size()];
        Arrays.fill(sources, Page.Source.ROWS);
        pipeline = new PagePipeline(file, List.copyOf(columns), texts, sources);
        page = pipeline.filling();
        limit = page.capacity();
    }

    /** Says, before the first row, that all other columns take their values from patterns. */
    public TableWriter varying(int... columns) {
        for (int column = 0; column < sources.length; column++) {
            sources[column] = sources[column] == Page.Source.COUNT ? Page.Source.COUNT : Page.Source.PATTERNS;
        }
        for (int column : columns) {
            sources[column] = sources[column] == Page.Source.COUNT ? Page.Source.COUNT : Page.Source.ROWS;
        }
        return this;
    }

    /** Says, before the first row, that a column holds the row's number, and will not be set. */
    public TableWriter counting(int column) {
        sources[column] = Page.Source.COUNT;
        return this;
    }

    /** The value that stands for the text in this column, for the whole file; {@link Column#NULL} for null. */
    public long textId(int column, @Nullable String text) {
        return text == null ? Column.NULL : texts[column].id(text);
    }

    /** The pattern with this key, unless it has yet to be defined, or defined again. */
    public @Nullable RowPattern pattern(long a, long b, long c) {
        return patterns.find(a, b, c);
    }

    /** Gives a key the values of the columns that do not vary, in their order. */
    public RowPattern define(long a, long b, long c, long... values) {
        RowPattern pattern = new RowPattern(a, b, c, values);
        patterns.add(pattern);
        return pattern;
    }

    /** Sets a cell of the next row. Each row needs all its cells that no pattern gives. */
    public void set(int column, long value) {
        page.cells[column][page.rows] = value;
    }

    public void endRow(RowPattern pattern) throws IOException {
        if (pattern.page != pageNumber) {
            pattern.page = pageNumber;
            pattern.number = (char) page.addPattern(pattern.values);
        }
        page.picks[page.rows] = pattern.number;
        endRow();
    }

    /** Ends a row of a table without patterns. */
    public void endRow() throws IOException {
        if (++page.rows >= limit) {
            makeRoom();
        }
    }

    /** Adds a row to a table without patterns. */
    public void add(long[] row) throws IOException {
        for (int column = 0; column < row.length; column++) {
            set(column, row[column]);
        }
        endRow();
    }

    public long rows() {
        return pipeline.rowsBefore() + page.rows;
    }

    private void makeRoom() throws IOException {
        if (closed || failed) {
            page.rows = 0;
            throw new IOException("cannot write " + file + (failed ? " after an earlier failure" : ": it is closed"));
        }
        flush(false);
    }

    private void flush(boolean last) throws IOException {
        failed = true;
        try {
            if (last) {
                pipeline.finish();
            } else {
                limit = pipeline.makeRoom();
            }
            failed = false;
        } catch (IOException e) {
            throw new IOException("cannot write " + file + ": " + FileFailure.reason(e), e);
        } finally {
            limit = failed || last ? 0 : limit;
            page = limit == 0 ? new Page(sources) : pipeline.filling();
            pageNumber += page.rows == 0 ? 1 : 0;
        }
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
