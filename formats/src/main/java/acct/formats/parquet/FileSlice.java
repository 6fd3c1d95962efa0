package acct.formats.parquet;

import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;

/** A stretch of a file as a buffered stream. Slices of one channel can be read by different threads. */
final class FileSlice extends InputStream {
    private static final int BUFFER_BYTES = 16 << 10;

    private final FileChannel channel;
    private final long end;
    private final ByteBuffer buffer;
    private long position;

    FileSlice(FileChannel channel, long start, long length) {
        this.channel = channel;
        position = start;
        end = start + length;
        buffer = ByteBuffer.allocate((int) Math.min(length, BUFFER_BYTES)).limit(0);
    }

    long remaining() {
        return end - position + buffer.remaining();
    }

    @Override
    public int read() throws IOException {
        return fill() ? buffer.get() & 0xFF : -1;
    }

    @Override
    public int read(byte[] into, int offset, int length) throws IOException {
        if (length > 0 && !fill()) {
            return -1;
        }
        int count = Math.min(length, buffer.remaining());
        buffer.get(into, offset, count);
        return count;
    }

    private boolean fill() throws IOException {
        if (!buffer.hasRemaining() && position < end) {
            buffer.clear().limit((int) Math.min(buffer.capacity(), end - position));
            position += Math.max(0, channel.read(buffer, position));
            buffer.flip();
        }
        return buffer.hasRemaining();
    }
}
