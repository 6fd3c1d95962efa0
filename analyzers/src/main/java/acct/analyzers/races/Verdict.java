package acct.analyzers.races;

import acct.analyzers.Severity;

/** Why an unordered pair of accesses is as severe as it is. */
public enum Verdict {
    /** Copies, unmaps, MPI and a build by `acct cc` have exact ranges and directions. */
    PROVEN(Severity.ERROR),
    /** It would be proven, but a device might have copied or unmapped otherwise. */
    ASSUMED_DATA(Severity.WARNING),
    /** It would be proven, but a wait may be missing from the recording. */
    INCOMPLETE(Severity.WARNING),
    /** A data clause does not say which bytes a kernel reads or writes. */
    KERNEL(Severity.WARNING),
    /** GCC copies back a scalar that other compilers make firstprivate, and the host reads it early. */
    SCALAR_RESULT(Severity.WARNING),
    /** A wait that leaves no event may order the two. */
    CANNOT_TELL(Severity.NOTE),
    /** It fits the idiom of blocks that each keep to one queue. */
    BLOCKS(Severity.NOTE),
    LIKELY_READ(Severity.NOTE),
    IMPLICIT_SCALAR(Severity.NOTE);

    public final Severity severity;

    Verdict(Severity severity) {
        this.severity = severity;
    }

    boolean outranks(Verdict other) {
        return compareTo(other) < 0;
    }
}
