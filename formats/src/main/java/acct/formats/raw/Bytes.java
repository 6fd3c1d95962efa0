package acct.formats.raw;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.channels.FileChannel;
import java.util.zip.CRC32C;

/** Positional reads and checksums. */
final class Bytes {
    private Bytes() {}

    /** Up to {@code size} bytes, little-endian; fewer at the end of the file. */
    static ByteBuffer read(FileChannel file, long offset, int size) throws IOException {
        return fill(file, offset, ByteBuffer.allocate(size).order(ByteOrder.LITTLE_ENDIAN))
                .flip();
    }

    /** Reads until the buffer is full or the file ends. */
    static ByteBuffer fill(FileChannel file, long offset, ByteBuffer buffer) throws IOException {
        long next = offset;
        while (buffer.hasRemaining()) {
            int count = file.read(buffer, next);
            if (count < 0) {
                break;
            }
            next += count;
        }
        return buffer;
    }

    static int checksum(ByteBuffer bytes, int from, int to) {
        CRC32C crc = new CRC32C();
        crc.update(bytes.slice(from, to - from));
        return (int) crc.getValue();
    }
}
