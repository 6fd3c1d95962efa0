package acct.formats.dataset;

import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/**
 * Something that is counted, and how.
 *
 * @param unit null for plain events
 * @param level true for a reading such as a temperature or a percentage, which cannot be added up
 */
public record Counter(String name, @Nullable String unit, Scope scope, Mode mode, boolean level)
        implements Serializable {

    /** Whose work is counted. The ordinal is the number in raw files. */
    public enum Scope {
        UNKNOWN,
        THREAD,
        PROCESS,
        SYSTEM,
        GPU
    }

    /** At which privilege. The ordinal is the number in raw files. */
    public enum Mode {
        UNKNOWN,
        USER,
        KERNEL,
        ALL
    }
}
