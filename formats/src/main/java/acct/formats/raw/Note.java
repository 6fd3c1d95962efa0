package acct.formats.raw;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** Something that happened besides an OpenACC operation. It takes no time, and its fields are its topic's to read. */
public final class Note extends Shape {
    /** The ordinal is the number in raw files, so add at the end only. */
    public enum Topic {
        ERRORS,
        COUNTERS,
        ACCESSES,
        DEVICE
    }

    public final Topic topic;
    public final int kind;

    /** Return addresses, innermost first; null for one that lies in no file. */
    public final List<@Nullable CodeAddress> code;

    /** Since the last begin or end. */
    final long elapsedTicks;

    private final byte[] payload;

    Note(Topic topic, int kind, long elapsedTicks, List<@Nullable CodeAddress> code, byte[] payload) {
        super(code.isEmpty() ? null : code.get(0));
        this.topic = topic;
        this.kind = kind;
        this.elapsedTicks = elapsedTicks;
        this.code = code;
        this.payload = payload;
    }

    /** A new reader from the first field. */
    public Fields fields() {
        return new Fields(payload, 0, payload.length);
    }
}
