package acct.analyzers.timing;

import static acct.formats.parquet.Column.NULL;

import acct.analyzers.Run;
import acct.analyzers.waits.Trial;
import acct.formats.dataset.Kind;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Directives that follow each other round and round, all on one queue or all synchronous. The first is its head. */
record Loop(List<DirectiveTimes> body) {
    private static final int LONGEST = 16;
    private static final int LEAST_PASSES = 3;

    /** The loops of a process, the costliest first. */
    static List<Loop> of(Profile profile) {
        List<Loop> loops = new ArrayList<>();
        for (DirectiveTimes head : profile.directives.values()) {
            List<DirectiveTimes> body = new ArrayList<>();
            DirectiveTimes each = head;
            while (each != null && body.size() < LONGEST && fits(each, head) && !body.contains(each)) {
                body.add(each);
                each = profile.directives.get(each.next);
            }
            if (body.size() > 1 && head.equals(each)) {
                loops.add(new Loop(body));
            }
        }
        loops.sort(Comparator.comparingLong(Loop::deviceNs).reversed());
        return loops;
    }

    private static boolean fits(DirectiveTimes directive, DirectiveTimes head) {
        boolean placed = directive.kind == Kind.WAIT
                ? directive.queue == NULL && !directive.equals(head)
                : directive.queue == head.queue && directive.waits.isEmpty();
        return placed && directive.steady && directive.count >= LEAST_PASSES && directive.firstSeq >= head.firstSeq;
    }

    DirectiveTimes head() {
        return body.get(0);
    }

    BitSet sites() {
        BitSet sites = new BitSet();
        body.forEach(directive -> sites.set(directive.site));
        return sites;
    }

    long kernelNs() {
        return body.stream().mapToLong(directive -> directive.kernelNs).sum();
    }

    long copyNs() {
        return body.stream()
                .mapToLong(directive -> directive.copies ? directive.copyNs : 0)
                .sum();
    }

    long deviceNs() {
        return kernelNs() + copyNs();
    }

    boolean hasWait() {
        return body.stream().anyMatch(directive -> directive.kind == Kind.WAIT);
    }

    /** Its passes take some queues in turn, and the waits inside it go. */
    Trial.Change rotating(long firstQueue, int queues) {
        BitSet sites = sites();
        int head = head().site;
        return run -> new Requeued(run, sites) {
            private long passes = -1;

            @Override
            long queueInside(int site, long recorded) {
                passes += site == head ? 1 : 0;
                return firstQueue + Math.max(passes, 0) % queues;
            }

            @Override
            public long @Nullable [] awaitedInstead(long recorded) {
                return inside ? new long[0] : null;
            }
        };
    }

    /** One of its kernels gets a queue of its own, which the waits inside it cover too. */
    Trial.Change moving(DirectiveTimes kernel, long ownQueue, long othersQueue) {
        BitSet sites = sites();
        return run -> new Requeued(run, sites) {
            @Override
            long queueInside(int site, long recorded) {
                return site == kernel.site ? ownQueue : othersQueue;
            }

            @Override
            public long @Nullable [] awaitedInstead(long recorded) {
                return inside && recorded == kernel.queue ? new long[] {recorded, ownQueue} : null;
            }
        };
    }

    /** The host waits for all queues before and after the loop, so that the change cannot reach past it. */
    private abstract static class Requeued implements Trial.Edit {
        boolean inside;
        private final Run run;
        private final BitSet sites;
        private boolean crossed;

        Requeued(Run run, BitSet sites) {
            this.run = run;
            this.sites = sites;
        }

        abstract long queueInside(int site, long recorded);

        @Override
        public long queue(int eventSite, long recorded) {
            int site = run.firstSiteAtPlaceOf(eventSite);
            crossed = inside != sites.get(site);
            inside = sites.get(site);
            return inside ? queueInside(site, recorded) : recorded;
        }

        @Override
        public boolean waitsFirst() {
            return crossed;
        }
    }
}
