package acct.formats.symbols;

import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/**
 * What a binary says of an address. Without debug information there is at most a function.
 *
 * @param line 0 if unknown
 */
public record CodePlace(
        @Nullable String file, int line, @Nullable String function) implements Serializable {
    public static final CodePlace UNKNOWN = new CodePlace(null, 0, null);

    public boolean hasLine() {
        return file != null && line > 0;
    }
}
