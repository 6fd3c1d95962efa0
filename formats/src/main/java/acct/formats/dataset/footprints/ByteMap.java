package acct.formats.dataset.footprints;

import com.carrotsearch.hppc.LongObjectHashMap;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Gives bytes their owners. An operation takes time in proportion to the pages, or at most the words, of its argument. */
public final class ByteMap<T> {
    /** A page with more owners than this, of this many words or fewer on average, gets a list for each word. */
    private static final int MOST_IN_A_LIST = 16;

    /** For each page one list, or one for each of its words. */
    private final LongObjectHashMap<@Nullable Share<T>[]> byPage = new LongObjectHashMap<>();

    /** One owner's bytes, and then the others'. */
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

    private interface Visitor<T> {
        /** False to stop. */
        boolean visit(T owner, long page, long[] bits);
    }

    public boolean isEmpty() {
        return byPage.isEmpty();
    }

    /** Makes the owner the only one of these bytes. */
    public void put(ByteSet bytes, T owner) {
        change(bytes, true, owner);
    }

    /** Makes it one more. */
    public void add(ByteSet bytes, T owner) {
        change(bytes, false, owner);
    }

    public void remove(ByteSet bytes) {
        if (!byPage.isEmpty()) {
            change(bytes, true, null);
        }
    }

    private void change(ByteSet bytes, boolean takes, @Nullable T owner) {
        for (int i = 0; i < bytes.pages.length; i++) {
            long[] bits = bytes.bits[i];
            @Nullable Share<T>[] lists = byPage.get(bytes.pages[i]);
            if (lists == null || (takes && lists.length > 1 && Bits.covers(bits, Bits.ALL))) {
                lists = newLists(1);
            }
            for (long left = words(lists, bits); left != 0; left &= left - 1) {
                int word = Long.numberOfTrailingZeros(left);
                long[] part = lists.length == 1 ? bits : Bits.only(bits, word);
                Share<T> rest = takes ? without(lists[word], part) : lists[word];
                lists[word] = owner == null ? rest : new Share<>(owner, part, rest);
            }
            if (lists.length == 1 && lists[0] == null) {
                byPage.remove(bytes.pages[i]);
            } else {
                byPage.put(bytes.pages[i], lists.length == 1 && isCrowded(lists[0]) ? split(lists[0]) : lists);
            }
        }
    }

    /** The lists that the bits concern, a bit for each. */
    private static long words(@Nullable Object[] lists, long[] bits) {
        return lists.length == 1 ? 1 : bits[0];
    }

    @SuppressWarnings("unchecked")
    private static <T> @Nullable Share<T>[] newLists(int count) {
        return (Share<T>[]) new Share<?>[count];
    }

    private static boolean isCrowded(@Nullable Share<?> list) {
        int shares = 0;
        int words = 0;
        for (Share<?> share = list; share != null && shares <= MOST_IN_A_LIST; share = share.next) {
            shares++;
            words += share.bits.length - 1;
        }
        return shares > MOST_IN_A_LIST && words <= MOST_IN_A_LIST * shares;
    }

    private static <T> @Nullable Share<T>[] split(@Nullable Share<T> list) {
        @Nullable Share<T>[] lists = newLists(Bits.WORDS);
        for (Share<T> share = list; share != null; share = share.next) {
            for (long left = share.bits[0]; left != 0; left &= left - 1) {
                int word = Long.numberOfTrailingZeros(left);
                lists[word] = new Share<>(share.owner, Bits.only(share.bits, word), lists[word]);
            }
        }
        return lists;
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
        visit(bytes, (owner, page, bits) -> {
            found.computeIfAbsent(owner, any -> new ByteSet.Pages()).add(page, bits);
            return true;
        });
        Map<T, ByteSet> owners = new LinkedHashMap<>();
        found.forEach((owner, pages) -> owners.put(owner, pages.build()));
        return owners;
    }

    /** The same for all bytes. */
    public Map<T, ByteSet> owners() {
        long[] pages = byPage.keys().toArray();
        Arrays.sort(pages);
        ByteSet.Pages all = new ByteSet.Pages();
        Arrays.stream(pages).forEach(page -> all.add(page, Bits.ALL));
        return owners(all.build());
    }

    /** Gives each owner of any of the bytes, perhaps several times, until the action returns false. */
    public boolean forEachOwner(ByteSet bytes, Predicate<T> action) {
        return visit(bytes, (owner, page, bits) -> action.test(owner));
    }

    private boolean visit(ByteSet bytes, Visitor<T> visitor) {
        for (int i = 0; i < bytes.pages.length && !byPage.isEmpty(); i++) {
            @Nullable Share<T>[] lists = byPage.get(bytes.pages[i]);
            for (long left = lists == null ? 0 : words(lists, bytes.bits[i]);
                    lists != null && left != 0;
                    left &= left - 1) {
                for (Share<T> share = lists[Long.numberOfTrailingZeros(left)]; share != null; share = share.next) {
                    long[] common = Bits.and(share.bits, bytes.bits[i]);
                    if (common != null && !visitor.visit(share.owner, bytes.pages[i], common)) {
                        return false;
                    }
                }
            }
        }
        return true;
    }
}
