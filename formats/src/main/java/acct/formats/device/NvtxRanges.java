package acct.formats.device;

import static acct.formats.parquet.Column.NULL;

import acct.formats.convert.NoteContext;
import acct.formats.convert.RowWriter;
import acct.formats.dataset.Tables;
import acct.formats.raw.Fields;
import acct.formats.raw.MalformedException;
import acct.formats.raw.Operations;
import java.io.Closeable;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Pairs the beginnings and ends of NVTX ranges, and writes each when it ends. */
final class NvtxRanges implements Closeable {
    /** Past this, a program that never ends its ranges has them written as unended at once. */
    private static final int MOST_OPEN = 100_000;

    private final NoteContext context;
    private final RowWriter rows;
    private final Map<Key, Deque<Range>> open = new LinkedHashMap<>();
    private int openCount;

    /** A range has an id of its own, or lies on the stack of one thread and domain. */
    private record Key(int thread, long domain, long id) {
        static Key read(Fields fields, Operations at) throws MalformedException {
            long domain = fields.number();
            long id = fields.number();
            return new Key(id == 0 ? at.thread() : -1, domain, id);
        }
    }

    private record Range(int thread, @Nullable String name, long startNs, long firstSeq) {}

    NvtxRanges(NoteContext context) throws IOException {
        this.context = context;
        this.rows = new RowWriter(context.dataset(), Tables.NVTX_RANGES, context.process());
    }

    void begin(Fields fields, Operations at) throws IOException, MalformedException {
        Key key = Key.read(fields, at);
        Range range = new Range(at.thread(), fields.optionalString(), at.startNs(), context.seq() + 1);
        if (++openCount > MOST_OPEN) {
            writeUnended();
        }
        open.computeIfAbsent(key, any -> new ArrayDeque<>(1)).push(range);
    }

    void end(Fields fields, Operations at) throws IOException, MalformedException {
        Key key = Key.read(fields, at);
        Deque<Range> stack = open.get(key);
        if (stack != null) {
            Range range = stack.pop();
            openCount--;
            write(range, at.startNs() - range.startNs(), context.seq() + 1);
            if (stack.isEmpty()) {
                open.remove(key);
            }
        }
    }

    private void write(Range range, long durationNs, long endSeq) throws IOException {
        rows.number(context.process()).number(range.thread()).text(range.name());
        rows.number(range.startNs())
                .number(durationNs)
                .number(range.firstSeq())
                .number(endSeq)
                .end();
    }

    private void writeUnended() throws IOException {
        for (Deque<Range> stack : open.values()) {
            for (Range range : stack) {
                write(range, NULL, NULL);
            }
        }
        open.clear();
        openCount = 0;
    }

    @Override
    public void close() throws IOException {
        try (rows) {
            writeUnended();
        }
    }
}
