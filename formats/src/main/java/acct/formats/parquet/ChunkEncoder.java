package acct.formats.parquet;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import org.apache.parquet.bytes.BytesInput;
import org.apache.parquet.column.Encoding;
import org.jspecify.annotations.Nullable;

/**
 * Encodes and compresses one column of one row group. Pages use the dictionary until one does not suit it; readers
 * expect no way back from there.
 */
final class ChunkEncoder {
    private static final int MAX_NUMBER_ENTRIES = 1 << 15;
    private static final int LONG_LOOP = 4096;

    /** For a dictionary page, {@code count} is the number of entries. */
    record Page(int count, int plainSize, Encoding encoding, BytesInput compressed) {}

    /** Every value of the page lies within {@code bounds}, which are exact for the chunk as a whole. */
    record DataPage(Page page, int nulls, Bounds bounds) {}

    private final Column.Type type;
    private final Texts texts;
    private final LongDictionary dictionary = new LongDictionary();
    private final List<byte[]> utf8Entries = new ArrayList<>();
    private final List<DataPage> pages = new ArrayList<>();
    private Bounds entryBounds = Bounds.NONE;
    private boolean useDictionary;
    private int rowsSeen;
    private int valuesSeen;
    private long dictionaryBytes;
    private long pageBytes;

    ChunkEncoder(Column.Type type, Texts texts) {
        this.type = type;
        this.texts = texts;
        useDictionary = type == Column.Type.TEXT || type == Column.Type.INTEGER;
    }

    List<DataPage> pages() {
        return pages;
    }

    /** Roughly the memory held, where an entry also stands for its slots in the hash table. */
    long bufferedBytes() {
        return pageBytes + dictionaryBytes + 24L * dictionary.size();
    }

    /** Adds a page, and leaves the buffer's cells in disorder. */
    void add(PageBuffer buffer) {
        Scratch scratch = Scratch.get();
        int rows = buffer.rows();
        long[] numbers = scratch.numbers(rows);
        ByteBuffer out = scratch.plain(Limits.pageBytes(rows));
        int present = putLevels(buffer, numbers, out);
        rowsSeen += rows;
        valuesSeen += present;
        useDictionary = useDictionary && putIndexes(buffer, present, numbers, out);
        Encoding encoding = Encoding.RLE_DICTIONARY;
        Bounds bounds = present == 0 ? Bounds.NONE : entryBounds;
        if (!useDictionary) {
            long[] values = present == 0 ? buffer.cells() : buffer.expand();
            encoding = putValues(values, present, out);
            bounds = type == Column.Type.REAL ? Bounds.ofReals(values, present) : Bounds.ofIntegers(values, present);
        }
        Page page = compress(rows, encoding, out);
        pages.add(new DataPage(page, rows - present, bounds));
        pageBytes += page.compressed().size();
    }

    /** Writes which rows have a value, moves those values to the front, and counts them. */
    private static int putLevels(PageBuffer buffer, long[] levels, ByteBuffer out) {
        long[] cells = buffer.cells();
        int rows = buffer.rows();
        int present = rows;
        out.position(Integer.BYTES);
        if (buffer.isConstant() && cells[0] == Column.NULL) {
            present = 0;
            HybridEncoding.putRepeated(0, rows, 1, out);
        } else if (buffer.isConstant() || !hasNull(cells, rows)) {
            HybridEncoding.putRepeated(1, rows, 1, out);
        } else {
            present = dropNulls(cells, rows, levels);
            HybridEncoding.putPacked(levels, rows, 1, out);
        }
        out.putInt(0, out.position() - Integer.BYTES);
        return present;
    }

    private static boolean hasNull(long[] cells, int rows) {
        for (int i = 0; i < rows; i++) {
            if (cells[i] == Column.NULL) {
                return true;
            }
        }
        return false;
    }

    private static int dropNulls(long[] cells, int rows, long[] levels) {
        int present = 0;
        for (int i = 0; i < rows; i++) {
            long cell = cells[i];
            // 0 for NULL and 1 otherwise, with no branch to mispredict.
            long level = ((cell ^ Column.NULL) | -(cell ^ Column.NULL)) >>> 63;
            levels[i] = level;
            cells[present] = cell;
            present += (int) level;
        }
        return present;
    }

