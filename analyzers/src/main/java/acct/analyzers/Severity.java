package acct.analyzers;

/** How sure a finding is, from least to most. */
public enum Severity {
    /** Advice. */
    NOTE,
    /** Likely. */
    WARNING,
    /** Proven by the trace, whatever the timing was. */
    ERROR;

    public boolean isAtLeast(Severity other) {
        return compareTo(other) >= 0;
    }
}
