package acct.formats.parquet;

import com.github.luben.zstd.Zstd;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;

/** Working memory for one page. It belongs to a thread, so that it does not multiply with tables and columns. */
@SuppressWarnings("ByteBufferBackingArray") // A Scratch buffer wraps a whole array.
final class Scratch {
    private static final ThreadLocal<Scratch> OF_THREAD = new ThreadLocal<>();
    private static final int ZSTD_LEVEL = 1;

    private long[] indexes = new long[0];
    private long[] picked = new long[0];
    private byte[] plain = new byte[0];
    private byte[] compressed = new byte[0];

    static Scratch get() {
        Scratch scratch = OF_THREAD.get();
        if (scratch == null) {
            scratch = new Scratch();
            OF_THREAD.set(scratch);
        }
        return scratch;
    }

    long[] indexes(int count) {
        indexes = atLeast(indexes, count);
        return indexes;
    }

    long[] picked(int count) {
        picked = atLeast(picked, count);
        return picked;
    }

    /** With room for a last group of eight, as {@link BitPacking} needs. */
    private static long[] atLeast(long[] array, int count) {
        return array.length < count ? new long[BitPacking.roundUp(count, 8)] : array;
    }

    /** Has a spare word after {@code size} bytes, as {@link BitPacking} needs. */
    ByteBuffer plain(int size) {
        if (plain.length < size + Long.BYTES) {
            plain = new byte[size + size / 8 + Long.BYTES];
        }
        return ByteBuffer.wrap(plain).order(ByteOrder.LITTLE_ENDIAN);
    }

    byte[] compressed(int size) {
        if (compressed.length < size) {
            compressed = new byte[size + size / 8];
        }
        return compressed;
    }

    /** Compresses the bytes before the buffer's position into a new array. */
    byte[] compress(ByteBuffer page) {
        byte[] out = compressed((int) Zstd.compressBound(page.position()));
        long size = Zstd.compressByteArray(out, 0, out.length, page.array(), 0, page.position(), ZSTD_LEVEL);
        return Arrays.copyOf(out, (int) size);
    }
}
