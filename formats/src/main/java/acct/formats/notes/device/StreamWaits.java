package acct.formats.notes.device;

import static acct.formats.parquet.Column.NULL;

import acct.formats.dataset.WaitRow.Evidence;
import acct.formats.model.CudaEvents;
import acct.formats.model.DeviceTables;
import acct.formats.notes.NoteContext;
import acct.formats.raw.Fields;
import acct.formats.raw.MalformedException;
import acct.formats.raw.RawHeader;
import com.carrotsearch.hppc.LongLongHashMap;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/**
 * Finds the waits among CUDA streams. Where the runtime offers only callbacks, they are a second witness of the waits
 * among queues: a stream belongs to the queue whose directives launch on it.
 */
final class StreamWaits {
    private static final int MOST_POSTPONED = 64;

    private final NoteContext context;
    private final DeviceTables tables;
    private final CudaEvents events = new CudaEvents();
    private final LongLongHashMap queues = new LongLongHashMap();

    /** What a stream was told to wait for. It matters to the stream's next work, and by then its queue is known. */
    private final Map<Long, List<CudaEvents.Mark>> postponed = new HashMap<>();

    StreamWaits(NoteContext context, DeviceTables tables) {
        this.context = context;
        this.tables = tables;
    }

    void launch(Fields fields, boolean inEvent) throws IOException, MalformedException {
        long stream = fields.number() - 1;
        long queue = context.queue();
        if (stream < 0 || !inEvent || queue == NULL) {
            return;
        }
        queues.put(stream, queue);
        events.noteWork(stream);
        for (CudaEvents.Mark mark : Objects.requireNonNullElse(postponed.remove(stream), List.<CudaEvents.Mark>of())) {
            long awaited = queues.get(mark.stream());
            if (mark.work() > 0 && awaited != queue) {
                context.await(awaited, queue, events.coversAll(mark) ? Evidence.STREAM : Evidence.POSSIBLE);
            }
        }
    }

    void recordEvent(Fields fields, long atNs) throws MalformedException {
        events.record(fields.number(), 0, NULL, fields.number() - 1, atNs);
    }

    void await(Fields fields, long atNs) throws IOException, MalformedException {
        CudaEvents.Mark mark = events.find(fields.number(), 0);
        long stream = fields.number() - 1;
        if (mark == null || mark.stream() < 0 || stream < 0) {
            return;
        }
        tables.streamWait(context.seq(), atNs, stream, mark.stream(), mark.ns());
        List<CudaEvents.Mark> marks = postponed.computeIfAbsent(stream, any -> new ArrayList<>());
        if (context.header.runtime() != RawHeader.Vendor.GCC && marks.size() < MOST_POSTPONED) {
            marks.add(mark);
        }
    }
}
