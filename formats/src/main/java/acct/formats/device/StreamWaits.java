package acct.formats.device;

import static acct.formats.parquet.Column.NULL;

import acct.formats.convert.NoteContext;
import acct.formats.convert.RowWriter;
import acct.formats.dataset.Tables;
import acct.formats.dataset.WaitRow;
import acct.formats.raw.Fields;
import acct.formats.raw.MalformedException;
import acct.formats.raw.Operations;
import acct.formats.raw.RawHeader;
import com.carrotsearch.hppc.LongObjectHashMap;
import java.io.Closeable;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Finds the waits among CUDA streams. Where the runtime offers only callbacks, they are a second witness of the waits
 * among queues: a stream belongs to the queue whose directives launch on it.
 */
final class StreamWaits implements Closeable {
    private static final int MOST_EVENTS = 1 << 16;
    private static final int MOST_POSTPONED = 64;

    private final NoteContext context;
    private final RowWriter rows;
    private final boolean witnesses;
    private final LongObjectHashMap<CudaStream> streams = new LongObjectHashMap<>();
    private final LongObjectHashMap<Mark> events = new LongObjectHashMap<>();

    private static final class CudaStream {
        final long id;
        long queue = NULL;
        long launches;

        /** What it was told to wait for before its queue was known. */
        final List<Mark> postponed = new ArrayList<>(0);

        CudaStream(long id) {
            this.id = id;
        }
    }

    /** How far a stream had got when an event was recorded on it. */
    private record Mark(CudaStream stream, long launches, long atNs) {}

    StreamWaits(NoteContext context) throws IOException {
        this.context = context;
        this.rows = new RowWriter(context.dataset(), Tables.STREAM_WAITS, context.process());
        this.witnesses = context.header().runtime() != RawHeader.Vendor.GCC;
    }

    private @Nullable CudaStream stream(Fields fields) throws MalformedException {
        long id = fields.number() - 1;
        if (id >= 0 && !streams.containsKey(id)) {
            streams.put(id, new CudaStream(id));
        }
        return streams.get(id);
    }

    void launch(Fields fields, boolean inEvent) throws IOException, MalformedException {
        CudaStream stream = stream(fields);
        if (stream == null || !inEvent || context.queue() == NULL) {
            return;
        }
        stream.queue = context.queue();
        stream.launches++;
        for (Mark mark : stream.postponed) {
            witness(mark, stream);
        }
        stream.postponed.clear();
    }

    void recordEvent(Fields fields, long atNs) throws MalformedException {
        long event = fields.number();
        CudaStream stream = stream(fields);
        if (events.size() >= MOST_EVENTS) {
            events.clear(); // libgomp makes an event for each wait, and destroys none.
        }
        if (stream == null) {
            events.remove(event);
        } else {
            events.put(event, new Mark(stream, stream.launches, atNs));
        }
    }

    void await(Fields fields, Operations at) throws IOException, MalformedException {
        Mark mark = events.get(fields.number());
        CudaStream waiting = stream(fields);
        if (mark == null || waiting == null) {
            return;
        }
        rows.number(context.process()).number(context.seq()).number(at.startNs());
        rows.number(waiting.id).number(mark.stream().id).number(mark.atNs()).end();
        // It matters to the stream's next work, and by then its queue is known.
        if (witnesses && waiting.postponed.size() < MOST_POSTPONED) {
            waiting.postponed.add(mark);
        }
    }

    /** A row of `waits` covers all of a queue's work so far, which is too much if some came after the mark. */
    private void witness(Mark mark, CudaStream waiting) throws IOException {
        CudaStream awaited = mark.stream();
        if (mark.launches() > 0 && awaited.queue != waiting.queue) {
            context.await(
                    awaited.queue,
                    waiting.queue,
                    awaited.launches == mark.launches() ? WaitRow.Evidence.STREAM : WaitRow.Evidence.POSSIBLE);
        }
    }

    @Override
    public void close() throws IOException {
        rows.close();
    }
}
