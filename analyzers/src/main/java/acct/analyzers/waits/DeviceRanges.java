package acct.analyzers.waits;

import acct.formats.dataset.Basis;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** What an event's rows in the mappings table say. The list and its ranges are reused. */
final class DeviceRanges {
    private Range[] ranges = {};
    private int size;

    static final class Range {
        long mapping;
        long start;
        long end;
        boolean inHostMemory;
        Act act = Act.KERNEL;
        Basis basis = Basis.CERTAIN;

        @Nullable
        String variable;

        /** Null until it has been looked up. */
        @Nullable
        Space space;

        Access into(Access access) {
            access.act = act;
            access.basis = basis;
            access.variable = variable;
            access.start = start;
            access.end = end;
            return access;
        }
    }

    /** One more range, whose fields the caller sets. */
    Range add() {
        if (size == ranges.length) {
            ranges = Arrays.copyOf(ranges, 2 * size + 1);
            for (int i = size; i < ranges.length; i++) {
                ranges[i] = new Range();
            }
        }
        return ranges[size++];
    }

    Range get(int index) {
        return ranges[index];
    }

    int size() {
        return size;
    }

    void clear() {
        size = 0;
    }
}
