package acct.formats.parquet;

import java.nio.ByteBuffer;
import java.util.Arrays;

/** Bit packing and varints on little-endian heap buffers. Packing touches up to one word past the last value. */
@SuppressWarnings("ByteBufferBackingArray") // A Scratch buffer wraps a whole array.
final class Bits {
    private Bits() {}

    static int width(long unsigned) {
        return Long.SIZE - Long.numberOfLeadingZeros(unsigned);
    }

    static int roundUp(int value, int multiple) {
        return (value + multiple - 1) / multiple * multiple;
    }

    /** Writes {@code count} values that fit the width, then zeros up to a multiple of {@code group} values. */
    static void pack(long[] values, int from, int count, int width, int group, ByteBuffer out) {
        int start = out.position();
        if (width == 8) {
            packBytes(values, from, count, out.array(), start);
        } else if (width > 0) {
            packWords(values, from, count, width, out, start);
        }
        int end = start + roundUp(count, group) * width / 8;
        Arrays.fill(out.array(), start + (count * width + 7) / 8, end, (byte) 0);
        out.position(end);
    }

    private static void packBytes(long[] values, int from, int count, byte[] out, int at) {
        for (int i = 0; i < count; i++) {
            out[at + i] = (byte) values[from + i];
        }
    }

    private static void packWords(long[] values, int from, int count, int width, ByteBuffer out, int at) {
        long word = 0;
        int used = 0;
        for (int i = from; i < from + count; i++) {
            long value = values[i];
            word |= value << used;
            used += width;
            if (used >= Long.SIZE) {
                out.putLong(at, word);
                at += Long.BYTES;
                used -= Long.SIZE;
                // Two steps, because Java takes a shift by 64 for a shift by 0.
                word = value >>> 1 >>> (width - used - 1);
            }
        }
        out.putLong(at, word);
    }

    /** The reverse of {@link #pack}. Widths of 57 to 63 bits, which can span nine bytes, are never written. */
    static void unpack(ByteBuffer in, int width, int group, long[] values, int from, int count) {
        Malformed.unless(
                width >= 0 && (width <= 56 || width == 64), "values have a bit width that acct does not write");
        int start = in.position();
        in.position(start + roundUp(count, group) * width / 8);
        if (width == 0) {
            Arrays.fill(values, from, from + count, 0);
        } else if (width == 8) {
            unpackBytes(in.array(), start, values, from, count);
        } else {
            unpackWords(in, start, width, values, from, count);
        }
    }

    private static void unpackBytes(byte[] in, int at, long[] values, int from, int count) {
        for (int i = 0; i < count; i++) {
            values[from + i] = in[at + i] & 0xFF;
        }
    }

    private static void unpackWords(ByteBuffer in, int at, int width, long[] values, int from, int count) {
        long mask = -1L >>> (Long.SIZE - width);
        for (int i = 0, bit = 0; i < count; i++, bit += width) {
            values[from + i] = (in.getLong(at + (bit >>> 3)) >>> (bit & 7)) & mask;
        }
    }

    static void putVarint(long unsigned, ByteBuffer out) {
        for (; (unsigned & ~0x7FL) != 0; unsigned >>>= 7) {
            out.put((byte) (unsigned | 0x80));
        }
        out.put((byte) unsigned);
    }

    static long getVarint(ByteBuffer in) {
        long value = 0;
        for (int shift = 0; shift < Long.SIZE; shift += 7) {
            byte next = in.get();
            value |= (next & 0x7FL) << shift;
            if (next >= 0) {
                return value;
            }
        }
        throw new Malformed("a number is too long");
    }

    static void putZigzag(long value, ByteBuffer out) {
        putVarint((value << 1) ^ (value >> 63), out);
    }

    static long getZigzag(ByteBuffer in) {
        long value = getVarint(in);
        return (value >>> 1) ^ -(value & 1);
    }
}
