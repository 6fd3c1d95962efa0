package acct.analyzers.data;

import acct.analyzers.Check;
import acct.analyzers.Severity;
import acct.analyzers.memory.Actor;
import acct.analyzers.memory.Flaw;
import acct.formats.dataset.AccessRow;
import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/**
 * All the times that one line used data in one wrong way.
 *
 * @param flaw null if the device lacks the bytes
 * @param clause whether it is a clause that needs them, and not a kernel's statement
 */
record Fault(
        int process,
        Severity severity,
        AccessRow.Side side,
        Actor user,
        @Nullable Flaw flaw,
        boolean clause,
        boolean writes,
        long bytes,
        @Nullable String doubt)
        implements Serializable {

    Check check() {
        return flaw == null ? Check.UNMAPPED_ACCESS : flaw.isUnset() ? Check.UNINITIALIZED_READ : Check.STALE_READ;
    }
}
