package acct.analyzers;

import acct.formats.UserPaths;
import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/**
 * A place that a finding names.
 *
 * @param role its part in the finding, such as "earlier"
 * @param address "binary+0xoffset", given where the line is not known
 * @param label what happens there
 */
public record Place(
        String role,
        @Nullable String file,
        @Nullable Integer line,
        @Nullable String function,
        @Nullable String address,
        String label)
        implements Serializable {

    /** The same for one directive, whichever of its sites this came from. */
    public String key() {
        return line != null ? file + ":" + line : file + ":" + function + ":" + address;
    }

    /** How a sentence about {@code other} refers to this place. */
    public String seenFrom(Place other) {
        return line != null && file != null && file.equals(other.file) ? "line " + line : name();
    }

    /** Such as "heat.f90:18". */
    public String name() {
        if (line == null && function == null && address == null && file != null) {
            return UserPaths.baseName(file);
        } else if (line == null || file == null) {
            if (function == null) {
                return address == null ? "an unknown place" : address;
            }
            // With neither file nor address, as in another tool's trace, the name is the call's or the kernel's own.
            return file == null && address == null ? function : "the call in " + function;
        }
        return UserPaths.baseName(file) + ":" + line;
    }
}