    /** Returns false, with nothing written, if the values are better stored without the dictionary. */
    private boolean putIndexes(PageBuffer buffer, int present, long[] indexes, ByteBuffer out) {
        long[] values = buffer.cells();
        int stored = buffer.isConstant() ? Math.min(1, present) : present;
        boolean text = type == Column.Type.TEXT;
        int limit = text ? Integer.MAX_VALUE : numberLimit();
        int known = dictionary.size();
        if ((!text && rises(values, stored)) || !dictionary.index(values, stored, indexes, limit)) {
            return false;
        }
        noteEntries(known);
        int width = indexWidth(dictionary.size());
        out.put((byte) width);
        if (stored > 1) {
            HybridEncoding.putPacked(indexes, present, width, out);
        } else if (stored == 1) {
            HybridEncoding.putRepeated(indexes[0], present, width, out);
        }
        return true;
    }

    /** A dictionary of numbers pays if each is used a few times. A short page of a big table cannot show that yet. */
    private int numberLimit() {
        int allowance = rowsSeen < PagePipeline.MIN_PAGE_ROWS ? 1 : LONG_LOOP;
        return Math.min(MAX_NUMBER_ENTRIES, Math.max(allowance, valuesSeen / 4));
    }

    /** Whether the values count up, like a clock; a few steps between constant stretches do not qualify. */
    private static boolean rises(long[] values, int count) {
        for (int i = 1; i < count; i++) {
            if (values[i] < values[i - 1]) {
                return false;
            }
        }
        return count > 3 && values[0] < values[count / 2] && values[count / 2] < values[count - 1];
    }

    /** Widths that divide or fill whole bytes let zstd see a loop's repeats. */
    private static int indexWidth(int entries) {
        int width = Bits.width(Math.max(1, entries - 1));
        return width <= 2 ? width : Bits.roundUp(width, width <= 4 ? 4 : 8);
    }

    private void noteEntries(int from) {
        for (int index = from; index < dictionary.size(); index++) {
            long entry = dictionary.entry(index);
            if (type == Column.Type.TEXT) {
                byte[] utf8 = texts.text(entry).getBytes(UTF_8);
                utf8Entries.add(utf8);
                dictionaryBytes += Integer.BYTES + utf8.length;
                entryBounds = entryBounds.withText(index, utf8Entries);
            } else {
                dictionaryBytes += Long.BYTES;
                entryBounds = entryBounds.withInteger(entry);
            }
        }
    }

    /** The text that a bound of this chunk stands for. */
    byte[] utf8(long bound) {
        return utf8Entries.get((int) bound);
    }

    private Encoding putValues(long[] values, int count, ByteBuffer out) {
        if (type == Column.Type.INTEGER) {
            DeltaEncoding.put(values, count, out);
            return Encoding.DELTA_BINARY_PACKED;
        }
        if (type == Column.Type.BOOLEAN) {
            requireBits(values, count);
            Bits.pack(values, 0, count, 1, 8, out);
        } else {
            Bits.pack(values, 0, count, Long.SIZE, 1, out);
        }
        return Encoding.PLAIN;
    }

    private static void requireBits(long[] values, int count) {
        for (int i = 0; i < count; i++) {
            if (values[i] >>> 1 != 0) {
                throw new IllegalArgumentException("a BOOLEAN must be 0 or 1, not " + values[i]);
            }
        }
    }

    long dictionaryBytes() {
        return dictionaryBytes;
    }

    /** Null if no page refers to the dictionary. */
    @Nullable
    Page dictionaryPage() {
        if (pages.get(0).page().encoding() != Encoding.RLE_DICTIONARY) {
            return null;
        }
        ByteBuffer out = Scratch.get().plain((int) dictionaryBytes);
        for (int index = 0; index < dictionary.size(); index++) {
            if (type == Column.Type.TEXT) {
                out.putInt(utf8(index).length).put(utf8(index));
            } else {
                out.putLong(dictionary.entry(index));
            }
        }
        return compress(dictionary.size(), Encoding.PLAIN, out);
    }

    private static Page compress(int count, Encoding encoding, ByteBuffer plain) {
        return new Page(
                count, plain.position(), encoding, BytesInput.from(Scratch.get().compress(plain)));
    }
}
