package acct.analyzers.diff;

import acct.analyzers.Finding;

/**
 * What became of a finding.
 *
 * @param finding as the later run has it, or else as the earlier one had it
 * @param reason why its absence proves nothing, or its earlier severity; empty if there is nothing to add
 */
public record FindingChange(State state, Finding finding, String reason) {
    public enum State {
        NEW,
        /** It has become more severe. */
        WORSE,
        FIXED,
        /** It is gone, but the later run could not have shown it. */
        UNCHECKED,
        SAME;

        public boolean isRegression() {
            return this == NEW || this == WORSE;
        }

        public boolean isGone() {
            return this == FIXED || this == UNCHECKED;
        }
    }
}
