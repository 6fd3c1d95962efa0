package acct.analyzers.races;

import java.io.Serializable;
import java.util.BitSet;
import java.util.Set;
import java.util.TreeSet;

/** Where the search for races could not see all that it needs. The bits are sites. */
public final class RaceGaps implements Serializable {
    private static final long serialVersionUID = 1;

    /** Asynchronous kernels whose data is out of sight. */
    public final BitSet blindKernels = new BitSet();

    /** Asynchronous kernels that are known only by their clauses. */
    public final BitSet kernelsByClauses = new BitSet();

    /** Asynchronous work on host memory, which the host's own code can race with. */
    public final BitSet pendingOnHost = new BitSet();

    /** In an exact build, code out of sight that ran beside pending work. */
    public final Set<String> unseenCode = new TreeSet<>();

    /** Whether the host's own accesses went unrecorded at some point. */
    public boolean hostUnfollowed;
}
