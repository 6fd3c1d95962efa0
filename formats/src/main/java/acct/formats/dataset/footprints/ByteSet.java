package acct.formats.dataset.footprints;

import com.carrotsearch.hppc.LongArrayList;
import com.carrotsearch.hppc.LongObjectHashMap;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** An exact, immutable set of addresses. It takes at most a bit for each byte of the pages that it touches. */
public final class ByteSet {
    public static final long NONE = Long.MAX_VALUE;

    /** In order; no page is empty. */
    final long[] pages;

    final long[][] bits;

    private ByteSet(long[] pages, long[][] bits) {
        this.pages = pages;
        this.bits = bits;
    }

    public static ByteSet of(long start, long end) {
        long first = start >> Bits.PAGE_BITS;
        int count = start < end ? Math.toIntExact(((end - 1) >> Bits.PAGE_BITS) - first + 1) : 0;
        long[] pages = new long[count];
        long[][] bits = new long[count][];
        for (int i = 0; i < count; i++) {
            pages[i] = first + i;
            bits[i] = part(pages[i], start, end);
        }
        return new ByteSet(pages, bits);
    }

    private static long[] part(long page, long start, long end) {
        int from = (int) Math.max(0, start - (page << Bits.PAGE_BITS));
        int to = (int) Math.min(Bits.PAGE, end - (page << Bits.PAGE_BITS));
        return to - from == Bits.PAGE ? Bits.ALL : Bits.range(from, to);
    }

    /** Collects ranges in any order. */
    public static final class Builder {
        private final LongObjectHashMap<long[]> byPage = new LongObjectHashMap<>();
        private long lastPage = NONE;
        private long[] last = Bits.ALL;

        public Builder add(long start, long end) {
            for (long at = start; at < end; at = (at | (Bits.PAGE - 1)) + 1) {
                long page = at >> Bits.PAGE_BITS;
                int from = (int) (at & (Bits.PAGE - 1));
                int to = (int) Math.min(Bits.PAGE, end - (at - from));
                if (to - from == Bits.PAGE) {
                    use(page, Bits.ALL);
                } else if (page != lastPage) {
                    long[] known = byPage.get(page);
                    use(page, known != null ? known : new long[Bits.WORDS]);
                }
                if (!Bits.covers(last, Bits.ALL)) {
                    Bits.set(last, from, to);
                }
            }
            return this;
        }

        private void use(long page, long[] bits) {
            byPage.put(page, bits);
            lastPage = page;
            last = bits;
        }

        public ByteSet build() {
            long[] pages = byPage.keys().toArray();
            Arrays.sort(pages);
            long[][] bits = new long[pages.length][];
            for (int i = 0; i < pages.length; i++) {
                long[] words = byPage.get(pages[i]);
                long[] packed = Bits.covers(words, Bits.ALL) ? words : Bits.pack(words);
                // A stride repeats from page to page.
                long[] like = i > 0 && Arrays.equals(packed, bits[i - 1]) ? bits[i - 1] : packed;
                bits[i] = Arrays.equals(packed, Bits.ALL) ? Bits.ALL : like;
            }
            return new ByteSet(pages, bits);
        }
    }

    /** Collects pages, and the words of a page, in order. */
    static final class Pages {
        private final LongArrayList pages = new LongArrayList();
        private final List<long[]> bits = new ArrayList<>();

        void add(long page, long @Nullable [] some) {
            if (some != null && !pages.isEmpty() && pages.get(pages.size() - 1) == page) {
                bits.set(bits.size() - 1, Bits.concat(bits.get(bits.size() - 1), some));
            } else if (some != null) {
                pages.add(page);
                bits.add(some);
            }
        }

        ByteSet build() {
            return new ByteSet(pages.toArray(), bits.toArray(new long[0][]));
        }
    }

    public boolean isEmpty() {
        return pages.length == 0;
    }

    public long size() {
        long size = 0;
        for (long[] page : bits) {
            size += Bits.count(page);
        }
        return size;
    }

    private int indexFrom(long page) {
        int index = Arrays.binarySearch(pages, page);
        return index >= 0 ? index : -index - 1;
    }

    /** The first address from {@code from} on, or {@link #NONE}. */
    public long next(long from) {
        for (int i = indexFrom(from >> Bits.PAGE_BITS); i < pages.length; i++) {
            long start = pages[i] << Bits.PAGE_BITS;
            int bit = Bits.next(bits[i], (int) Math.max(0, from - start), true);
            if (bit < Bits.PAGE) {
                return start + bit;
            }
        }
        return NONE;
    }

    /** Whether it has so many bytes in a row. */
    public boolean hasRun(long length) {
        long start = NONE;
        long end = NONE;
        for (int i = 0; i < pages.length; i++) {
            long page = pages[i] << Bits.PAGE_BITS;
            for (int from = Bits.next(bits[i], 0, true); from < Bits.PAGE; ) {
                int to = Bits.next(bits[i], from, false);
                start = end == page + from ? start : page + from;
                end = page + to;
                if (end - start >= length) {
                    return true;
                }
                from = Bits.next(bits[i], to, true);
            }
        }
        return false;
    }

    public ByteSet within(long start, long end) {
        if (isEmpty() || (next(0) >= start && next(end) == NONE)) {
            return this;
        }
        Pages result = new Pages();
        for (int i = indexFrom(start >> Bits.PAGE_BITS); i < pages.length && pages[i] << Bits.PAGE_BITS < end; i++) {
            result.add(pages[i], start < end ? Bits.and(bits[i], part(pages[i], start, end)) : null);
        }
        return result.build();
    }

    public ByteSet and(ByteSet other) {
        if (other.pages.length < pages.length) {
            return other.and(this);
        }
        Pages result = new Pages();
        for (int i = 0; i < pages.length; i++) {
            int index = Arrays.binarySearch(other.pages, pages[i]);
            result.add(pages[i], index < 0 ? null : Bits.and(bits[i], other.bits[index]));
        }
        return result.build();
    }
}
