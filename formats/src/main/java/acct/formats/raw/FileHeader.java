package acct.formats.raw;

import acct.formats.InputException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import org.jspecify.annotations.Nullable;

/**
 * The two parts at the start of a raw file.
 *
 * @param state null if it fails its checksum
 * @param identity null if it fails its checksum
 */
record FileHeader(
        int version, @Nullable State state, @Nullable Identity identity) {
    private static final int STATE_SIZE = 72;
    private static final int STRINGS = STATE_SIZE + 32 + Format.RUN_ID_SIZE;
    private static final int MAX_SIZE = 32768;

    /** What changes during the run. */
    record State(
            long length,
            long ticks,
            long ns,
            long stopNs,
            int threads,
            long chunks,
            int runtime,
            int stopReason,
            int leftOut,
            @Nullable Integer exitStatus,
            @Nullable Integer signal) {}

    /** What does not. {@code end} is where the first chunk starts. */
    record Identity(
            int end,
            long startEpochNs,
            long pid,
            int rank,
            long flags,
            String runId,
            String host,
            String program,
            String directory,
            @Nullable String runtimeLibrary,
            @Nullable String spool,
            int jobSize) {
        static final Identity UNKNOWN = new Identity(STRINGS, 0, 0, -1, 0, "", "", "", "", null, null, 0);
    }

    static boolean hasMagic(ByteBuffer start) {
        return start.limit() >= Long.BYTES && start.getLong(0) == Format.FILE_MAGIC;
    }

    static FileHeader read(FileChannel file, Path path) throws IOException {
        ByteBuffer bytes = Bytes.read(file, 0, MAX_SIZE);
        if (bytes.limit() == 0) {
            throw new InputException(
                    path + " is empty: the disk was full, or its process was killed early or lacked the collector");
        }
        if (!hasMagic(bytes)) {
            throw new InputException(path + " is not a recording; make one with acct record");
        }
        int version = bytes.limit() < 12 ? 0 : bytes.getInt(8);
        if (Integer.compareUnsigned(version, Format.FORMAT_VERSION) > 0) {
            throw new InputException(path + " has raw format " + Integer.toUnsignedString(version)
                    + ", and this acct reads up to " + Format.FORMAT_VERSION + "; use a newer acct");
        }
        State state = bytes.limit() < STRINGS || version == 0 ? null : state(bytes);
        Identity identity = bytes.limit() < STRINGS ? null : identity(bytes);
        if (bytes.limit() < STRINGS || (identity == null && bytes.limit() < STRINGS + Chunk.HEADER_SIZE)) {
            throw new InputException(
                    path + " is cut off inside its header, at byte " + bytes.limit() + "; copy or record it again");
        }
        return new FileHeader(version, state, identity);
    }

    private static @Nullable State state(ByteBuffer bytes) {
        if (bytes.getInt(12) != Bytes.checksum(bytes, 16, STATE_SIZE)) {
            return null;
        }
        boolean ended = (bytes.getInt(64) & 1) != 0;
        return new State(
                bytes.getLong(16),
                bytes.getLong(24),
                bytes.getLong(32),
                bytes.getLong(40),
                bytes.getInt(48),
                Integer.toUnsignedLong(bytes.getInt(52)),
                bytes.getInt(56),
                bytes.getInt(60),
                bytes.getInt(64) >>> 1,
                ended ? bytes.getInt(68) : null,
                ended || bytes.getInt(68) == 0 ? null : bytes.getInt(68));
    }

    /** In the file of a process that did not exit, the signal takes the exit status's place. */
    static void writeSignal(Path path, int signal) throws IOException {
        try (FileChannel file = FileChannel.open(path, StandardOpenOption.READ, StandardOpenOption.WRITE)) {
            ByteBuffer bytes = Bytes.read(file, 0, STATE_SIZE);
            if (state(bytes) != null) {
                bytes.putInt(68, signal);
                file.write(bytes.putInt(12, Bytes.checksum(bytes, 16, STATE_SIZE)), 0);
            }
        }
    }

    private static @Nullable Identity identity(ByteBuffer bytes) {
        int end = STATE_SIZE + bytes.getInt(STATE_SIZE + 4);
        if (end < STRINGS
                || end > bytes.limit()
                || bytes.getInt(STATE_SIZE) != Bytes.checksum(bytes, STATE_SIZE + 4, end)) {
            return null;
        }
        byte[] copy = new byte[end];
        bytes.get(0, copy);
        String padded = new String(copy, STRINGS - Format.RUN_ID_SIZE, Format.RUN_ID_SIZE, StandardCharsets.UTF_8);
        Fields strings = new Fields(copy, STRINGS, end);
        try {
            return new Identity(
                    end,
                    bytes.getLong(STATE_SIZE + 8),
                    Integer.toUnsignedLong(bytes.getInt(STATE_SIZE + 16)),
                    bytes.getInt(STATE_SIZE + 20),
                    bytes.getLong(STATE_SIZE + 24),
                    padded.replace("\0", ""),
                    strings.string(),
                    strings.string(),
                    strings.string(),
                    strings.optionalString(),
                    strings.optionalString(),
                    strings.hasMore() ? strings.below(Integer.MAX_VALUE) : 0);
        } catch (MalformedException e) {
            return null;
        }
    }

    Identity identityOrUnknown() {
        return identity == null ? Identity.UNKNOWN : identity;
    }

    /** {@code gcc} decides where the header does not name the runtime. */
    RawHeader describe(boolean gcc) {
        Identity known = identityOrUnknown();
        RawHeader.Vendor[] runtimes = RawHeader.Vendor.values();
        RawHeader.Vendor runtime = state == null || state.runtime < 0 || state.runtime >= runtimes.length
                ? RawHeader.Vendor.UNKNOWN
                : runtimes[state.runtime];
        return new RawHeader(
                version,
                known.runId,
                known.rank < 0 ? null : known.rank,
                known.host,
                known.pid,
                known.program,
                known.directory,
                known.startEpochNs,
                (known.flags & Format.FLAG_FORKED) != 0,
                (known.flags & Format.FLAG_ERRORS) != 0,
                (gcc && runtime == RawHeader.Vendor.UNKNOWN) ? RawHeader.Vendor.GCC : runtime,
                known.runtimeLibrary,
                state == null ? null : state.exitStatus,
                state == null ? null : state.signal,
                state == null || state.stopReason == 0 ? null : StopReason.phrase(state.stopReason));
    }
}
