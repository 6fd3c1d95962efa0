package acct.analyzers.profile;

import acct.formats.dataset.EventRow;
import java.util.Comparator;

/**
 * A row of a timeline.
 *
 * @param number the thread or the queue
 */
public record Track(Type type, long device, long number) implements Comparable<Track> {
    private static final Comparator<Track> ORDER = Comparator.comparing(
                    (Track track) -> track.isOnDevice() ? Type.SYNCHRONOUS : track.type)
            .thenComparingLong(Track::device)
            .thenComparing(Track::type)
            .thenComparingLong(Track::number);

    public enum Type {
        CRITICAL_PATH,
        /** Named ranges; the number keeps those that overlap apart. */
        RANGES,
        THREAD,
        /** Device work that is on no async queue. */
        SYNCHRONOUS,
        QUEUE,
        /** A CUDA stream, for work that was launched outside OpenACC. */
        STREAM
    }

    public boolean isOnDevice() {
        return type.compareTo(Type.SYNCHRONOUS) >= 0;
    }

    public String name() {
        String where = device == 0 ? "" : "device " + device + ", ";
        return switch (type) {
            case CRITICAL_PATH -> "critical path";
            case RANGES -> number == 0 ? "ranges" : "ranges, level " + (number + 1);
            case STREAM -> where + "stream " + number;
            case THREAD -> number == 0 ? "host" : "host thread " + number;
            case SYNCHRONOUS -> where + "synchronous";
            case QUEUE -> where + (number == EventRow.DEFAULT_QUEUE ? "default queue" : "queue " + number);
        };
    }

    @Override
    public int compareTo(Track other) {
        return ORDER.compare(this, other);
    }
}
