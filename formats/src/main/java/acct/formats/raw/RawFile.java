package acct.formats.raw;

import acct.formats.InputException;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The recording of one process. A cut or damaged one gives what is readable, and its survey says what is lost. */
public final class RawFile implements AutoCloseable {
    private final Path path;
    private final FileChannel channel;
    final FileHeader header;
    private final long size;
    private @Nullable FileChannel spool;
    private @Nullable ChunkScan scan;

    private RawFile(Path path, FileChannel channel) throws IOException {
        this.path = path;
        this.channel = channel;
        header = FileHeader.read(channel, path);
        size = channel.size();
    }

    /** Reads only the header. Throws an {@link InputException} for a missing, empty, foreign or newer file. */
    public static RawFile open(Path path) throws IOException {
        FileChannel channel = openChannel(path);
        try {
            return new RawFile(path, channel);
        } catch (IOException e) {
            channel.close();
            throw e;
        }
    }

    private static FileChannel openChannel(Path path) throws IOException {
        if (!Files.isRegularFile(path)) {
            throw new InputException(path + (Files.exists(path) ? " is not a regular file" : " does not exist"));
        }
        try {
            return FileChannel.open(path);
        } catch (AccessDeniedException e) {
            throw new InputException(path + " cannot be read: permission denied", e);
        }
    }

    /** Whether the file can be read and starts as a raw file does. */
    public static boolean hasMagic(Path path) {
        try (FileChannel file = openChannel(path)) {
            return FileHeader.hasMagic(Bytes.read(file, 0, Long.BYTES));
        } catch (IOException e) {
            return false;
        }
    }

    public RawHeader header() {
        return header.describe(false);
    }

    public long size() {
        return size;
    }

    FileHeader.Identity identity() {
        return header.identityOrUnknown();
    }

    /** Whether the collector derived the file's name from that of the run. */
    boolean isSibling() {
        return header.identity() == null || (header.identity().flags() & Format.FLAG_SIBLING) != 0;
    }

    /** Reads and verifies the whole file, once. */
    public Survey survey() throws IOException {
        ChunkScan found = scan();
        int threads = 0;
        int last = -1;
        for (Chunk chunk : found.chunks.values()) {
            threads += chunk.thread() == last ? 0 : 1;
            last = chunk.thread();
        }
        return new Survey(
                List.copyOf(found.examples.values()),
                found.losses(),
                threads,
                found.chunks.size(),
                found.topics,
                found.noteCode);
    }

    /** A new cursor from the start, valid until the file is closed. */
    public Operations operations() throws IOException {
        ChunkScan found = scan();
        return new Operations(found.chunks.values(), found.nsPerTick());
    }

    private ChunkScan scan() throws IOException {
        if (scan == null) {
            spool = findSpool();
            scan = new ChunkScan(header, channel, size, spool);
        }
        return scan;
    }

    /** A process that dies leaves its open chunks in its spool file, which the user may have copied here. */
    private @Nullable FileChannel findSpool() {
        String named = header.identityOrUnknown().spool();
        if (named == null) {
            return null;
        }
        try {
            FileChannel beside = openSpool(path.resolveSibling(named.substring(named.lastIndexOf('/') + 1)));
            return beside != null ? beside : openSpool(Path.of(named));
        } catch (InvalidPathException e) {
            return null;
        }
    }

    private @Nullable FileChannel openSpool(Path candidate) {
        try (RawFile other = open(candidate)) {
            return header.identityOrUnknown().equals(other.header.identity()) ? openChannel(candidate) : null;
        } catch (IOException e) {
            return null;
        }
    }

    @Override
    public void close() throws IOException {
        channel.close();
        if (spool != null) {
            spool.close();
        }
    }
}
