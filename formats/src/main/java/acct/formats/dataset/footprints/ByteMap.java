package acct.formats.dataset.footprints;

import com.carrotsearch.hppc.LongObjectHashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Gives bytes an owner each. An operation takes time in proportion to the pages of its argument. */
public final class ByteMap<T> {
    private final LongObjectHashMap<Share<T>> byPage = new LongObjectHashMap<>();

    /** One owner's bytes in a page, and then the others'. */
    private static final class Share<T> {
        final T owner;
        long[] bits;

        @Nullable
        Share<T> next;

        Share(T owner, long[] bits, @Nullable Share<T> next) {
            this.owner = owner;
            this.bits = bits;
            this.next = next;
        }
    }

    public void put(ByteSet bytes, T owner) {
        for (int i = 0; i < bytes.pages.length; i++) {
            long page = bytes.pages[i];
            byPage.put(page, new Share<>(owner, bytes.bits[i], without(byPage.get(page), bytes.bits[i])));
        }
    }

    public void remove(ByteSet bytes) {
        for (int i = 0; i < bytes.pages.length && !byPage.isEmpty(); i++) {
            Share<T> shares = byPage.get(bytes.pages[i]);
            Share<T> rest = without(shares, bytes.bits[i]);
            if (rest != null) {
                byPage.put(bytes.pages[i], rest);
            } else if (shares != null) {
                byPage.remove(bytes.pages[i]);
            }
        }
    }

    private static <T> @Nullable Share<T> without(@Nullable Share<T> shares, long[] bits) {
        Share<T> first = null;
        Share<T> last = null;
        for (Share<T> share = shares; share != null; share = share.next) {
            long[] rest = Bits.minus(share.bits, bits);
            if (rest == null) {
                continue;
            } else if (last == null) {
                first = share;
            } else {
                last.next = share;
            }
            share.bits = rest;
            last = share;
        }
        if (last != null) {
            last.next = null;
        }
        return first;
    }

    /** Which of the bytes each owner has, in the order of their first pages. An owner is put only once. */
    public Map<T, ByteSet> owners(ByteSet bytes) {
        Map<T, ByteSet.Pages> found = new LinkedHashMap<>();
        for (int i = 0; i < bytes.pages.length && !byPage.isEmpty(); i++) {
            for (Share<T> share = byPage.get(bytes.pages[i]); share != null; share = share.next) {
                long[] common = Bits.and(share.bits, bytes.bits[i]);
                if (common != null) {
                    found.computeIfAbsent(share.owner, any -> new ByteSet.Pages())
                            .add(bytes.pages[i], common);
                }
            }
        }
        Map<T, ByteSet> owners = new LinkedHashMap<>();
        found.forEach((owner, pages) -> owners.put(owner, pages.build()));
        return owners;
    }
}
