package acct.formats.raw;

import org.jspecify.annotations.Nullable;

/** An operation that has been read ahead. The objects are reused. */
final class Slot {
    @Nullable
    Shape shape;

    int depth;
    int deviceType;
    int deviceNumber;
    long startTicks;

    /** -1 if it never ended. */
    long endTicks;

    long result;
}
