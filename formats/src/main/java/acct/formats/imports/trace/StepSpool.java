package acct.formats.imports.trace;

import acct.formats.imports.input.ImportProgress;
import com.carrotsearch.hppc.LongArrayList;
import com.github.luben.zstd.Zstd;
import java.io.Closeable;
import java.io.EOFException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.StandardOpenOption;
import java.util.Arrays;

/**
 * A scratch file of imported operations. Sites must be placed before the first event is written, and a tool's file
 * mixes its processes, so the input is read once into this, and each process is then read back by itself.
 */
final class StepSpool implements Closeable {
    private static final int BLOCK_BYTES = 1 << 14;
    private static final int NESTED = 1;
    private static final int SURE = 2;
    private static final int ON_HOST = 4;

    private final FileChannel file = FileChannel.open(
            Files.createTempFile("acct-", ".steps"),
            StandardOpenOption.READ,
            StandardOpenOption.WRITE,
            StandardOpenOption.DELETE_ON_CLOSE);

    /** Holds one row or extra on its way into a track. */
    private final ByteBuffer entry = ByteBuffer.allocate(ExtraRecordCodec.MOST_BYTES);

    private long blockCount;

    StepSpool() throws IOException {}

    /** @param amount a copy's bytes, or the stream that a CUDA wait is about */
    record Row(int origin, int thread, int flags, long startNs, long durationNs, long device, long lane, long amount) {
        boolean nested() {
            return (flags & NESTED) != 0;
        }

        boolean sure() {
            return (flags & SURE) != 0;
        }

        boolean onHost() {
            return (flags & ON_HOST) != 0;
        }
    }

    interface RowReader {
        void take(Row row) throws IOException;

        /** {@code inside} says that it belongs to the row before it. */
        void take(ExtraRecord extra, boolean inside) throws IOException;
    }

    /** One process's rows. */
    final class Track {
        /** The start and the end of each block in the file. */
        private final LongArrayList blocks = new LongArrayList();

        /** It starts small, as a job can have thousands of processes with a few rows each. */
        private ByteBuffer open = ByteBuffer.allocate(0);

        void add(ImportedStep step, int origin, long thread, boolean nested) throws IOException {
            boolean timed = step.startNs != ImportedStep.UNKNOWN && step.endNs != ImportedStep.UNKNOWN;
            entry.putInt(origin).putInt((int) thread);
            entry.putInt((nested ? NESTED : 0) | (step.sure ? SURE : 0) | (step.onHost ? ON_HOST : 0));
            entry.putLong(step.startNs).putLong(timed ? step.endNs - step.startNs : -1);
            entry.putLong(step.device).putLong(step.lane);
            entry.putLong(step.awaited == ImportedStep.UNKNOWN && step.action().isWork() ? step.bytes : step.awaited);
            takeEntry();
        }

        void add(ExtraRecord extra, boolean inside) throws IOException {
            ExtraRecordCodec.write(extra, entry);
            entry.put((byte) (inside ? 1 : 0));
            takeEntry();
        }

        private void takeEntry() throws IOException {
            if (open.position() + entry.position() > BLOCK_BYTES) {
                flush();
            }
            if (open.remaining() < entry.position()) {
                int capacity = Math.min(BLOCK_BYTES, 2 * (open.position() + entry.position()));
                open = ByteBuffer.allocate(capacity).put(open.flip());
            }
            open.put(entry.flip());
            entry.clear();
        }

        private void flush() throws IOException {
            ByteBuffer packed = ByteBuffer.wrap(Zstd.compress(Arrays.copyOf(open.array(), open.position()), 1));
            blocks.add(file.position(), file.position() + packed.remaining());
            blockCount++;
            while (packed.hasRemaining()) {
                file.write(packed);
            }
            open.clear();
        }

        void read(RowReader reader, ImportProgress progress) throws IOException {
            for (int i = 0; i < blocks.size(); i += 2) {
                ByteBuffer packed = ByteBuffer.allocate((int) (blocks.get(i + 1) - blocks.get(i)));
                while (packed.hasRemaining()) {
                    if (file.read(packed, blocks.get(i) + packed.position()) < 0) {
                        throw new EOFException("a scratch file was cut short");
                    }
                }
                readBlock(ByteBuffer.wrap(Zstd.decompress(packed.array(), BLOCK_BYTES)), reader);
                progress.advance(1);
            }
            readBlock(open.duplicate().flip(), reader);
            progress.advance(1);
        }
    }

    /** Those in the file, and the open one of each track. */
    long blockCount() {
        return blockCount;
    }

    Track newTrack() {
        blockCount++;
        return new Track();
    }

    private static void readBlock(ByteBuffer in, RowReader reader) throws IOException {
        while (in.hasRemaining()) {
            int origin = in.getInt();
            if (origin < 0) {
                reader.take(ExtraRecordCodec.read(origin, in), in.get() != 0);
                continue;
            }
            reader.take(new Row(
                    origin,
                    in.getInt(),
                    in.getInt(),
                    in.getLong(),
                    in.getLong(),
                    in.getLong(),
                    in.getLong(),
                    in.getLong()));
        }
    }

    @Override
    public void close() throws IOException {
        file.close();
    }
}
