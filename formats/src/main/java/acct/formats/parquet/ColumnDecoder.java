package acct.formats.parquet;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.channels.FileChannel;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import org.apache.parquet.format.DataPageHeader;
import org.apache.parquet.format.Encoding;
import org.apache.parquet.format.PageHeader;
import org.apache.parquet.format.PageType;
import org.jspecify.annotations.Nullable;

/** Decodes one column, page after page, in batches. */
@SuppressWarnings("ByteBufferBackingArray") // A page's buffer wraps a whole array.
final class ColumnDecoder {
    private static final String MISCOUNTED = "a page has the wrong number of values";

    private final Column.Type type;
    private final Texts texts;
    private final FileChannel channel;
    private final Iterator<Footer.Chunk> chunks;
    private final PageReader pages = new PageReader();
    private final HybridEncoding.Reader levels = new HybridEncoding.Reader();
    private final HybridEncoding.Reader packed = new HybridEncoding.Reader();
    private final DeltaEncoding.Reader deltas = new DeltaEncoding.Reader();
    private final long[] batch = new long[Limits.BATCH_ROWS];
    private FileSlice chunk;
    private long chunkRowsLeft;
    private long[] dictionary = new long[0];
    private ByteBuffer page = ByteBuffer.allocate(0);
    private ByteBuffer marks = page;
    private int marksEnd;
    private int pageBytes;
    private boolean hasNulls;
    private boolean indexed;

    /** Null if all rows of the page have one value, which fills the batch. */
    private @Nullable ValueStream values;

    ColumnDecoder(Column.Type type, Texts texts, FileChannel channel, List<Footer.Chunk> chunks) {
        this.type = type;
        this.texts = texts;
        this.channel = channel;
        this.chunks = chunks.iterator();
        chunk = new FileSlice(channel, 0, 0);
    }

    /** Moves to the next page, and returns its number of rows. */
    int startPage() throws IOException {
        PageHeader header = chunkRowsLeft == 0 ? startChunk() : PageReader.header(chunk);
        DataPageHeader data = header.data_page_header;
        if (header.type != PageType.DATA_PAGE || data == null) {
            throw new Malformed("it has a " + header.type + " where acct writes a DATA_PAGE");
        }
        int rows = data.num_values;
        Malformed.unless(rows <= Limits.PAGE_ROWS, "a page has more rows than acct writes");
        Malformed.unless(rows > 0 && rows <= chunkRowsLeft, MISCOUNTED);
        Malformed.unless(data.definition_level_encoding == Encoding.RLE, "NULLs are not marked as acct marks them");
        page = pages.body(chunk, header, Limits.pageBytes(rows));
        pageBytes = header.uncompressed_page_size;
        chunkRowsLeft -= rows;
        Malformed.unless((chunkRowsLeft == 0) == (chunk.remaining() == 0), MISCOUNTED);
        startValues(rows, startLevels(rows), data.encoding);
        return rows;
    }

    /** Returns the header of the chunk's first data page. */
    private PageHeader startChunk() throws IOException {
        Footer.Chunk next = chunks.next();
        chunk = new FileSlice(channel, next.start(), next.length());
        chunkRowsLeft = next.rows();
        dictionary = new long[0];
        PageHeader header = PageReader.header(chunk);
        if (header.type != PageType.DICTIONARY_PAGE || header.dictionary_page_header == null) {
            return header;
        }
        if (header.dictionary_page_header.encoding != Encoding.PLAIN || type == Column.Type.BOOLEAN) {
            throw foreign(header.dictionary_page_header.encoding);
        }
        ByteBuffer entries = new PageReader().body(chunk, header, Limits.DICTIONARY_BYTES);
        readDictionary(entries.limit(header.uncompressed_page_size), header.dictionary_page_header.num_values);
        return PageReader.header(chunk);
    }

