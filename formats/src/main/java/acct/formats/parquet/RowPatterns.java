package acct.formats.parquet;

import org.jspecify.annotations.Nullable;

/** A table's recent patterns, by keys of three longs. */
final class RowPatterns {
    private static final int MOST_SLOTS = 1 << 17;

    private @Nullable RowPattern[] slots = new RowPattern[16];
    private int size;

    @Nullable
    RowPattern find(long a, long b, long c) {
        return slots[slotOf(slots, a, b, c)];
    }

    private static int slotOf(@Nullable RowPattern[] slots, long a, long b, long c) {
        int mask = slots.length - 1;
        long hash = a * 0x9E3779B97F4A7C15L + b * 0xC2B2AE3D27D4EB4FL + c * 0x165667B19E3779F9L;
        int slot = (int) (hash >>> Long.numberOfLeadingZeros(mask));
        for (RowPattern found = slots[slot]; found != null && (found.a != a || found.b != b || found.c != c); ) {
            slot = (slot + 1) & mask;
            found = slots[slot];
        }
        return slot;
    }

    void add(RowPattern pattern) {
        if (++size * 4 > slots.length) {
            @Nullable RowPattern[] old = slots;
            slots = new RowPattern[Math.min(MOST_SLOTS, 2 * old.length)];
            if (old.length == MOST_SLOTS) {
                size = 1;
            } else {
                for (RowPattern known : old) {
                    put(known);
                }
            }
        }
        put(pattern);
    }

    private void put(@Nullable RowPattern pattern) {
        if (pattern != null) {
            slots[slotOf(slots, pattern.a, pattern.b, pattern.c)] = pattern;
        }
    }
}
