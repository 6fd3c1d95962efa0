package acct.formats.parquet;

import java.nio.ByteBuffer;
import java.util.Arrays;

/** Parquet's mix of runs and bit packing. A page is written as a single run of either kind; zstd finds the repeats. */
final class HybridEncoding {
    static final int GROUP = 8;

    private HybridEncoding() {}

    static void putRepeated(long value, int count, int width, ByteBuffer out) {
        BitPacking.putVarint((long) count << 1, out);
        for (int shift = 0; shift < width; shift += 8) {
            out.put((byte) (value >>> shift));
        }
    }

    static void putPacked(long[] values, int count, int width, ByteBuffer out) {
        beginPacked(count, out);
        BitPacking.pack(values, 0, count, width, GROUP, out);
    }

    static void beginPacked(int count, ByteBuffer out) {
        BitPacking.putVarint(2L * (BitPacking.roundUp(count, GROUP) / GROUP) + 1, out);
    }

    /** Reads runs, or values that are all packed. */
    static final class Reader extends ValueStream {
        private ByteBuffer in = ByteBuffer.allocate(0);
        private int width;
        private long left;
        private boolean packed;
        private long repeated;

        void start(ByteBuffer runs, int bits) {
            restart();
            in = runs;
            width = bits;
            left = 0;
        }

        /** The PLAIN encoding of booleans and of doubles is a packed run without a header. */
        void startPlain(ByteBuffer values, int bits) {
            start(values, bits);
            packed = true;
            left = Limits.PAGE_ROWS;
        }

        /** The value, if the first run repeats one exactly {@code count} times, and else -1. */
        long takeIfRepeated(int count) {
            readHeader();
            if (packed || left != count) {
                return -1;
            }
            left = 0;
            return repeated;
        }

        /** The values that the current run still holds. */
        long left() {
            return left;
        }

        /** Whether nothing is left of the last run but the padding of a packed group. */
        boolean isSpent() {
            return left + unused() < (packed ? GROUP : 1);
        }

        private void readHeader() {
            long header = BitPacking.getVarint(in);
            packed = (header & 1) != 0;
            left = header >>> 1;
            Malformed.unless(left > 0 && left <= Limits.PAGE_ROWS, "a run of values does not fit its page");
            left *= packed ? GROUP : 1;
            repeated = 0;
            for (int shift = 0; shift < width && !packed; shift += 8) {
                repeated |= (in.get() & 0xFFL) << shift;
            }
        }

        @Override
        int decode(long[] into, int from, int wanted) {
            if (left == 0) {
                readHeader();
            }
            int count = (int) Math.min(left, packed && width < Long.SIZE ? BitPacking.roundUp(wanted, GROUP) : wanted);
            if (packed) {
                BitPacking.unpack(in, width, 1, into, from, count);
            } else {
                Arrays.fill(into, from, from + count, repeated);
            }
            left -= count;
            return count;
        }
    }
}
