package acct.formats.parquet;

import java.nio.ByteBuffer;
import java.util.Arrays;

/** Bit packing and varints on little-endian heap buffers. Packing touches up to one word past the last value. */
@SuppressWarnings("ByteBufferBackingArray") // A Scratch buffer wraps a whole array.
final class BitPacking {
    private BitPacking() {}

    static int width(long unsigned) {
        return Long.SIZE - Long.numberOfLeadingZeros(unsigned);
    }

    static int roundUp(int value, int multiple) {
        return (value + multiple - 1) / multiple * multiple;
    }

    /**
     * Writes {@code count} values that fit the width, then zeros up to a multiple of {@code group} values. The array has
     * room for a multiple of eight values, which are overwritten.
     */
    static void pack(long[] values, int from, int count, int width, int group, ByteBuffer out) {
        int start = out.position();
        if (width > 8) {
            packWords(values, from, count, width, out, start);
        } else if (width > 0) {
            Arrays.fill(values, from + count, from + roundUp(count, 8), 0);
            packEights(values, from, count, width, out, start);
        }
        int end = start + roundUp(count, group) * width / 8;
        Arrays.fill(out.array(), start + (count * width + 7) / 8, end, (byte) 0);
        out.position(end);
    }

    private static void packEights(long[] values, int from, int count, int width, ByteBuffer out, int at) {
        for (int i = from; i < from + count; i += 8, at += width) {
            out.putLong(at, packFour(values, i, width) | (packFour(values, i + 4, width) << (4 * width)));
        }
    }

    private static long packFour(long[] values, int i, int width) {
        return values[i] | ((values[i + 1] | ((values[i + 2] | (values[i + 3] << width)) << width)) << width);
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
