package acct.formats.parquet;

import java.util.Arrays;

/** Numbers distinct longs in order of appearance, a page at a time. */
final class LongDictionary {
    private static final int SLOTS_PER_ENTRY = 4;

    private long[] entries = new long[16];
    /** An entry's index plus one, or zero if the slot is free. */
    private int[] slots = new int[entries.length * SLOTS_PER_ENTRY];

    private int size;

    int size() {
        return size;
    }

    long entry(int index) {
        return entries[index];
    }

    /**
     * Finds or adds each value, and passes NULL on. If that takes more than {@code limit} entries, it returns false and forgets this call's
     * entries; the earlier ones can then be read, but none added.
     */
    boolean index(long[] values, int count, long[] indexes, int limit) {
        int before = size;
        for (int at = indexKnown(values, 0, count, indexes); at < count; at = indexKnown(values, at, count, indexes)) {
            if (size >= limit) {
                size = before;
                return false;
            }
            add(values[at]);
        }
        return true;
    }

    /** Returns the position of the first new value, which keeps the rare work out of the hot loop. */
    private int indexKnown(long[] values, int from, int count, long[] indexes) {
        int[] table = slots;
        long[] known = entries;
        int mask = table.length - 1;
        for (int i = from; i < count; i++) {
            long value = values[i];
            int slot = hash(value) & mask;
            int index = table[slot] - 1;
            while (index >= 0 && known[index] != value) {
                slot = (slot + 1) & mask;
                index = table[slot] - 1;
            }
            if (index >= 0) {
                indexes[i] = index;
            } else if (value == Column.NULL) {
                indexes[i] = Column.NULL;
            } else {
                return i;
            }
        }
        return count;
    }

    private void add(long value) {
        if (size == entries.length) {
            entries = Arrays.copyOf(entries, 2 * size);
            slots = new int[entries.length * SLOTS_PER_ENTRY];
            for (int index = 0; index < size; index++) {
                place(index);
            }
        }
        entries[size] = value;
        place(size++);
    }

    private void place(int index) {
        int mask = slots.length - 1;
        int slot = hash(entries[index]) & mask;
        while (slots[slot] != 0) {
            slot = (slot + 1) & mask;
        }
        slots[slot] = index + 1;
    }

    /** Folds the high half in first, because doubles and aligned addresses differ little in their low bits. */
    private static int hash(long value) {
        return (int) (((value ^ (value >>> 32)) * 0x9E3779B97F4A7C15L) >>> 40);
    }
}
