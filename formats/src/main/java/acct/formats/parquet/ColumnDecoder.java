package acct.formats.parquet;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.concurrent.Callable;
import org.apache.parquet.format.DataPageHeader;
import org.apache.parquet.format.Encoding;
import org.apache.parquet.format.PageHeader;
import org.apache.parquet.format.PageType;

/** Decodes one column, a page for each call, while the reader's caller looks at the page before. */
@SuppressWarnings("ByteBufferBackingArray") // A Scratch buffer wraps a whole array.
final class ColumnDecoder implements Callable<Integer> {
    private static final String MISCOUNTED = "a page has the wrong number of values";

    private final Column.Type type;
    private final Texts texts;
    private final FileChannel channel;
    private final Iterator<Footer.Chunk> chunks;
    private FileSlice chunk;
    private long chunkRowsLeft;
    private long[] dictionary = new long[0];
    private long[] decoded = new long[0];
    private long[] shown = new long[0];
    private int rows;

    ColumnDecoder(Column.Type type, Texts texts, FileChannel channel, List<Footer.Chunk> chunks) {
        this.type = type;
        this.texts = texts;
        this.channel = channel;
        this.chunks = chunks.iterator();
        chunk = new FileSlice(channel, 0, 0);
    }

    /** The number of rows in the latest page. */
    int rows() {
        return rows;
    }

    /** The latest page, which stays intact until this is called again. */
    long[] take() {
        long[] page = decoded;
        decoded = shown;
        shown = page;
        return page;
    }

    @Override
    public Integer call() throws IOException {
        PageHeader header = chunkRowsLeft == 0 ? startChunk() : PageReader.header(chunk);
        DataPageHeader data = header.data_page_header;
        if (header.type != PageType.DATA_PAGE || data == null) {
            throw new Malformed("it has a " + header.type + " where acct writes a DATA_PAGE");
        }
        rows = data.num_values;
        Malformed.unless(rows <= Limits.PAGE_ROWS, "a page has more rows than acct writes");
        Malformed.unless(rows > 0 && rows <= chunkRowsLeft, MISCOUNTED);
        Malformed.unless(data.definition_level_encoding == Encoding.RLE, "NULLs are not marked as acct marks them");
        if (decoded.length < rows) {
            decoded = new long[rows];
        }
        ByteBuffer page = PageReader.body(chunk, header, Limits.pageBytes(rows));
        decode(page, data.encoding);
        chunkRowsLeft -= rows;
        Malformed.unless(
                page.position() == header.uncompressed_page_size && (chunkRowsLeft == 0) == (chunk.remaining() == 0),
                MISCOUNTED);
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
        ByteBuffer page = PageReader.body(chunk, header, Limits.DICTIONARY_BYTES);
        readDictionary(page.limit(header.uncompressed_page_size), header.dictionary_page_header.num_values);
        return PageReader.header(chunk);
    }

    private void readDictionary(ByteBuffer page, int entries) {
        Malformed.unless(entries >= 0 && entries <= page.remaining() / Integer.BYTES, MISCOUNTED);
        dictionary = new long[entries];
        for (int index = 0; index < entries; index++) {
            dictionary[index] = type == Column.Type.TEXT ? texts.id(getText(page)) : page.getLong();
        }
        Malformed.unless(!page.hasRemaining(), MISCOUNTED);
    }

    private static String getText(ByteBuffer page) {
        int length = page.getInt();
        int start = page.position();
        page.position(start + length);
        return new String(page.array(), start, length, UTF_8);
    }

    private void decode(ByteBuffer page, Encoding encoding) {
        int levelsEnd = page.getInt() + Integer.BYTES;
        long[] levels = Scratch.get().numbers(rows);
        boolean uniform = HybridEncoding.get(page, 1, levels, rows);
        Malformed.unless(page.position() == levelsEnd && levels[0] <= 1, MISCOUNTED);
        int present = uniform ? (int) levels[0] * rows : sum(levels, rows);
        if (encoding == Encoding.RLE_DICTIONARY) {
            getIndexed(page, present);
        } else if (encoding == Encoding.DELTA_BINARY_PACKED && type == Column.Type.INTEGER) {
            DeltaEncoding.get(page, decoded, present);
        } else if (encoding == Encoding.PLAIN && type == Column.Type.BOOLEAN) {
            Bits.unpack(page, 1, 8, decoded, 0, present);
        } else if (encoding == Encoding.PLAIN && type == Column.Type.REAL) {
            Bits.unpack(page, Long.SIZE, 1, decoded, 0, present);
        } else {
            throw foreign(encoding);
        }
        if (present == 0) {
            Arrays.fill(decoded, 0, rows, Column.NULL);
        } else if (present < rows) {
            spread(decoded, present, levels, rows);
        }
    }

    private Malformed foreign(Encoding encoding) {
        return new Malformed("acct does not write " + type + " values in the encoding " + encoding);
    }

    private void getIndexed(ByteBuffer page, int count) {
        if (HybridEncoding.get(page, page.get(), decoded, count)) {
            Arrays.fill(decoded, 0, count, dictionary[(int) decoded[0]]);
        } else {
            lookUp(dictionary, decoded, count);
        }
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

    /** Moves the values from the front to their rows, last first, and puts NULL between them. */
    private static void spread(long[] values, int present, long[] levels, int rows) {
        for (int i = rows - 1; i >= 0; i--) {
            long level = levels[i];
            present -= (int) level;
            values[i] = ((values[present] ^ Column.NULL) & -level) ^ Column.NULL;
        }
    }
}
