package acct.formats.dataset.footprints;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * The bytes of one page, a bit for each, in 64 words. Empty words are left out, as a matrix's column has one element
 * in a page: [which words follow, a bit for each][those words]. An array is never changed; null stands for none.
 */
final class Bits {
    static final int PAGE_BITS = 12;
    static final int PAGE = 1 << PAGE_BITS;
    static final int WORDS = PAGE / Long.SIZE;
    static final long[] ALL = range(0, PAGE);

    private Bits() {}

    static long[] range(int from, int to) {
        long[] words = new long[WORDS];
        set(words, from, to);
        return pack(words);
    }

    /** Sets bits in all 64 words, before they are packed. */
    static void set(long[] words, int from, int to) {
        int first = from / Long.SIZE;
        int last = (to - 1) / Long.SIZE;
        for (int word = first; word <= last; word++) {
            words[word] |= (word == first ? -1L << from : -1L) & (word == last ? -1L >>> -to : -1L);
        }
    }

    static long[] pack(long[] words) {
        int count = 0;
        for (long word : words) {
            count += word == 0 ? 0 : 1;
        }
        long[] bits = new long[1 + count];
        for (int word = 0, next = 1; word < WORDS; word++) {
            if (words[word] != 0) {
                bits[0] |= 1L << word;
                bits[next++] = words[word];
            }
        }
        return bits;
    }

    private static long word(long[] bits, int word) {
        return (bits[0] >>> word & 1) == 0 ? 0 : bits[1 + Long.bitCount(bits[0] & ((1L << word) - 1))];
    }

    /** One of its words that is not empty. */
    static long[] only(long[] bits, int word) {
        return bits.length == 2 ? bits : new long[] {1L << word, word(bits, word)};
    }

    /** Both, where all words of {@code low} come before those of {@code high}. */
    static long[] concat(long[] low, long[] high) {
        long[] both = Arrays.copyOf(low, low.length + high.length - 1);
        both[0] |= high[0];
        System.arraycopy(high, 1, both, low.length, high.length - 1);
        return both;
    }

    static int count(long[] bits) {
        int count = 0;
        for (int i = 1; i < bits.length; i++) {
            count += Long.bitCount(bits[i]);
        }
        return count;
    }

    /** Whole pages are common, and all share one array. */
    @SuppressWarnings("ReferenceEquality")
    static boolean covers(long[] outer, long[] inner) {
        return outer == ALL || outer == inner;
    }

    static long @Nullable [] and(long[] a, long[] b) {
        if (covers(a, b) || covers(b, a)) {
            return covers(a, b) ? b : a;
        }
        return (a[0] & b[0]) == 0 ? null : a.length <= b.length ? combine(a, b, 0) : combine(b, a, 0);
    }

    static long @Nullable [] minus(long[] a, long[] b) {
        return covers(b, a) ? null : (a[0] & b[0]) == 0 ? a : combine(a, b, -1L);
    }

    private static long @Nullable [] combine(long[] a, long[] b, long flip) {
        long[] result = null;
        int next = 1;
        int i = 1;
        for (long left = a[0]; left != 0; left &= left - 1, i++) {
            long word = a[i] & (word(b, Long.numberOfTrailingZeros(left)) ^ flip);
            if (result == null && word != a[i]) {
                result = a.clone();
            }
            if (result != null && word == 0) {
                result[0] ^= Long.lowestOneBit(left);
            } else if (result != null) {
                result[next] = word;
            }
            next += word == 0 ? 0 : 1;
        }
        return result == null ? a : next == 1 ? null : next == a.length ? result : Arrays.copyOf(result, next);
    }

    /** The first bit from {@code from} on that has the value; {@link #PAGE} if there is none. */
    static int next(long[] bits, int from, boolean value) {
        for (int word = from / Long.SIZE; word < WORDS; word++) {
            long found =
                    (value ? word(bits, word) : ~word(bits, word)) & (word == from / Long.SIZE ? -1L << from : -1L);
            if (found != 0) {
                return word * Long.SIZE + Long.numberOfTrailingZeros(found);
            }
        }
        return PAGE;
    }
}