    private void readDictionary(ByteBuffer in, int entries) {
        Malformed.unless(entries >= 0 && entries <= in.remaining() / Integer.BYTES, MISCOUNTED);
        dictionary = new long[entries];
        if (type == Column.Type.TEXT) {
            for (int index = 0; index < entries; index++) {
                dictionary[index] = texts.id(getText(in));
            }
        } else {
            in.asLongBuffer().get(dictionary);
            in.position(entries * Long.BYTES);
        }
        Malformed.unless(!in.hasRemaining(), MISCOUNTED);
    }

    private static String getText(ByteBuffer in) {
        int length = in.getInt();
        int start = in.position();
        in.position(start + length);
        return new String(in.array(), start, length, UTF_8);
    }

    /** Returns 1 if every row has a value, 0 if none has, and else -1. */
    private long startLevels(int rows) {
        marksEnd = page.getInt() + Integer.BYTES;
        marks = page.duplicate().order(ByteOrder.LITTLE_ENDIAN);
        levels.start(marks, 1);
        long level = levels.takeIfRepeated(rows);
        // Pages are written with one run of levels, whose size shows the number of rows that the header leaves
        // unchecked.
        Malformed.unless(
                level <= 1 && (level >= 0 || levels.left() == BitPacking.roundUp(rows, HybridEncoding.GROUP)),
                MISCOUNTED);
        page.position(marksEnd);
        hasNulls = level < 0;
        return level;
    }

    private void startValues(int rows, long level, Encoding encoding) {
        indexed = encoding == Encoding.RLE_DICTIONARY;
        values = packed;
        if (indexed) {
            packed.start(page, page.get());
        } else if (encoding == Encoding.DELTA_BINARY_PACKED && type == Column.Type.INTEGER) {
            deltas.start(page);
            values = deltas;
        } else if (encoding == Encoding.PLAIN && (type == Column.Type.BOOLEAN || type == Column.Type.REAL)) {
            packed.startPlain(page, type == Column.Type.REAL ? Long.SIZE : 1);
        } else {
            throw foreign(encoding);
        }
        long index = indexed && level == 1 ? packed.takeIfRepeated(rows) : -1;
        if (level == 0 || index >= 0) {
            Arrays.fill(batch, level == 0 ? Column.NULL : dictionary[(int) index]);
            values = null;
        }
    }

    private Malformed foreign(Encoding encoding) {
        return new Malformed("acct does not write " + type + " values in the encoding " + encoding);
    }

    /** The page's next rows, valid until the next call. */
    long[] next(int rows) {
        if (values == null) {
            return batch;
        }
        long[] defined = hasNulls ? levels.next(rows) : null;
        int present = defined == null ? rows : sum(defined, rows);
        long[] found = values.next(present);
        if (indexed) {
            lookUp(dictionary, found, present);
        }
        return defined == null ? found : spread(found, defined, rows, batch);
    }

    /** Checks that the page held no more than was read. */
    void endPage() {
        Malformed.unless(marks.position() == marksEnd, "the marks of NULLs do not end where their length says");
        Malformed.unless(!indexed || packed.isSpent(), "a run of values does not fit its page");
        Malformed.unless(page.position() == pageBytes && (!deltas.equals(values) || deltas.isSpent()), MISCOUNTED);
    }

    private static void lookUp(long[] dictionary, long[] values, int count) {
        for (int i = 0; i < count; i++) {
            values[i] = dictionary[(int) values[i]];
        }
    }

    private static int sum(long[] levels, int rows) {
        long sum = 0;
        for (int i = 0; i < rows; i++) {
            sum += levels[i];
        }
        return (int) sum;
    }

    /** Puts NULL between the values, with no branch to mispredict. */
    private static long[] spread(long[] values, long[] levels, int rows, long[] into) {
        for (int i = 0, next = 0; i < rows; i++) {
            long level = levels[i];
            into[i] = ((values[next] ^ Column.NULL) & -level) ^ Column.NULL;
            next += (int) level;
        }
        return into;
    }
}
