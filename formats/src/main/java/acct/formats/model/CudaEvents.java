package acct.formats.model;

import static acct.formats.parquet.Column.NULL;

import com.carrotsearch.hppc.LongLongHashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Follows one process's CUDA events, to say which work of which stream a wait for one of them covers. */
public final class CudaEvents {
    /** libgomp makes an event for each wait, and destroys none. */
    private static final int MOST_KEPT = 1 << 16;

    private final Map<Long, Mark> marks = new LinkedHashMap<>();
    private final LongLongHashMap workByStream = new LongLongHashMap();

    /** How far a stream had got when an event was recorded on it. */
    public record Mark(long device, long stream, long work, long recordId, long ns) {}

    /** A call's name without the version and the stream mode that tools append to it. */
    public static String plainName(String call) {
        return call.replaceFirst("(_v\\d+|_ptsz|_ptds){1,3}$", "");
    }

    /** Counts an operation that went to a stream, or to any if that is NULL. Stream ids are unique in a process. */
    public void noteWork(long stream) {
        workByStream.addTo(stream, 1);
    }

    /** Notes a record. {@code recordId} tells the records of one event apart, and is 0 if the tool does not. */
    public void record(long event, long recordId, long device, long stream, long ns) {
        marks.remove(event);
        marks.put(event, new Mark(device, stream, workOf(stream), recordId, ns));
        if (marks.size() > MOST_KEPT) {
            marks.remove(marks.keySet().iterator().next());
        }
    }

    /** Null if that record was not seen. */
    public @Nullable Mark find(long event, long recordId) {
        Mark mark = marks.get(event);
        return mark == null || (recordId != 0 && mark.recordId() != 0 && recordId != mark.recordId()) ? null : mark;
    }

    /** A row of `waits` covers all of a queue's work so far, which is too much if some came after the mark. */
    public boolean coversAll(Mark mark) {
        return mark.work() == workOf(mark.stream());
    }

    private long workOf(long stream) {
        return workByStream.get(stream) + workByStream.get(NULL);
    }
}
