package acct.analyzers.memory;

import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/** Why one side's copy of some bytes is not to be read. Each is its own key. */
public final class Flaw implements Serializable {
    private static final long serialVersionUID = 1;

    public enum Type {
        /** The other side has written since. */
        OUTDATED,
        /** The same, but before anything had read the last update, which may be kept on purpose. */
        SNAPSHOT,
        /** A copy has replaced the newer value with the older. */
        OVERWRITTEN,
        /** It was mapped without a copy, and never written. */
        UNSET,
        /** It came from a download of such bytes. */
        UNSET_DOWNLOADED
    }

    public final Type type;
    public final Actor by;

    /** The copy that spread it, if one did. */
    public final @Nullable Actor copy;

    /** Its place among the writes out of sight. */
    final long step;

    /** Why it is not proven. */
    final @Nullable String doubt;

    Flaw(Type type, Actor by, @Nullable Actor copy, long step, @Nullable String doubt) {
        this.type = type;
        this.by = by;
        this.copy = copy;
        this.step = step;
        this.doubt = doubt;
    }

    public boolean isUnset() {
        return type == Type.UNSET || type == Type.UNSET_DOWNLOADED;
    }
}
