package acct.analyzers.replay;

import static acct.formats.parquet.Column.NULL;

import acct.formats.InputException;
import acct.formats.Parallel;
import acct.formats.dataset.Rows;
import java.io.Closeable;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.concurrent.Executor;
import java.util.concurrent.FutureTask;
import org.jspecify.annotations.Nullable;

/** Steps through one process's rows of a table, and can look ahead. The next chunk is decoded on another thread. */
final class Cursor implements Closeable {
    static final int CHUNK = 1 << 13;

    /** A shorter table is read before a thread has started. */
    private static final int LEAST_PREFETCHED = 8 * CHUNK;

    private static final int KNOWN_BITS = 6;

    final Layout layout;
    final long count;

    private final Rows rows;
    private final Executor decoder;

    /** For each column, the texts or constants behind its first ids. */
    private final @Nullable Object[] known;

    /** From the current one on. */
    private final List<long[][]> chunks = new ArrayList<>();

    private final Deque<long[][]> spare = new ArrayDeque<>();
    private @Nullable FutureTask<long[][]> ahead;

    private long[][] chunk = {};
    private long base;
    private int size;
    private int at = -1;
    private long nextSeq = Long.MIN_VALUE;

    Cursor(Layout layout, Rows rows, Executor decoder) {
        this.layout = layout;
        this.rows = rows;
        this.decoder = decoder;
        this.count = rows.count();
        this.known = new Object[layout.names.size() << KNOWN_BITS];
    }

    /** The number of the next row. */
    long position() {
        return base + at + 1;
    }

    boolean next() throws IOException {
        return ++at < size || enter(base + at);
    }

    /** Moves to the next row if it belongs to this event or an earlier one. */
    boolean nextUpTo(long seq) throws IOException {
        if (nextSeq > seq || (nextSeq == Long.MIN_VALUE && (nextSeq = seqAt(position())) > seq) || !next()) {
            return false;
        }
        nextSeq = at + 1 < size ? chunk[0][at + 1] : Long.MIN_VALUE;
        return true;
    }

    void skip(long some) throws IOException {
        if (some > 0) {
            enter(position() + some - 1);
            nextSeq = Long.MIN_VALUE;
        }
    }

    private boolean enter(long row) throws IOException {
        if (row >= count) {
            at--;
            return false;
        }
        chunk = chunkOf(row);
        for (; base + CHUNK <= row; base += CHUNK) {
            spare.push(chunks.remove(0));
        }
        size = (int) Math.min(CHUNK, count - base);
        at = (int) (row - base);
        return true;
    }

    /** The seq of a row's event, from the current row on; past the last row, later than any. */
    long seqAt(long row) throws IOException {
        return row >= count ? Long.MAX_VALUE : layout.bySeq ? chunkOf(row)[0][(int) (row % CHUNK)] : row;
    }

    /** The columns that hold a row, from the current one on. */
    long[][] chunkOf(long row) throws IOException {
        int index = (int) ((row - base) / CHUNK);
        while (chunks.size() <= index) {
            FutureTask<long[][]> task = ahead != null ? ahead : decode();
            // Does nothing if the other thread has begun it.
            task.run();
            chunks.add(Parallel.await(task));
            ahead = base + (long) chunks.size() * CHUNK < count ? decode() : null;
            if (ahead != null && count >= LEAST_PREFETCHED) {
                decoder.execute(ahead);
            }
        }
        return chunks.get(index);
    }

    private FutureTask<long[][]> decode() {
        long[][] into = spare.isEmpty() ? new long[layout.names.size()][(int) Math.min(CHUNK, count)] : spare.pop();
        return new FutureTask<>(() -> {
            synchronized (rows) {
                rows.read(into);
            }
            return into;
        });
    }

    /** The cell, or NULL. */
    long get(int column) {
        return chunk[column][at];
    }

    /** A site's number, or -1 for NULL. */
    int site(int column) {
        return get(column) == NULL ? -1 : (int) get(column);
    }

    @Nullable
    String text(int column) {
        Object known = known(column);
        return known != null
                ? (String) known
                : get(column) == NULL ? null : learn(column, String.valueOf(rows.text(column, get(column))));
    }

    @SuppressWarnings("unchecked")
    <E> E constant(int column, Class<E> type) throws InputException {
        Object known = known(column);
        return known != null ? (E) known : learn(column, rows.constant(column, get(column), type));
    }

    private @Nullable Object known(int column) {
        long id = get(column);
        return id >>> KNOWN_BITS == 0 ? known[column << KNOWN_BITS | (int) id] : null;
    }

    private <T> T learn(int column, T value) {
        if (get(column) >>> KNOWN_BITS == 0) {
            known[column << KNOWN_BITS | (int) get(column)] = value;
        }
        return value;
    }

    InputException unexpected(int column) {
        return rows.unexpected(column);
    }

    @Override
    public void close() throws IOException {
        if (ahead != null) {
            ahead.cancel(false);
        }
        synchronized (rows) {
            rows.close();
        }
    }
}
