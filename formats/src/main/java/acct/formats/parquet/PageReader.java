package acct.formats.parquet;

import com.github.luben.zstd.Zstd;
import com.github.luben.zstd.ZstdDecompressCtx;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.channels.FileChannel;
import java.util.Arrays;
import java.util.zip.CRC32;

/** Takes pages off a column's chunks, verified and decompressed. */
@SuppressWarnings("ByteBufferBackingArray") // Its buffers wrap whole arrays.
final class PageReader {
    /** More than any header that acct writes. */
    private static final int HEAD_BYTES = 64;

    private static final int READ_AHEAD = 16 << 10;

    private final FileChannel channel;
    private final ZstdDecompressCtx zstd;
    private ByteBuffer stored = ByteBuffer.allocate(0);
    private byte[] plain = new byte[0];
    private long unread;
    private long chunkEnd;

    /** Where the last page begins in the buffer; -1 if it is no longer there. */
    private int lastPage = -1;

    PageReader(FileChannel channel, ZstdDecompressCtx zstd) {
        this.channel = channel;
        this.zstd = zstd;
    }

    /** Fills the rest of a buffer, and flips it. */
    static ByteBuffer read(FileChannel channel, ByteBuffer buffer, long position) throws IOException {
        for (long start = position - buffer.position(); buffer.hasRemaining(); ) {
            Malformed.unless(channel.read(buffer, start + buffer.position()) > 0, "it is cut short");
        }
        return buffer.flip().order(ByteOrder.LITTLE_ENDIAN);
    }

    void start(Footer.Chunk chunk) {
        unread = chunk.start();
        chunkEnd = unread + chunk.length();
        stored.limit(0);
    }

    long remaining() {
        return chunkEnd - unread + stored.remaining();
    }

    private void buffer(int bytes) throws IOException {
        if (stored.remaining() < bytes && unread < chunkEnd) {
            int size = (int) Math.min(remaining(), (long) bytes + READ_AHEAD);
            stored = size <= stored.capacity()
                    ? stored.compact()
                    : ByteBuffer.allocate(size + size / 8).put(stored);
            long from = unread;
            unread += size - stored.position();
            read(channel, stored.limit(size), from);
            lastPage = -1;
        }
    }

    /** Skips the next page if it has the very bytes of the last one, as the pages of a constant column have. */
    boolean skipRepeat() {
        int start = stored.position();
        int end = 2 * start - lastPage;
        if (lastPage < 0
                || end > stored.limit()
                || !Arrays.equals(stored.array(), lastPage, start, stored.array(), start, end)) {
            return false;
        }
        lastPage = start;
        stored.position(end);
        return true;
    }

    PageHead head() throws IOException {
        buffer(HEAD_BYTES);
        lastPage = stored.position();
        return new PageHead(stored);
    }

    /** The page that follows its head, until the next call. The buffer's array has a spare word. */
    @SuppressWarnings("deprecation") // The jar for Spark uses Spark's zstd-jni, and that of 3.5 lacks the newer name.
    ByteBuffer body(PageHead head, int maxBytes) throws IOException {
        int length = head.storedBytes();
        int size = head.plainBytes();
        Malformed.unless(
                size >= 0
                        && size <= maxBytes
                        && length > 0
                        && length <= Math.min(remaining(), Zstd.compressBound(size)),
                "a page has an impossible size");
        buffer(length);
        int start = stored.position();
        stored.position(start + length);
        CRC32 crc = new CRC32();
        crc.update(stored.array(), start, length);
        Malformed.unless((int) crc.getValue() == head.checksum(), "a page fails its checksum");
        // The checksum leaves out the header, but covers zstd's own note of the size.
        Malformed.unless(Zstd.decompressedSize(stored.array(), start, length) == size, "a page has the wrong size");
        if (plain.length < size + Long.BYTES) {
            plain = new byte[size + size / 8 + Long.BYTES];
        }
        int found = zstd.decompressByteArray(plain, 0, size, stored.array(), start, length);
        Malformed.unless(found == size, "a page has the wrong size");
        return ByteBuffer.wrap(plain, 0, size).order(ByteOrder.LITTLE_ENDIAN);
    }
}
