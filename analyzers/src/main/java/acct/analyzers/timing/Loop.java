package acct.analyzers.timing;

import static acct.formats.parquet.Column.NULL;

import acct.formats.dataset.Kind;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.List;

/** Directives that follow each other round and round, all on one queue or all synchronous. The first is its head. */
record Loop(List<DirectiveTimes> body) {
    private static final int LONGEST = 16;
    private static final int LEAST_PASSES = 3;

    /** The loops of a process, the costliest first. */
    static List<Loop> of(ProcessTimes profile) {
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
}
