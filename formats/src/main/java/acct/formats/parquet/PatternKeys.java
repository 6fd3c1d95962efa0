package acct.formats.parquet;

import java.util.Arrays;

/** The numbers of one page's patterns, by keys of three longs. */
final class PatternKeys {
    /** A key, then its pattern's number plus one; zero marks a free slot. */
    private static final int SLOT = 4;

    private long[] slots = new long[16 * SLOT];
    private int size;

    /** The pattern's number, or -1. */
    int find(long a, long b, long c) {
        return (int) slots[slotOf(slots, a, b, c) + 3] - 1;
    }

    private static int slotOf(long[] slots, long a, long b, long c) {
        int mask = slots.length - SLOT;
        long hash = a * 0x9E3779B97F4A7C15L + b * 0xC2B2AE3D27D4EB4FL + c * 0x165667B19E3779F9L;
        int slot = (int) (hash >>> Long.numberOfLeadingZeros(mask)) & mask;
        while (((slots[slot] ^ a) | (slots[slot + 1] ^ b) | (slots[slot + 2] ^ c)) != 0 && slots[slot + 3] != 0) {
            slot = (slot + SLOT) & mask;
        }
        return slot;
    }

    void add(long a, long b, long c, int pattern) {
        if (++size * 3 * SLOT > slots.length) {
            long[] old = slots;
            slots = new long[2 * old.length];
            for (int slot = 0; slot < old.length; slot += SLOT) {
                if (old[slot + 3] != 0) {
                    put(old[slot], old[slot + 1], old[slot + 2], old[slot + 3]);
                }
            }
        }
        put(a, b, c, pattern + 1L);
    }

    private void put(long a, long b, long c, long value) {
        int slot = slotOf(slots, a, b, c);
        slots[slot] = a;
        slots[slot + 1] = b;
        slots[slot + 2] = c;
        slots[slot + 3] = value;
    }

    void clear() {
        Arrays.fill(slots, 0);
        size = 0;
    }
}
