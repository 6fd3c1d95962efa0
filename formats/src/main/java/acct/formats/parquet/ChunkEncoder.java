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
@SuppressWarnings("ByteBufferBackingArray") // A Scratch buffer wraps a whole array.
final class ChunkEncoder {
    private static final int MAX_NUMBER_ENTRIES = 1 << 15;
    private static final int LONG_LOOP = 4096;

    /** A prime, so that the sample does not keep step with a loop. */
    private static final int SAMPLE_STRIDE = 61;

    private static final int FEW_STEPS = 16;

    /** For a dictionary page, {@code count} is the number of entries. */
    record Encoded(int count, int plainSize, Encoding encoding, BytesInput compressed) {}

    /** Every value of the page lies within {@code bounds}, which are exact for the chunk as a whole. */
    record DataPage(Encoded page, int nulls, Bounds bounds) {}

    private final Column.Type type;
    private final Texts texts;
    private final LongDictionary dictionary = new LongDictionary();
    private final List<byte[]> utf8Entries = new ArrayList<>();
    private final List<DataPage> pages = new ArrayList<>();
    private Bounds entryBounds = Bounds.NONE;
    private boolean useDictionary;
    private int rowsSeen;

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

    /** Adds one column of a page, and leaves its cells in disorder. */
    void add(Page page, int column) {
        boolean patterned = page.source(column) == Page.Source.PATTERNS;
        Scratch scratch = Scratch.get();
        int rows = page.rows;
        rowsSeen += rows;
        long[] values = page.cells[column];
        int stored = patterned ? page.patterns : rows;
        Bounds bounds = Bounds.ofIntegers(values, stored);
        boolean constant = bounds.min() == bounds.max();
        long[] indexes = scratch.indexes(stored);
        useDictionary =
                useDictionary && (patterned || !rises(values, stored)) && index(values, constant ? 1 : stored, indexes);
        values = useDictionary ? indexes : values;
        if (patterned && !(constant && useDictionary)) {
            values = pick(values, page.picks, rows, scratch.picked(rows));
        }

        ByteBuffer out = scratch.plain(Limits.pageBytes(rows));
        int present = putLevels(values, rows, bounds, out);
        Encoding encoding = Encoding.RLE_DICTIONARY;
        if (useDictionary) {
            putIndexes(values, present, constant, out);
            bounds = present == 0 ? Bounds.NONE : entryBounds;
        } else {
            if (type == Column.Type.REAL) {
                bounds = Bounds.ofReals(values, present);
            } else if (present < rows) {
                bounds = Bounds.ofIntegers(values, present);
            }
            encoding = putValues(values, present, bounds, out);
        }
        keep(compress(rows, encoding, out), rows - present, bounds);
    }

    /** Adds a page of the numbers from {@code first} on, in a column that has no others. */
    void addCount(long first, int rows) {
        ByteBuffer out = Scratch.get().plain(Limits.pageBytes(rows));
        Bounds bounds = new Bounds(first, first + rows - 1);
        putLevels(new long[0], rows, bounds, out);
        DeltaEncoding.putCount(first, rows, out);
        keep(compress(rows, Encoding.DELTA_BINARY_PACKED, out), 0, bounds);
    }

    private void keep(Encoded encoded, int nulls, Bounds bounds) {
        pages.add(new DataPage(encoded, nulls, bounds));
        pageBytes += encoded.compressed().size();
    }

    private static long[] pick(long[] values, char[] picks, int rows, long[] into) {
        for (int i = 0; i < rows; i++) {
            into[i] = values[picks[i]];
        }
        return into;
    }

    /** Writes which rows have a value, moves those values to the front, and counts them. */
    private static int putLevels(long[] values, int rows, Bounds withNulls, ByteBuffer out) {
        int present = withNulls.max() == Column.NULL ? 0 : rows;
        out.position(Integer.BYTES);
        if (present == 0 || withNulls.min() != Column.NULL) {
            HybridEncoding.putRepeated(present == 0 ? 0 : 1, rows, 1, out);
        } else {
            HybridEncoding.beginPacked(rows, out);
            present = dropNulls(values, rows, out.array(), out.position());
            out.position(out.position() + BitPacking.roundUp(rows, 8) / 8);
        }
        out.putInt(0, out.position() - Integer.BYTES);
        return present;
    }

