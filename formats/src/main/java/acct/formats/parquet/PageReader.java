package acct.formats.parquet;

import com.github.luben.zstd.Zstd;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.zip.CRC32;
import org.apache.parquet.format.PageHeader;
import shaded.parquet.org.apache.thrift.TException;
import shaded.parquet.org.apache.thrift.protocol.TCompactProtocol;
import shaded.parquet.org.apache.thrift.transport.TIOStreamTransport;

/** Takes pages off a column chunk, verified and decompressed. */
final class PageReader {
    private static final int MAX_HEADER_FIELD = 64 << 10;

    private byte[] plain = new byte[0];

    static PageHeader header(FileSlice chunk) {
        try {
            // Util.readPageHeader takes no limit, and allocates up to 100 MB on the word of a damaged header.
            PageHeader header = new PageHeader();
            header.read(new TCompactProtocol(new TIOStreamTransport(chunk), MAX_HEADER_FIELD, MAX_HEADER_FIELD));
            return header;
        } catch (TException e) {
            throw new Malformed("a page header is unreadable", e);
        }
    }

    /** The page that follows the header, until the next call. The buffer has a spare word, as {@link BitPacking} needs. */
    ByteBuffer body(FileSlice chunk, PageHeader header, int maxBytes) throws IOException {
        int stored = header.compressed_page_size;
        int size = header.uncompressed_page_size;
        Malformed.unless(header.isSetCrc(), "a page has no checksum");
        Malformed.unless(
                size >= 0
                        && size <= maxBytes
                        && stored > 0
                        && stored <= Math.min(chunk.remaining(), Zstd.compressBound(size)),
                "a page has an impossible size");
        Scratch scratch = Scratch.get();
        byte[] compressed = scratch.compressed(stored);
        Malformed.unless(chunk.readNBytes(compressed, 0, stored) == stored, "it is cut short");
        CRC32 crc = new CRC32();
        crc.update(compressed, 0, stored);
        Malformed.unless((int) crc.getValue() == header.crc, "a page fails its checksum");
        // The checksum leaves out the header, but covers zstd's own note of the size.
        Malformed.unless(frameSize(compressed, stored) == size, "a page has the wrong size");
        if (plain.length < size + Long.BYTES) {
            plain = new byte[size + size / 8 + Long.BYTES];
        }
        long found = Zstd.decompressByteArray(plain, 0, size, compressed, 0, stored);
        Malformed.unless(found == size, "a page has the wrong size");
        return ByteBuffer.wrap(plain).order(ByteOrder.LITTLE_ENDIAN);
    }

    /** The jar for Spark uses Spark's zstd-jni, and that of Spark 3.5 lacks the newer name. */
    @SuppressWarnings("deprecation")
    private static long frameSize(byte[] compressed, int length) {
        return Zstd.decompressedSize(compressed, 0, length);
    }
}
