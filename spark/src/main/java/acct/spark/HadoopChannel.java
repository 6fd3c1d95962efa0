package acct.spark;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.MappedByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.channels.FileLock;
import java.nio.channels.NonWritableChannelException;
import java.nio.channels.ReadableByteChannel;
import java.nio.channels.WritableByteChannel;
import java.nio.file.Path;
import org.apache.hadoop.fs.FSDataInputStream;

/** Reads a file of Hadoop's. Each request crosses the network, so a small read fetches what follows it too. */
final class HadoopChannel extends FileChannel {
    private static final int LEAST_FETCH = 256 << 10;
    private static final int MOST_FETCH = 4 << 20;

    private final Path path;
    private final long size;
    private final FSDataInputStream in;
    private byte[] window = new byte[0];
    private long windowStart;
    private long position;

    HadoopChannel(Path path, long size, FSDataInputStream in) {
        this.path = path;
        this.size = size;
        this.in = in;
    }

    /** Fills the buffer unless the file ends, as a local file does. */
    @Override
    public synchronized int read(ByteBuffer into, long from) throws IOException {
        long at = from;
        while (into.hasRemaining() && at < size) {
            if (at < windowStart || at >= windowStart + window.length) {
                fetch(at, Math.min(MOST_FETCH, Math.max(LEAST_FETCH, into.remaining())));
            }
            int offset = (int) (at - windowStart);
            int count = Math.min(into.remaining(), window.length - offset);
            into.put(window, offset, count);
            at += count;
        }
        return from >= size ? -1 : (int) (at - from);
    }

    /** Near the end it starts earlier, as Parquet's footer is read backwards. */
    private void fetch(long from, int length) throws IOException {
        long start = Math.max(0, Math.min(from, size - length));
        window = HadoopCall.on(path, any -> {
            byte[] bytes = new byte[(int) Math.min(length, size)];
            in.readFully(start, bytes);
            return bytes;
        });
        windowStart = start;
    }

    @Override
    public synchronized int read(ByteBuffer into) throws IOException {
        int count = read(into, position);
        position += Math.max(0, count);
        return count;
    }

    @Override
    public long read(ByteBuffer[] into, int offset, int length) {
        throw new UnsupportedOperationException();
    }

    @Override
    public synchronized long position() {
        return position;
    }

    @Override
    public synchronized FileChannel position(long to) {
        position = to;
        return this;
    }

    @Override
    public long size() {
        return size;
    }

    @Override
    protected void implCloseChannel() throws IOException {
        in.close();
    }

    @Override
    public int write(ByteBuffer from) {
        throw new NonWritableChannelException();
    }

    @Override
    public long write(ByteBuffer[] from, int offset, int length) {
        throw new NonWritableChannelException();
    }

    @Override
    public int write(ByteBuffer from, long at) {
        throw new NonWritableChannelException();
    }

    @Override
    public FileChannel truncate(long length) {
        throw new NonWritableChannelException();
    }

    @Override
    public long transferFrom(ReadableByteChannel source, long at, long count) {
        throw new NonWritableChannelException();
    }

    @Override
    public void force(boolean metadata) {}

    @Override
    public long transferTo(long from, long count, WritableByteChannel target) {
        throw new UnsupportedOperationException();
    }

    @Override
    public MappedByteBuffer map(MapMode mode, long from, long length) {
        throw new UnsupportedOperationException();
    }

    @Override
    public FileLock lock(long from, long length, boolean shared) {
        throw new UnsupportedOperationException();
    }

    @Override
    public FileLock tryLock(long from, long length, boolean shared) {
        throw new UnsupportedOperationException();
    }
}
