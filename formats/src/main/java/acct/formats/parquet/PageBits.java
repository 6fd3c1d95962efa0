package acct.formats.parquet;

import java.nio.ByteBuffer;
import java.util.Arrays;

/**
 * A page as a string of bits, with the loops that unpack it. An analysis is over in about a second, so they must be quick
 * before the JVM has optimized them: each does all its work in one pass, on plain arrays, and unrolled.
 *
 * <p>The loops write up to {@link #SPARE} values more than they are asked for.
 */
final class PageBits {
    static final int SPARE = 8;

    private long[] words = new long[0];

    /** Takes the bytes before the buffer's limit. Its array has a spare word, and zeros follow them. */
    @SuppressWarnings("ByteBufferBackingArray")
    void load(ByteBuffer page) {
        int count = (page.limit() + Long.BYTES - 1) / Long.BYTES;
        if (words.length < count + SPARE) {
            words = new long[count + count / 8 + SPARE];
        }
        Arrays.fill(page.array(), page.limit(), count * Long.BYTES, (byte) 0);
        ByteBuffer.wrap(page.array()).order(page.order()).asLongBuffer().get(words, 0, count);
        Arrays.fill(words, count, count + SPARE, 0);
    }

    /** The 64 bits from one on. The shift has two steps, because Java takes a shift by 64 for a shift by 0.
     * Loops that do little else have it written out, as a call is slow until the last compiler has run.
     */
    private static long window(long[] words, int bit) {
        return (words[bit >>> 6] >>> bit) | (words[(bit >>> 6) + 1] << 1 << ~bit);
    }

    /** Puts whole words into {@code out} from {@code from} up to {@code to}. */
    void copy(int bit, long[] out, int from, int to) {
        for (int i = from; i < to; i++, bit += Long.SIZE) {
            out[i] = window(words, bit);
        }
    }

    /** The same for the entries whose indexes are packed there, in up to 32 bits. */
    void lookUp(int bit, int width, long[] entries, long[] out, int from, int to) {
        if (width <= 8) {
            lookUpEights(words, bit, width, entries, out, from, to);
        } else {
            lookUpPairs(words, bit, width, entries, out, from, to);
        }
    }

    private static void lookUpEights(long[] words, int bit, int width, long[] entries, long[] out, int from, int to) {
        int mask = (1 << width) - 1;
        for (int i = from; i < to; i += 8, bit += 8 * width) {
            long word = window(words, bit);
            out[i + 7] = entries[(int) (word >>> (7 * width)) & mask];
            out[i] = entries[(int) word & mask];
            out[i + 1] = entries[(int) (word >>>= width) & mask];
            out[i + 2] = entries[(int) (word >>>= width) & mask];
            out[i + 3] = entries[(int) (word >>>= width) & mask];
            out[i + 4] = entries[(int) (word >>>= width) & mask];
            out[i + 5] = entries[(int) (word >>>= width) & mask];
            out[i + 6] = entries[(int) (word >>> width) & mask];
        }
    }

    private static void lookUpPairs(long[] words, int bit, int width, long[] entries, long[] out, int from, int to) {
        int mask = -1 >>> (Integer.SIZE - width);
        for (int i = from; i < to; i += 2, bit += 2 * width) {
            long word = window(words, bit);
            out[i + 1] = entries[(int) (word >>> width) & mask];
            out[i] = entries[(int) word & mask];
        }
    }

    /** The same for the running sums of differences, each of which is packed less {@code least}. */
    void addUp(int bit, int width, long least, long last, long[] out, int from, int to) {
        if (width <= 8) {
            addUpEights(words, bit, width, least, last, out, from, to);
        } else {
            addUpSingles(words, bit, width, least, last, out, from, to);
        }
    }

    private static void addUpEights(
            long[] words, int bit, int width, long least, long sum, long[] out, int from, int to) {
        long mask = (1L << width) - 1;
        for (int i = from; i < to; i += 8, bit += 8 * width) {
            long word = window(words, bit);
            out[i] = sum += least + (word & mask);
            out[i + 1] = sum += least + ((word >>>= width) & mask);
            out[i + 2] = sum += least + ((word >>>= width) & mask);
            out[i + 3] = sum += least + ((word >>>= width) & mask);
            out[i + 4] = sum += least + ((word >>>= width) & mask);
            out[i + 5] = sum += least + ((word >>>= width) & mask);
            out[i + 6] = sum += least + ((word >>>= width) & mask);
            out[i + 7] = sum += least + ((word >>> width) & mask);
        }
    }

    private static void addUpSingles(
            long[] words, int bit, int width, long least, long sum, long[] out, int from, int to) {
        long mask = -1L >>> (Long.SIZE - width);
        for (int i = from; i < to; i++, bit += width) {
            long word = (words[bit >>> 6] >>> bit) | (words[(bit >>> 6) + 1] << 1 << ~bit);
            out[i] = sum += least + (word & mask);
        }
    }

    /** How many of some bits are set. */
    int count(int bit, int length) {
        int count = 0;
        for (int left = length; left > 0; left -= Long.SIZE, bit += Long.SIZE) {
            count += Long.bitCount(window(words, bit) << Math.max(0, Long.SIZE - left));
        }
        return count;
    }

    /** How far into some bits each surely equals the one {@code period} before it; their length if all do. */
    int repeated(int bit, int length, int period) {
        long[] all = words;
        for (int at = period; at < length; at += Long.SIZE) {
            int late = bit + at;
            int early = late - period;
            long differences = ((all[late >>> 6] >>> late) | (all[(late >>> 6) + 1] << 1 << ~late))
                    ^ ((all[early >>> 6] >>> early) | (all[(early >>> 6) + 1] << 1 << ~early));
            if (differences != 0 && at + Long.numberOfTrailingZeros(differences) < length) {
                return at;
            }
        }
        return length;
    }

    /** Gives each row whose bit is set the next of the values from 1 on, and the others value 0, with no branch to mispredict. */
    void spread(int bit, long[] values, long[] out, int rows) {
        for (int i = 0, next = 0; i < rows; i += 8) {
            int marks = (int) window(words, bit + i);
            out[i] = values[(next += marks & 1) & -(marks & 1)];
            out[i + 1] = values[(next += (marks >>= 1) & 1) & -(marks & 1)];
            out[i + 2] = values[(next += (marks >>= 1) & 1) & -(marks & 1)];
            out[i + 3] = values[(next += (marks >>= 1) & 1) & -(marks & 1)];
            out[i + 4] = values[(next += (marks >>= 1) & 1) & -(marks & 1)];
            out[i + 5] = values[(next += (marks >>= 1) & 1) & -(marks & 1)];
            out[i + 6] = values[(next += (marks >>= 1) & 1) & -(marks & 1)];
            out[i + 7] = values[(next + ((marks >>= 1) & 1)) & -(marks & 1)];
            next += marks & 1;
        }
    }
}
