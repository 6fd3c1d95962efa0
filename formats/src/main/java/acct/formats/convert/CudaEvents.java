package acct.formats.convert;

import com.carrotsearch.hppc.LongLongHashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Follows one process's CUDA events, to say which stream a wait for one of them is about. */
public final class CudaEvents {
    private static final int MOST_KEPT = 1 << 16;

    private final Map<Long, Mark> marks = new LinkedHashMap<>();
    private final LongLongHashMap workByStream = new LongLongHashMap();

    private record Mark(long device, long stream, long work, long recordId, long ns) {}

    /** A call's name without the version and the stream mode that tools append to it. */
    public static String plainName(String call) {
        return call.replaceFirst("(_v\\d+|_ptsz|_ptds){1,3}$", "");
    }

    /** Counts an operation that may have gone to its stream. Stream ids are unique in a process. */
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

    /** The model's waits cover all that a queue holds, so this one is sure only if the stream has had no work since. */
    public void await(ImportedStep wait, long event, long recordId) {
        Mark mark = find(event, recordId);
        if (mark != null && (wait.action() != Action.CUDA_STREAM_WAIT || wait.device == mark.device())) {
            wait.device = mark.device();
            wait.awaited = mark.stream();
            wait.sure = mark.work() == workOf(mark.stream());
        }
    }

    /** Adds a stream's wait for an event to the operation that asked for it, if the event's record was seen. */
    public void addStreamWait(ImportedStep within, long ns, long stream, long event, long recordId) {
        Mark mark = find(event, recordId);
        if (mark != null && stream >= 0 && mark.stream() >= 0) {
            within.add(new Aside.StreamWait(ns, stream, mark.stream(), mark.ns()));
        }
    }

    private @Nullable Mark find(long event, long recordId) {
        Mark mark = marks.get(event);
        return mark == null || (recordId != 0 && mark.recordId() != 0 && recordId != mark.recordId()) ? null : mark;
    }

    private long workOf(long stream) {
        return workByStream.get(stream) + workByStream.get(ImportedStep.UNKNOWN);
    }
}
