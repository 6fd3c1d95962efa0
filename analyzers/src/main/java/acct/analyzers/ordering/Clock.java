package acct.analyzers.ordering;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * An immutable vector clock: a tick for each timeline's index, as a radix tree. Clocks share what they agree on, so
 * a chain of n waits takes n log n memory, not n squared, and keeping a clock for later costs nothing.
 */
@SuppressWarnings("ReferenceEquality") // Shared subtrees are the point.
final class Clock {
    private static final int BITS = 3;
    private static final int WIDTH = 1 << BITS;
    private static final long[] NO_TICKS = {};
    private static final Clock[] NO_CHILDREN = {};

    interface Entries {
        /** False to stop. */
        boolean visit(int index, long tick);
    }

    /** How many bits of an index its children take; 0 for a leaf. */
    private final int shift;

    /** A leaf's ticks plus one, so that 0 is none. */
    private final long[] ticks;

    private final @Nullable Clock[] children;

    /** The ordering whose host is known to have passed all of it. */
    private @Nullable Object passedIn;

    /** The {@link #identity} of the last clock that was found to cover it. A reference would keep all later ones. */
    private @Nullable Object coveredBy;

    private @Nullable Object identity;

    private Clock(int shift, long[] ticks, @Nullable Clock[] children) {
        this.shift = shift;
        this.ticks = ticks;
        this.children = children;
    }

    long get(int index) {
        Clock node = index >> shift < WIDTH ? this : null;
        while (node != null && node.shift > 0) {
            node = node.children[(index >> node.shift) % WIDTH];
        }
        return node == null ? Timeline.NEVER : node.ticks[index % WIDTH] - 1;
    }

    /** The clock with one entry raised. */
    static Clock with(@Nullable Clock clock, int index, long tick) {
        int shift = clock == null ? 0 : clock.shift;
        while (index >> shift >= WIDTH) {
            shift += BITS;
        }
        return with(clock == null ? null : clock.raised(shift), shift, index, tick);
    }

    private static Clock with(@Nullable Clock node, int shift, int index, long tick) {
        int slot = (index >> shift) % WIDTH;
        if (shift == 0) {
            long[] ticks = node == null ? new long[WIDTH] : node.ticks.clone();
            ticks[slot] = Math.max(ticks[slot], tick + 1);
            return new Clock(0, ticks, NO_CHILDREN);
        }
        @Nullable Clock[] children = node == null ? new Clock[WIDTH] : node.children.clone();
        children[slot] = with(children[slot], shift - BITS, index, tick);
        return new Clock(shift, NO_TICKS, children);
    }

    private Clock raised(int to) {
        return shift >= to
                ? this
                : new Clock(shift + BITS, NO_TICKS, Arrays.copyOf(new Clock[] {this}, WIDTH)).raised(to);
    }

    /** The later tick of each entry. It is one of the two wherever that covers the other. */
    static @Nullable Clock join(@Nullable Clock old, @Nullable Clock news) {
        if (old == null || news == null || old == news) {
            return old == null ? news : old;
        } else if (old.shift != news.shift) {
            return join(old.raised(news.shift), news.raised(old.shift));
        } else if (old.coveredBy != null && old.coveredBy == news.identity) {
            return news;
        }
        long[] ticks = old.ticks.clone();
        @Nullable Clock[] children = old.children.clone();
        Arrays.setAll(ticks, i -> Math.max(old.ticks[i], news.ticks[i]));
        Arrays.setAll(children, i -> join(old.children[i], news.children[i]));
        if (news.has(ticks, children)) {
            // A chain that is walked again meets the same pairs of subtrees at every step.
            news.identity = news.identity != null ? news.identity : new Object();
            old.coveredBy = news.identity;
            return news;
        }
        return old.has(ticks, children) ? old : new Clock(old.shift, ticks, children);
    }

    private boolean has(long[] someTicks, @Nullable Clock[] someChildren) {
        return Arrays.equals(ticks, someTicks) && Arrays.equals(children, someChildren);
    }

    /**
     * Visits the entries that the host may not have passed, but for subtrees that it shares with {@code except}.
     *
     * @return false if the visitor stopped it
     */
    boolean visit(Ordering ordering, int firstIndex, @Nullable Clock except, Entries visitor) {
        if (passedIn == ordering || this == except) {
            return true;
        }
        Clock twin = except == null || except.shift > shift ? null : except.raised(shift);
        boolean passed = true;
        for (int i = 0; i < WIDTH; i++) {
            Clock child = shift == 0 ? null : children[i];
            if (child != null) {
                if (!child.visit(
                        ordering, firstIndex + (i << shift), twin == null ? null : twin.children[i], visitor)) {
                    return false;
                }
                passed &= child.passedIn == ordering;
            } else if (shift == 0 && !ordering.hasPassed(firstIndex + i, ticks[i] - 1)) {
                if (!visitor.visit(firstIndex + i, ticks[i] - 1)) {
                    return false;
                }
                passed &= ordering.hasPassed(firstIndex + i, ticks[i] - 1);
            }
        }
        passedIn = passed ? ordering : passedIn;
        return true;
    }
}
