package acct.formats.parquet;

import java.nio.ByteBuffer;
import java.util.Arrays;

/** Parquet's mix of runs and bit packing. A page is written as a single run of either kind; zstd finds the repeats. */
final class HybridEncoding {
    private static final int GROUP = 8;

    private HybridEncoding() {}

    static void putRepeated(long value, int count, int width, ByteBuffer out) {
        Bits.putVarint((long) count << 1, out);
        for (int shift = 0; shift < width; shift += 8) {
            out.put((byte) (value >>> shift));
        }
    }

    static void putPacked(long[] values, int count, int width, ByteBuffer out) {
        Bits.putVarint(2L * (Bits.roundUp(count, GROUP) / GROUP) + 1, out);
        Bits.pack(values, 0, count, width, GROUP, out);
    }

    /** Decodes exactly {@code count} values, and returns true if they were stored as one repeated value. */
    static boolean get(ByteBuffer in, int width, long[] values, int count) {
        int runs = 0;
        boolean packed = false;
        for (int done = 0; done < count; runs++) {
            long header = Bits.getVarint(in);
            long length = header >>> 1;
            int left = count - done;
            packed = (header & 1) != 0;
            long most = packed ? Bits.roundUp(left, GROUP) / GROUP : left;
            Malformed.unless(length > 0 && length <= most, "a run of values does not fit its page");
            int taken = (int) (packed ? Math.min(length * GROUP, left) : length);
            if (packed) {
                Bits.unpack(in, width, GROUP, values, done, taken);
            } else {
                Arrays.fill(values, done, done + taken, getRepeated(in, width));
            }
            done += taken;
        }
        return runs == 1 && !packed;
    }

    private static long getRepeated(ByteBuffer in, int width) {
        long value = 0;
        for (int shift = 0; shift < width; shift += 8) {
            value |= (in.get() & 0xFFL) << shift;
        }
        return value;
    }
}
