package acct.formats.parquet;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import org.apache.parquet.format.Encoding;
import org.apache.parquet.format.PageType;
import org.jspecify.annotations.Nullable;

/**
 * Decodes one column, page after page, in batches that stay in the processor's first cache.
 *
 * <p>parquet-java's ValuesReaders give one value for each call. In their place, reading what an analysis needs of
 * bench/workload.c's shapes took 0.6 to 0.8 s more CPU time at 3 million directives and 2.8 to 5.6 s more at 30 million, which
 * is more than the whole analysis (a new JVM 17 with acct's flags, the least of two or three runs, on a busy 2-core machine).
 */
@SuppressWarnings("ByteBufferBackingArray") // A page's buffer wraps a whole array.
final class ColumnDecoder {
    private static final String MISCOUNTED = "a page has the wrong number of values";

    private final Column.Type type;
    private final Texts texts;
    private final Iterator<Footer.Chunk> chunks;
    private final PageReader pages;
    private final PageBits bits = new PageBits();
    private final long[] batch = new long[Limits.BATCH_ROWS + PageBits.SPARE];

    /** NULL, and then the batch's other values. */
    private final long[] dense = new long[1 + Limits.BATCH_ROWS + PageBits.SPARE];

    private final PageLoop loop = new PageLoop(bits);
    private int pageRows;
    private long chunkRowsLeft;
    private long[] dictionary = new long[0];
    private long[] entries = dictionary;
    private ByteBuffer page = ByteBuffer.allocate(0);

    /** Whether all rows of the page have one value, which fills the batch. */
    private boolean constant;

    /** The bit that says whether the next row has a value; -1 if all have. */
    private int mark;

    private DeltaEncoding.@Nullable Reader deltas;

    /** The bit of the next packed value. */
    private int position;

    private int width;

    ColumnDecoder(Column.Type type, Texts texts, PageReader pages, List<Footer.Chunk> chunks) {
        this.type = type;
        this.texts = texts;
        this.pages = pages;
        this.chunks = chunks.iterator();
        dense[0] = Column.NULL;
    }

    /** Moves to the next page, and returns its number of rows. */
    int startPage() throws IOException {
        if (!(constant && chunkRowsLeft > 0 && pages.skipRepeat())) {
            readPage(chunkRowsLeft == 0 ? startChunk() : pages.head());
        }
        chunkRowsLeft -= pageRows;
        Malformed.unless(chunkRowsLeft >= 0 && (chunkRowsLeft == 0) == (pages.remaining() == 0), MISCOUNTED);
        return pageRows;
    }

    private void readPage(PageHead head) throws IOException {
        pageRows = head.count();
        Malformed.unless(head.is(PageType.DATA_PAGE) && head.marksNullsInRuns(), "a page is not of acct's kind");
        Malformed.unless(pageRows > 0 && pageRows <= Limits.PAGE_ROWS, MISCOUNTED);
        page = pages.body(head, Limits.pageBytes(pageRows));
        bits.load(page);
        startValues(pageRows, startMarks(pageRows), head.encoding());
    }

    /** Returns the head of the chunk's first data page. */
    private PageHead startChunk() throws IOException {
        Footer.Chunk chunk = chunks.next();
        pages.start(chunk);
        chunkRowsLeft = chunk.rows();
        dictionary = type == Column.Type.BOOLEAN ? new long[] {0, 1} : new long[0];
        PageHead head = pages.head();
        if (!head.is(PageType.DICTIONARY_PAGE)) {
            return head;
        } else if (head.encoding() != Encoding.PLAIN || type == Column.Type.BOOLEAN) {
            throw foreign(head.encoding());
        }
        readDictionary(pages.body(head, Limits.DICTIONARY_BYTES), head.count());
        return pages.head();
    }

