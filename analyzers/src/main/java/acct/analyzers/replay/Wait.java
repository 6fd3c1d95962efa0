package acct.analyzers.replay;

import static acct.formats.parquet.Column.NULL;

import acct.formats.InputException;
import acct.formats.dataset.Tables;
import acct.formats.dataset.WaitRow;
import acct.formats.dataset.WaitRow.Evidence;

/** A row of the waits table, and what came of it. */
public final class Wait {
    static final Layout LAYOUT = new Layout(Tables.WAITS, true);
    private static final int AWAITED = LAYOUT.column("awaited");
    private static final int WAITER = LAYOUT.column("waiter");
    private static final int WAITING_QUEUE = LAYOUT.column("waiting_queue");
    private static final int EVIDENCE = LAYOUT.column("evidence");
    private static final int SITE = LAYOUT.column("site");

    public long seq;

    /** NULL for all queues of the device. */
    public long awaited;

    public boolean byHost;

    /** NULL for the host, or if it is not known. */
    public long waitingQueue;

    public Evidence evidence = Evidence.RECORDED;

    /** -1 if its source is out of sight. */
    public int site;

    /** Whether it ordered anything, or could have on a device. */
    public boolean needed;

    /** Whether nothing had been put on the queue that it names. */
    public boolean isForUnusedQueue;

    void read(Cursor row) throws InputException {
        seq = row.get(0);
        awaited = row.get(AWAITED);
        byHost = row.constant(WAITER, WaitRow.Waiter.class) == WaitRow.Waiter.HOST;
        waitingQueue = row.get(WAITING_QUEUE);
        evidence = row.constant(EVIDENCE, Evidence.class);
        site = row.site(SITE);
    }

    /** Whether it can happen at any time from here on. An unknown waiter could be a queue that is not in use yet. */
    public boolean isUnseen() {
        return evidence == Evidence.UNSEEN || (!byHost && waitingQueue == NULL);
    }

    public boolean isCertain() {
        return !isUnseen() && evidence != Evidence.POSSIBLE;
    }
}
