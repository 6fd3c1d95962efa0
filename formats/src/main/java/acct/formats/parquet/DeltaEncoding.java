package acct.formats.parquet;

import java.nio.ByteBuffer;

/** Parquet's DELTA_BINARY_PACKED. Differences wrap around, as the format prescribes. */
final class DeltaEncoding {
    private static final int MINIBLOCK = 64;
    private static final int MINIBLOCKS = 4;
    private static final int BLOCK = MINIBLOCK * MINIBLOCKS;

    private DeltaEncoding() {}

    static void put(long[] values, int count, ByteBuffer out) {
        putHeader(count == 0 ? 0 : values[0], count, out);
        long[] deltas = new long[BLOCK];
        for (int from = 1; from < count; from += BLOCK) {
            putBlock(values, from, Math.min(BLOCK, count - from), deltas, out);
        }
    }

    /** Writes the numbers from {@code first} on. Each block has the least difference 1, and no bits. */
    static void putCount(long first, int count, ByteBuffer out) {
        putHeader(first, count, out);
        for (int from = 1; from < count; from += BLOCK) {
            BitPacking.putZigzag(1, out);
            out.putInt(0);
        }
    }

    private static void putHeader(long first, int count, ByteBuffer out) {
        BitPacking.putVarint(BLOCK, out);
        BitPacking.putVarint(MINIBLOCKS, out);
        BitPacking.putVarint(count, out);
        BitPacking.putZigzag(first, out);
    }

    private static void putBlock(long[] values, int from, int count, long[] deltas, ByteBuffer out) {
        long least = differences(values, from, count, deltas);
        BitPacking.putZigzag(least, out);
        int widthAt = out.position();
        out.putInt(0);
        for (int at = 0; at < count; at += MINIBLOCK) {
            int size = Math.min(MINIBLOCK, count - at);
            int width = BitPacking.width(subtract(least, deltas, at, size));
            width = width > 56 ? 64 : width;
            out.put(widthAt++, (byte) width);
            BitPacking.pack(deltas, at, size, width, MINIBLOCK, out);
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

    /** Reads one page, a few values at a time. */
    static final class Reader {
        private final ByteBuffer in;
        private long last;
        private long least;
        private int widths;
        private int miniblocks;
        private int width;
        private int bit;

        /** The first value is read as a miniblock with one difference, of 0. */
        private int leftInMiniblock = 1;

        Reader(ByteBuffer page, int count) {
            in = page;
            Malformed.unless(
                    BitPacking.getVarint(in) == BLOCK && BitPacking.getVarint(in) == MINIBLOCKS,
                    "integers are in blocks of a size that acct does not write");
            Malformed.unless(BitPacking.getVarint(in) == count, "a page has the wrong number of values");
            last = BitPacking.getZigzag(in);
        }

        void read(PageBits bits, long[] out, int from, int to) {
            while (from < to) {
                if (leftInMiniblock == 0) {
                    startMiniblock();
                }
                int count = Math.min(leftInMiniblock, to - from);
                bits.addUp(bit, width, least, last, out, from, from + count);
                from += count;
                last = out[from - 1];
                bit += count * width;
                leftInMiniblock -= count;
            }
        }

        private void startMiniblock() {
            if (miniblocks++ % MINIBLOCKS == 0) {
                least = BitPacking.getZigzag(in);
                widths = in.getInt();
            }
            width = widths & 0xFF;
            widths >>>= 8;
            Malformed.unless(width <= Long.SIZE, "values have an impossible bit width");
            bit = Byte.SIZE * in.position();
            in.position(in.position() + width * MINIBLOCK / Byte.SIZE);
            leftInMiniblock = MINIBLOCK;
        }
    }
}
