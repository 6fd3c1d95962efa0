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

    static final class Reader extends ValueStream {
        private ByteBuffer in = ByteBuffer.allocate(0);
        private long left;
        private long last;
        private boolean atFirst;

        void start(ByteBuffer page) {
            restart();
            in = page;
            Malformed.unless(
                    BitPacking.getVarint(in) == BLOCK && BitPacking.getVarint(in) == MINIBLOCKS,
                    "integers are in blocks of a size that acct does not write");
            left = BitPacking.getVarint(in);
            last = BitPacking.getZigzag(in);
            atFirst = true;
        }

        boolean isSpent() {
            return left == 0 && unused() == 0;
        }

        @Override
        int decode(long[] into, int from, int wanted) {
            Malformed.unless(left > 0, "a page has the wrong number of values");
            int count = atFirst ? 1 : (int) Math.min(BLOCK, left);
            left -= count;
            if (atFirst) {
                atFirst = false;
                into[from] = last;
                return count;
            }
            long least = BitPacking.getZigzag(in);
            int widths = in.getInt();
            for (int at = 0; at < count; at += MINIBLOCK, widths >>>= 8) {
                BitPacking.unpack(in, widths & 0xFF, MINIBLOCK, into, from + at, Math.min(MINIBLOCK, count - at));
            }
            last = accumulate(last, least, into, from, count);
            return count;
        }

        private static long accumulate(long first, long least, long[] values, int from, int count) {
            long value = first;
            for (int i = from; i < from + count; i++) {
                value += values[i] + least;
                values[i] = value;
            }
            return value;
        }
    }
}
