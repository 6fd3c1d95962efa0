package acct.analyzers.timing;

import acct.analyzers.Run;
import acct.analyzers.races.Trial;
import acct.analyzers.replay.Edit;
import acct.analyzers.replay.Event;
import java.util.BitSet;
import org.jspecify.annotations.Nullable;

/** A loop on other queues. The host waits for all queues before and after it, so that the change cannot reach past it. */
abstract class Requeued implements Edit {
    boolean inside;
    private final Run run;
    private final BitSet sites;
    private boolean crossed;

    private Requeued(Run run, BitSet sites) {
        this.run = run;
        this.sites = sites;
    }

    /** The loop's passes take some queues in turn, and the waits inside it go. */
    static Trial.Change rotating(Loop loop, long firstQueue, int queues) {
        BitSet sites = loop.sites();
        int head = loop.head().site;
        return run -> new Requeued(run, sites) {
            private long passes = -1;

            @Override
            long queueInside(int site) {
                passes += site == head ? 1 : 0;
                return firstQueue + Math.max(passes, 0) % queues;
            }

            @Override
            public long @Nullable [] awaitedInstead(long recorded) {
                return inside ? new long[0] : null;
            }
        };
    }

    /** One of the loop's kernels gets a queue of its own, which the waits inside it cover too. */
    static Trial.Change moving(Loop loop, DirectiveTimes kernel, long ownQueue, long othersQueue) {
        BitSet sites = loop.sites();
        return run -> new Requeued(run, sites) {
            @Override
            long queueInside(int site) {
                return site == kernel.site ? ownQueue : othersQueue;
            }

            @Override
            public long @Nullable [] awaitedInstead(long recorded) {
                return inside && recorded == kernel.queue ? new long[] {recorded, ownQueue} : null;
            }
        };
    }

    abstract long queueInside(int site);

    @Override
    public long queue(Event event) {
        int site = run.firstSiteAtPlaceOf(event.site);
        crossed = inside != sites.get(site);
        inside = sites.get(site);
        return inside ? queueInside(site) : event.queueNumber;
    }

    @Override
    public boolean waitsFirst() {
        return crossed;
    }
}
