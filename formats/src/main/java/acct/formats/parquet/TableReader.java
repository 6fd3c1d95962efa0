package acct.formats.parquet;

import acct.formats.InputException;
import com.github.luben.zstd.ZstdDecompressCtx;
import java.io.Closeable;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads some columns of a file that {@link TableWriter} wrote, in batches. For use by one thread at a time. */
public final class TableReader implements Closeable {
    public static final String REWRITTEN =
            "another tool has rewritten the dataset, run `acct convert DATASET -o NEW` and use NEW";

    private final Path file;
    private final FileChannel channel;
    private final ZstdDecompressCtx zstd;
    private final long rows;
    private final Texts[] texts;
    /** Null for a column that the file lacks. */
    private final @Nullable ColumnDecoder[] decoders;

    private final long[][] values;

    private long rowsLeft;
    private int pageRowsLeft;
    private @Nullable InputException failure;

    private TableReader(Path file, FileChannel channel, ZstdDecompressCtx zstd, List<Column> wanted)
            throws IOException {
        this.file = file;
        this.channel = channel;
        this.zstd = zstd;
        Footer footer = new Footer(channel);
        rows = footer.rows();
        rowsLeft = rows;
        texts = new Texts[wanted.size()];
        decoders = new ColumnDecoder[wanted.size()];
        values = new long[wanted.size()][0];
        for (int i = 0; i < texts.length; i++) {
            texts[i] = new Texts();
            List<Footer.Chunk> chunks = footer.chunks(wanted.get(i));
            if (chunks.isEmpty()) {
                values[i] = new long[Limits.BATCH_ROWS];
                Arrays.fill(values[i], Column.NULL);
            } else {
                decoders[i] = new ColumnDecoder(wanted.get(i).type(), texts[i], new PageReader(channel, zstd), chunks);
            }
        }
    }

    /** A wanted column that the file lacks reads as all NULL, so that later releases can add columns. */
    public static TableReader open(Path file, List<Column> wanted) throws IOException {
        ZstdDecompressCtx zstd = new ZstdDecompressCtx();
        FileChannel channel = null;
        try {
            channel = FileChannel.open(file);
            return new TableReader(file, channel, zstd, wanted);
        } catch (IOException | RuntimeException e) {
            zstd.close();
            if (channel != null) {
                channel.close();
            }
            throw unreadable(file, e);
        }
    }

    /** Whether the file has the column. */
    public boolean has(int wantedIndex) {
        return decoders[wantedIndex] != null;
    }

    public long rows() {
        return rows;
    }

    /** Moves to the next batch and returns its number of rows, or 0 at the end. */
    public int nextBatch() throws IOException {
        if (failure != null) {
            throw failure;
        }
        if (rowsLeft == 0) {
            return 0;
        }
        try {
            if (pageRowsLeft == 0) {
                startPage();
            }
            return decodeBatch();
        } catch (IOException | RuntimeException e) {
            failure = unreadable(file, e);
            throw failure;
        }
    }

    private void startPage() throws IOException {
        for (ColumnDecoder decoder : decoders) {
            if (decoder != null) {
                int count = decoder.startPage();
                Malformed.unless(
                        pageRowsLeft == 0 || pageRowsLeft == count, "its columns' pages end at different rows");
                pageRowsLeft = count;
            }
        }
        pageRowsLeft = pageRowsLeft > 0 ? pageRowsLeft : (int) Math.min(rowsLeft, Limits.PAGE_ROWS);
    }

    private int decodeBatch() {
        int count = Math.min(pageRowsLeft, Limits.BATCH_ROWS);
        pageRowsLeft -= count;
        rowsLeft -= count;
        for (int i = 0; i < decoders.length; i++) {
            ColumnDecoder decoder = decoders[i];
            if (decoder != null) {
                values[i] = decoder.next(count);
                if (pageRowsLeft == 0) {
                    decoder.endPage();
                }
            }
        }
        return count;
    }

    /** The batch's values, valid until the next batch. The array may be longer than the batch; do not change it. */
    public long[] values(int wantedIndex) {
        return values[wantedIndex];
    }

    /** The text behind a value of a TEXT column. Ids count from 0 and hold for the whole file. */
    public @Nullable String text(int wantedIndex, long id) {
        return id == Column.NULL ? null : texts[wantedIndex].text(id);
    }

    /** The decoders leave bounds checks to the JVM, so any unchecked exception of theirs means bad data. */
    private static InputException unreadable(Path file, Exception e) {
        String advice = "; convert the recording again";
        String cause;
        if (e instanceof IOException failure) {
            cause = FileFailure.reason(failure);
        } else if (e instanceof Malformed && Footer.FOREIGN.equals(e.getMessage())) {
            cause = Footer.FOREIGN + "; if " + REWRITTEN;
        } else {
            cause = (e instanceof Malformed ? e.getMessage() : "its data cannot be decoded") + advice;
        }
        return new InputException("cannot read " + file + ": " + cause, e);
    }

    @Override
    public void close() throws IOException {
        zstd.close();
        channel.close();
    }
}
