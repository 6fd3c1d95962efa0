package acct.formats.dataset;

import org.jspecify.annotations.Nullable;

public record WaitRow(
        @Doc("the event's process") long process,
        @Doc("the event's `seq`") long seq,

        @Doc("the queue waited for; NULL for all queues of the device, or if it is not known") @Nullable
        Long awaited,

        @Doc("who waits: `host` or `queue`") Waiter waiter,

        @Doc("the queue that waits; NULL for the host, or if it is not known") @Nullable
        Long waitingQueue,

        @Doc(
                "`recorded`; `test` for a successful `acc_async_test`; `implicit` if the runtime added it or CUDA made it; `source` if"
                        + " taken from a directive; `possible` if it may have happened here; `unseen` if it may happen"
                        + " at any time from here on; `stream` if the queues' CUDA streams showed it")
        Evidence evidence,

        @Doc("the site of the wait; NULL if its source is out of sight") @Nullable
        Long site) {

    public enum Waiter {
        HOST,
        QUEUE
    }

    public enum Evidence {
        RECORDED,
        TEST,
        IMPLICIT,
        SOURCE,
        POSSIBLE,
        UNSEEN,
        STREAM
    }
}
