package acct.analyzers.diff;

import acct.analyzers.profile.DirectiveProfile;
import acct.analyzers.profile.Totals;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** One directive in two runs; a side on which it did not run is null. */
public record DirectiveChange(
        @Nullable DirectiveProfile before, @Nullable DirectiveProfile after) {
    private static final Totals NOTHING = new Totals();

    public enum State {
        SAME,
        EDITED,
        ADDED,
        REMOVED
    }

    /** As it is now, or as it last was. */
    public DirectiveProfile latest() {
        return after != null ? after : Objects.requireNonNull(before);
    }

    public Totals totalsBefore() {
        return before == null ? NOTHING : before.totals();
    }

    public Totals totalsAfter() {
        return after == null ? NOTHING : after.totals();
    }

    public State state() {
        if (before == null || after == null) {
            return before == null ? State.ADDED : State.REMOVED;
        }
        return Traits.squeeze(before.text()).equals(Traits.squeeze(after.text())) ? State.SAME : State.EDITED;
    }

    /** The greater of the changes in host time and in device time. */
    public long timeChangeNs() {
        return Math.max(
                Math.abs(totalsAfter().hostNs() - totalsBefore().hostNs()),
                Math.abs(totalsAfter().deviceNs() - totalsBefore().deviceNs()));
    }

    /** Whether anything but time differs, which it always does. */
    public boolean differs() {
        return state() != State.SAME
                || totalsBefore().events() != totalsAfter().events()
                || totalsBefore().uploadBytes() != totalsAfter().uploadBytes()
                || totalsBefore().downloadBytes() != totalsAfter().downloadBytes();
    }
}
