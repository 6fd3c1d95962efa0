package acct.analyzers.data.traffic;

import acct.analyzers.Check;

/** The ways in which data is moved or kept in vain, as far as the order of events shows them. */
enum Cause {
    MAPPED_BACK(Check.ROUND_TRIP, true),
    UPDATE_BACK(Check.ROUND_TRIP, true),
    UNCHANGED_DOWNLOAD(Check.ROUND_TRIP, false),
    SECOND_DOWNLOAD(Check.DUPLICATE_TRANSFER, false),
    SECOND_MAPPING(Check.DUPLICATE_TRANSFER, true),
    SECOND_UPDATE(Check.DUPLICATE_TRANSFER, true),
    OVERWRITTEN_UPLOAD(Check.UNUSED_TRANSFER, false),
    DROPPED_UPLOAD(Check.UNUSED_TRANSFER, false),
    ALLOCATED_AGAIN(Check.REPEATED_ALLOCATION, true),
    LEFT_MAPPED(Check.LEAKED_MAPPING, false);

    final Check check;

    /** Whether the phases of a sound program can look like this once or twice. */
    final boolean needsRepeats;

    Cause(Check check, boolean needsRepeats) {
        this.check = check;
        this.needsRepeats = needsRepeats;
    }
}
