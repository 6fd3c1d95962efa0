package acct.formats.parquet;

import java.nio.ByteBuffer;

/** Parquet's DELTA_BINARY_PACKED. Differences wrap around, as the format prescribes. */
final class DeltaEncoding {
    private static final int MINIBLOCK = 64;
    private static final int MINIBLOCKS = 4;
    private static final int BLOCK = MINIBLOCK * MINIBLOCKS;

    private DeltaEncoding() {}

    static void put(long[] values, int count, ByteBuffer out) {
        Bits.putVarint(BLOCK, out);
        Bits.putVarint(MINIBLOCKS, out);
        Bits.putVarint(count, out);
        Bits.putZigzag(count == 0 ? 0 : values[0], out);
        long[] deltas = new long[BLOCK];
        for (int from = 1; from < count; from += BLOCK) {
            putBlock(values, from, Math.min(BLOCK, count - from), deltas, out);
        }
    }

    private static void putBlock(long[] values, int from, int count, long[] deltas, ByteBuffer out) {
        long least = differences(values, from, count, deltas);
        Bits.putZigzag(least, out);
        int widthAt = out.position();
        out.putInt(0);
        for (int at = 0; at < count; at += MINIBLOCK) {
            int size = Math.min(MINIBLOCK, count - at);
            int width = Bits.width(subtract(least, deltas, at, size));
            width = width > 56 ? 64 : width;
            out.put(widthAt++, (byte) width);
            Bits.pack(deltas, at, size, width, MINIBLOCK, out);
        }
    }

    /** Returns the least difference. */
    private static long differences(long[] values, int from, int count, long[] deltas) {
        long least = Long.MAX_VALUE;
        for (int i = 0; i < count; i++) {
            long delta = values[from + i] - values[from + i - 1];
            deltas[i] = delta;
            least = Math.min(least, delta);
        }
        return least;
    }

    /** Returns every bit that is set in some result. */
    private static long subtract(long least, long[] deltas, int from, int count) {
        long bits = 0;
        for (int i = from; i < from + count; i++) {
            deltas[i] -= least;
            bits |= deltas[i];
        }
        return bits;
    }

    static void get(ByteBuffer in, long[] values, int count) {
        Malformed.unless(
                Bits.getVarint(in) == BLOCK && Bits.getVarint(in) == MINIBLOCKS,
                "integers are in blocks of a size that acct does not write");
        Malformed.unless(Bits.getVarint(in) == count, "a page has the wrong number of values");
        values[0] = Bits.getZigzag(in);
        for (int from = 1; from < count; from += BLOCK) {
            getBlock(in, values, from, Math.min(BLOCK, count - from));
        }
    }

    private static void getBlock(ByteBuffer in, long[] values, int from, int count) {
        long least = Bits.getZigzag(in);
        int widths = in.getInt();
        for (int at = 0; at < count; at += MINIBLOCK, widths >>>= 8) {
            Bits.unpack(in, widths & 0xFF, MINIBLOCK, values, from + at, Math.min(MINIBLOCK, count - at));
        }
        accumulate(least, values, from, count);
    }

    private static void accumulate(long least, long[] values, int from, int count) {
        long value = values[from - 1];
        for (int i = from; i < from + count; i++) {
            value += values[i] + least;
            values[i] = value;
        }
    }
}
