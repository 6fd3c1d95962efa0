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
        // The compiler would unroll a counted loop, in each of the many places that it inlines this.
        for (long weight = 1; weight != 0; weight <<= 7) {
            byte part = oneByte();
            value += (part & 0x7f) * weight;
            if (part >= 0) {
                return value;
            }
        }
        throw new MalformedException();
    }

    final byte oneByte() throws MalformedException {
        if (position >= limit) {
            throw new MalformedException();
        }
        return bytes[position++];
    }

    /** Whether fields are left: a later release may have added some, and an earlier one lacks those. */
    public final boolean hasMore() {
        return position < limit;
    }

    public final long signed() throws MalformedException {
        return unzigzag(number());
    }

    static long unzigzag(long zigzag) {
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
