package acct.analyzers.waits;

import static acct.formats.parquet.Column.NULL;

import acct.analyzers.Finding;
import acct.analyzers.replay.Wait;
import java.io.Serializable;
import java.util.BitSet;
import java.util.List;

/** How often one wait ran, and whether it ever had anything to wait for. */
final class WaitTally implements Serializable {
    private static final long serialVersionUID = 1;

    final BitSet processes = new BitSet();
    final Finding.Example example;
    long count;
    boolean needed;

    /** A queue that it waits for and that had no work up to then; NULL if there is none. */
    long unusedQueue = NULL;

    private long lastSeq = -1;

    WaitTally(int process, long seq) {
        processes.set(process);
        example = new Finding.Example(process, List.of(seq));
    }

    void add(Wait wait, long times) {
        count += lastSeq == wait.seq ? 0 : times;
        lastSeq = wait.seq;
        needed |= wait.needed;
        if (wait.awaited != NULL) {
            unusedQueue = wait.isForUnusedQueue ? wait.awaited : NULL;
        }
    }
}
