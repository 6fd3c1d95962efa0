package acct.formats.raw;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import org.jspecify.annotations.Nullable;

/**
 * A chunk's header.
 *
 * @param depth how many operations were open when it started
 * @param checked how many bytes of records the checksum covers
 * @param length how many bytes of records there are
 */
record Chunk(
        FileChannel file,
        long offset,
        int thread,
        int index,
        int capacity,
        long ticks,
        long ns,
        int depth,
        boolean sealed,
        int checked,
        int checksum,
        int length) {
    static final int HEADER_SIZE = 64;

    /** Null unless a sound header starts at the offset. */
    static @Nullable Chunk read(FileChannel file, long offset) throws IOException {
        ByteBuffer bytes = Bytes.read(file, offset, HEADER_SIZE);
        if (bytes.limit() < HEADER_SIZE
                || bytes.getLong(0) != Format.CHUNK_MAGIC
                || bytes.getInt(8) != Bytes.checksum(bytes, 12, 48)) {
            return null;
        }
        int thread = bytes.getInt(12);
        int index = bytes.getInt(16);
        int capacity = bytes.getInt(20);
        long ticks = bytes.getLong(24);
        long ns = bytes.getLong(32);
        int depth = bytes.getInt(40);
        boolean sealed = (bytes.getLong(48) & Format.CHUNK_SEALED) != 0;
        int checked = bytes.getInt(48) & Integer.MAX_VALUE;
        long length = sealed ? checked : bytes.getLong(56);
        if ((thread | index | ticks | ns | depth | capacity) < 0
                || depth > Format.MAX_DEPTH
                || capacity > Format.MAX_CHUNK
                || length < checked
                || length > capacity - HEADER_SIZE) {
            return null;
        }
        return new Chunk(
                file, offset, thread, index, capacity, ticks, ns, depth, sealed, checked, bytes.getInt(52), (int)
                        length);
    }

    long start() {
        return offset + HEADER_SIZE;
    }

    long end() {
        return start() + length;
    }

    /** The same chunk with fewer bytes of records. */
    Chunk cutTo(int shorter) {
        return new Chunk(file, offset, thread, index, capacity, ticks, ns, depth, false, 0, 0, shorter);
    }

    /** The start of the chunk that holds all its sites and notes, if its last record says how long that is. */
    Chunk upToLastSite() throws IOException {
        if (length < Format.SUMMARY_SIZE) {
            return this;
        }
        ByteBuffer summary = Bytes.read(file, end() - Long.BYTES - Integer.BYTES, Long.BYTES + Integer.BYTES);
        boolean present =
                summary.limit() == Long.BYTES + Integer.BYTES && summary.getLong(Integer.BYTES) == Format.SUMMARY_MAGIC;
        return present && summary.getInt(0) >= 0 && summary.getInt(0) < length ? cutTo(summary.getInt(0)) : this;
    }

    String name() {
        return "chunk " + index + " of thread " + thread;
    }
}
