package acct.formats.dataset.footprints;

import org.jspecify.annotations.Nullable;

/** The bytes of one page, a bit for each. An array is never changed once it is shared; null stands for none. */
final class Bits {
    static final int PAGE_BITS = 12;
    static final int PAGE = 1 << PAGE_BITS;
    static final int WORDS = PAGE / Long.SIZE;
    static final long[] ALL = range(0, PAGE);

    private Bits() {}

    static long[] range(int from, int to) {
        long[] bits = new long[WORDS];
        set(bits, from, to);
        return bits;
    }

    static void set(long[] bits, int from, int to) {
        int first = from / Long.SIZE;
        int last = (to - 1) / Long.SIZE;
        for (int word = first; word <= last; word++) {
            bits[word] |= (word == first ? -1L << from : -1L) & (word == last ? -1L >>> -to : -1L);
        }
    }

    /** Whole pages are common, and all share one array. */
    @SuppressWarnings("ReferenceEquality")
    static boolean covers(long[] outer, long[] inner) {
        return outer == ALL || outer == inner;
    }

    static long @Nullable [] and(long[] a, long[] b) {
        return covers(a, b) ? b : covers(b, a) ? a : combine(a, b, 0);
    }

    static long @Nullable [] minus(long[] a, long[] b) {
        return covers(b, a) ? null : combine(a, b, -1L);
    }

    private static long @Nullable [] combine(long[] a, long[] b, long flip) {
        long any = 0;
        long lost = 0;
        for (int i = 0; i < WORDS; i++) {
            any |= a[i] & (b[i] ^ flip);
            lost |= a[i] & ~(b[i] ^ flip);
        }
        if (any == 0 || lost == 0) {
            return any == 0 ? null : a;
        }
        long[] result = new long[WORDS];
        for (int i = 0; i < WORDS; i++) {
            result[i] = a[i] & (b[i] ^ flip);
        }
        return result;
    }

    /** The first bit from {@code from} on that has the value; {@link #PAGE} if there is none. */
    static int next(long[] bits, int from, boolean value) {
        for (int word = from / Long.SIZE; word < WORDS; word++) {
            long found = (value ? bits[word] : ~bits[word]) & (word == from / Long.SIZE ? -1L << from : -1L);
            if (found != 0) {
                return word * Long.SIZE + Long.numberOfTrailingZeros(found);
            }
        }
        return PAGE;
    }
}