    private void readDictionary(ByteBuffer in, int count) {
        Malformed.unless(count >= 0 && count <= in.remaining() / Integer.BYTES, MISCOUNTED);
        dictionary = new long[count];
        if (type == Column.Type.TEXT) {
            for (int index = 0; index < count; index++) {
                dictionary[index] = texts.id(getText(in));
            }
        } else {
            in.asLongBuffer().get(dictionary);
            in.position(count * Long.BYTES);
        }
        Malformed.unless(!in.hasRemaining(), MISCOUNTED);
    }

    private static String getText(ByteBuffer in) {
        int length = in.getInt();
        int start = in.position();
        in.position(start + length);
        return new String(in.array(), start, length, UTF_8);
    }

    /** Returns how many rows have a value. */
    private int startMarks(int rows) {
        int end = page.getInt() + Integer.BYTES;
        long level = HybridEncoding.getRun(rows, 1, page);
        mark = level < 0 ? skipPacked(BitPacking.roundUp(rows, HybridEncoding.GROUP)) : -1;
        Malformed.unless(level <= 1 && page.position() == end, "the marks of NULLs do not end where their length says");
        return level < 0 ? bits.count(mark, rows) : (int) level * rows;
    }

    /** Returns where the bits begin. */
    private int skipPacked(int count) {
        int start = page.position();
        page.position(start + BitPacking.roundUp(count, Byte.SIZE) / Byte.SIZE);
        return Byte.SIZE * start;
    }

    private void startValues(int rows, int count, @Nullable Encoding encoding) {
        long index = -1;
        deltas = null;
        if (encoding == Encoding.RLE_DICTIONARY && type != Column.Type.BOOLEAN) {
            width = page.get() & 0xFF;
            Malformed.unless(width <= Integer.SIZE, "values have an impossible bit width");
            index = count == 0 ? -1 : HybridEncoding.getRun(count, width, page);
            position = skipPacked(index < 0 ? BitPacking.roundUp(count, HybridEncoding.GROUP) * width : 0);
        } else if (encoding == Encoding.DELTA_BINARY_PACKED && type == Column.Type.INTEGER) {
            deltas = new DeltaEncoding.Reader(page, count);
        } else if (encoding == Encoding.PLAIN && (type == Column.Type.BOOLEAN || type == Column.Type.REAL)) {
            width = type == Column.Type.REAL ? Long.SIZE : 1;
            position = skipPacked(count * width);
        } else {
            throw foreign(encoding);
        }
        // A run of one index is read as indexes of no bits into a dictionary of one entry.
        entries = index < 0 ? dictionary : new long[] {dictionary[(int) index]};
        width = index < 0 ? width : 0;
        constant = count == 0 || (index >= 0 && count == rows);
        if (constant) {
            Arrays.fill(batch, count == 0 ? Column.NULL : entries[0]);
        } else if (deltas == null) {
            loop.start(new PageLoop.Layout(rows, mark, count, position, width));
        } else {
            loop.stop();
        }
    }

    private Malformed foreign(@Nullable Encoding encoding) {
        return new Malformed("acct does not write " + type + " values in the encoding " + encoding);
    }

    /** The page's next rows, valid until the next call. */
    long[] next(int rows) {
        if (constant || loop.replay(batch, rows)) {
            return batch;
        }
        int present = mark < 0 ? rows : bits.count(mark, rows);
        if (present == rows) {
            read(batch, 0, rows);
        } else {
            read(dense, 1, 1 + present);
            bits.spread(mark, dense, batch, rows);
        }
        mark += mark < 0 ? 0 : rows;
        loop.keep(batch, rows);
        return batch;
    }

    private void read(long[] out, int from, int to) {
        if (deltas != null) {
            deltas.read(bits, out, from, to);
        } else if (width == Long.SIZE) {
            bits.copy(position, out, from, to);
        } else {
            bits.lookUp(position, width, entries, out, from, to);
        }
        position += (to - from) * width;
    }

    /** Checks that the page held no more than was read. */
    void endPage() {
        Malformed.unless(!page.hasRemaining(), MISCOUNTED);
    }
}
