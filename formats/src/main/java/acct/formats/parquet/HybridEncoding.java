package acct.formats.parquet;

import java.nio.ByteBuffer;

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

    /** Reads the header of a run that holds all {@code count} values. Returns the value that it repeats, or -1 if it is packed. */
    static long getRun(int count, int width, ByteBuffer in) {
        long header = BitPacking.getVarint(in);
        boolean packed = (header & 1) != 0;
        Malformed.unless(
                header >>> 1 == (packed ? BitPacking.roundUp(count, GROUP) / GROUP : count),
                "a run of values does not fit its page");
        long value = 0;
        for (int shift = 0; shift < width && !packed; shift += 8) {
            value |= (in.get() & 0xFFL) << shift;
        }
        return packed ? -1 : value;
    }
}