    private static int dropNulls(long[] values, int rows, byte[] levels, int at) {
        int present = 0;
        int bits = 0;
        for (int i = 0; i < rows; i++) {
            long value = values[i];
            // 0 for NULL and 1 otherwise, with no branch to mispredict.
            int level = (int) (((value ^ Column.NULL) | -(value ^ Column.NULL)) >>> 63);
            bits = bits >>> 1 | level << 7;
            levels[at + (i >>> 3)] = (byte) bits;
            values[present] = value;
            present += level;
        }
        levels[at + (rows - 1) / 8] = (byte) (bits >>> (-rows & 7));
        return present;
    }

    /** Returns false if the values are better stored without the dictionary. */
    private boolean index(long[] values, int count, long[] indexes) {
        int known = dictionary.size();
        boolean fit =
                dictionary.index(values, count, indexes, type == Column.Type.TEXT ? Integer.MAX_VALUE : numberLimit());
        noteEntries(known);
        return fit;
    }

    private void putIndexes(long[] indexes, int count, boolean constant, ByteBuffer out) {
        int width = indexWidth(dictionary.size());
        out.put((byte) width);
        if (!constant) {
            HybridEncoding.putPacked(indexes, count, width, out);
        } else if (count > 0) {
            HybridEncoding.putRepeated(indexes[0], count, width, out);
        }
    }

    /** A dictionary of numbers pays if each is used a few times. A short page of a big table cannot show that yet. */
    private int numberLimit() {
        int allowance = rowsSeen < PagePipeline.MIN_PAGE_ROWS ? 1 : LONG_LOOP;
        return Math.min(MAX_NUMBER_ENTRIES, Math.max(allowance, rowsSeen / 4));
    }

    /** Whether the numbers count up like a clock, by a sample; a few steps between constant stretches do not qualify. */
    private boolean rises(long[] values, int count) {
        long last = Column.NULL;
        int steps = 0;
        for (int i = 0; i < count && type == Column.Type.INTEGER; i += SAMPLE_STRIDE) {
            if (values[i] != Column.NULL) {
                if (values[i] < last) {
                    return false;
                }
                steps += values[i] > last ? 1 : 0;
                last = values[i];
            }
        }
        return steps > FEW_STEPS;
    }

    /** Widths that divide or fill whole bytes let zstd see a loop's repeats. */
    private static int indexWidth(int entries) {
        int width = BitPacking.width(Math.max(1, entries - 1));
        return width <= 2 ? width : BitPacking.roundUp(width, width <= 4 ? 4 : 8);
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

    private Encoding putValues(long[] values, int count, Bounds bounds, ByteBuffer out) {
        if (type == Column.Type.INTEGER) {
            DeltaEncoding.put(values, count, out);
            return Encoding.DELTA_BINARY_PACKED;
        }
        if (type == Column.Type.BOOLEAN) {
            requireBits(bounds);
            BitPacking.pack(values, 0, count, 1, 8, out);
        } else {
            BitPacking.pack(values, 0, count, Long.SIZE, 1, out);
        }
        return Encoding.PLAIN;
    }

    private static void requireBits(Bounds bounds) {
        if (!bounds.isEmpty() && (bounds.min() < 0 || bounds.max() > 1)) {
            throw new IllegalArgumentException(
                    "a BOOLEAN must be 0 or 1, not " + (bounds.min() < 0 ? bounds.min() : bounds.max()));
        }
    }

    long dictionaryBytes() {
        return dictionaryBytes;
    }

    /** Null if no page refers to the dictionary. */
    @Nullable
    Encoded dictionaryPage() {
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

    private static Encoded compress(int count, Encoding encoding, ByteBuffer plain) {
        return new Encoded(
                count, plain.position(), encoding, BytesInput.from(Scratch.get().compress(plain)));
    }
}
