package acct.formats.imports.trace;

import acct.formats.model.CudaEvents;
import acct.formats.raw.Callback;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One operation of another tool's trace. Its importer may fill it in until {@link ImportedProcess#finish}. */
public final class ImportedStep {
    public static final long UNKNOWN = Callback.UNKNOWN;
    public static final long SYNCHRONOUS = -1;
    public static final long DEFAULT_QUEUE = -2;

    /** As {@link #awaited}. */
    public static final long ALL = -1;

    private static final int MOST_PIECES = 1 << 14;
    private static final int CHARACTERS_PER_STEP = 400;

    public ImportedSite origin;
    public long startNs;
    public long endNs = UNKNOWN;
    public long device = UNKNOWN;
    public boolean onHost;

    /** Its CUDA stream or its queue, as the {@link ImportedRun.Lanes} are. An OpenACC wait has the one waited for. */
    public long lane = UNKNOWN;

    public long bytes;

    /** The stream that a CUDA wait or test is about. */
    public long awaited = UNKNOWN;

    /** Whether all work that {@link #awaited} held is known to be covered. */
    public boolean sure;

    /** The tool's id of the host thread. */
    final long thread;

    final List<ImportedStep> pieces = new ArrayList<>(0);
    final List<ExtraRecord> extras = new ArrayList<>(0);

    /** Extra records of no operation, which came before the next one began. */
    final List<ExtraRecord> followers = new ArrayList<>(0);

    int unfinished = 1;
    boolean overtaken;

    public ImportedStep(ImportedSite origin, long thread, long startNs) {
        this.origin = origin;
        this.thread = thread;
        this.startNs = startNs;
    }

    public ImportedAction action() {
        return origin.action();
    }

    /** Whether it can take another piece; the limit bounds memory where a construct's end is lost. */
    public boolean hasRoom() {
        return pieces.size() < MOST_PIECES;
    }

    public void add(ImportedStep piece) {
        pieces.add(piece);
    }

    /** The last piece, or itself if it has none. */
    public ImportedStep latest() {
        return pieces.isEmpty() ? this : pieces.get(pieces.size() - 1);
    }

    /** Adds something that happened in it, such as the device's work for it. */
    public void add(ExtraRecord extra) {
        extras.add(extra);
    }

    /** Makes this wait one for a CUDA event. */
    public void await(CudaEvents events, long event, long recordId) {
        CudaEvents.Mark mark = events.find(event, recordId);
        if (mark != null && (action() != ImportedAction.CUDA_STREAM_WAIT || device == mark.device())) {
            device = mark.device();
            awaited = mark.stream();
            sure = events.coversAll(mark);
        }
    }

    /** Adds a stream's wait for an event, if the event's record was seen. */
    public void addStreamWait(long ns, long stream, CudaEvents.@Nullable Mark mark) {
        if (mark != null && stream >= 0 && mark.stream() >= 0) {
            add(new ExtraRecord.StreamWait(ns, stream, mark.stream(), mark.ns()));
        }
    }

    /** Itself and all that it holds, with long names counted as further operations. */
    long weight() {
        long weight = 1 + ImportedRun.textLength(origin) / CHARACTERS_PER_STEP + extras.size() + followers.size();
        for (ImportedStep piece : pieces) {
            weight += piece.weight();
        }
        return weight;
    }

    /** Makes it wait for one more {@link ImportedProcess#finish}. */
    public void hold() {
        unfinished++;
    }
}
