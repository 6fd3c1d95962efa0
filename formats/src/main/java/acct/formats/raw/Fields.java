package acct.formats.raw;

import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Decodes numbers and strings from a range of bytes, and never reads past it. */
public class Fields {
    byte[] bytes;
    int position;
    int limit;

    Fields(byte[] bytes, int position, int limit) {
        this.bytes = bytes;
        this.position = position;
        this.limit = limit;
    }

    public final long number() throws MalformedException {
        long value = 0;
        for (int shift = 0, next = position; shift < Long.SIZE && next < limit; shift += 7) {
            byte part = bytes[next++];
            value |= (long) (part & 0x7f) << shift;
            if (part >= 0) {
                position = next;
                return value;
            }
        }
        throw new MalformedException();
    }

    /** Whether fields are left: a later release may have added some, and an earlier one lacks those. */
    public final boolean hasMore() {
        return position < limit;
    }

    public final long signed() throws MalformedException {
        long zigzag = number();
        return (zigzag >>> 1) ^ -(zigzag & 1);
    }

    public final int below(int bound) throws MalformedException {
        long value = number();
        if (value < 0 || value >= bound) {
            throw new MalformedException();
        }
        return (int) value;
    }

    /** The length of a list, each of whose items takes at least a byte. */
    public final int count() throws MalformedException {
        return below(limit - position);
    }

    public final byte @Nullable [] optionalBytes() throws MalformedException {
        int size = below(Integer.MAX_VALUE) - 1;
        if (size < 0) {
            return null;
        }
        if (size > limit - position) {
            throw new MalformedException();
        }
        position += size;
        return Arrays.copyOfRange(bytes, position - size, position);
    }

    public final @Nullable String optionalString() throws MalformedException {
        byte[] text = optionalBytes();
        return text == null ? null : new String(text, StandardCharsets.UTF_8);
    }

    public final String string() throws MalformedException {
        String text = optionalString();
        return text == null ? "" : text;
    }
}
