package acct.formats.raw;

import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/**
 * A place in an executable or a library.
 *
 * @param offset the address without the load bias, as addr2line takes it
 */
public record CodeAddress(Binary binary, long offset) implements Serializable {
    // Written out, since a record's own methods take tens of milliseconds to start.
    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof CodeAddress code && offset == code.offset && binary.equals(code.binary);
    }

    @Override
    public int hashCode() {
        return Long.hashCode(offset) + 31 * binary.hashCode();
    }

    /**
     * An executable or a library as it was during the run.
     *
     * @param path absolute
     * @param buildId in lower-case hex; empty if the file has none
     * @param modifiedNs the file's modification time since the epoch; 0 if unknown
     */
    public record Binary(String path, String buildId, long modifiedNs) implements Serializable {
        @Override
        public boolean equals(@Nullable Object other) {
            return other instanceof Binary binary
                    && modifiedNs == binary.modifiedNs
                    && path.equals(binary.path)
                    && buildId.equals(binary.buildId);
        }

        @Override
        public int hashCode() {
            return path.hashCode();
        }
    }
}
