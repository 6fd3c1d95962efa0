package acct.analyzers.timing;

import static acct.formats.parquet.Column.NULL;

import acct.analyzers.Place;
import acct.analyzers.Run;
import acct.analyzers.Words;
import acct.formats.dataset.Kind;
import java.io.Serializable;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;

/** What one directive did and cost in one process. */
final class DirectiveTimes implements Serializable {
    private static final long serialVersionUID = 1;

    final int site;
    final long firstSeq;
    final Kind kind;
    long count;

    /** Its queue; NULL if it is synchronous. */
    final long queue;

    final List<TimedEvent.Await> waits;

    /** Whether its queue and its waits were the same every time. */
    boolean steady = true;

    boolean copies;
    boolean pageable;
    long kernels;
    long kernelNs;
    long copyNs;
    long blockedNs;
    long pageableNs;
    long pageableBytes;

    /** By the ordinal of each part. */
    final long[] criticalNs = new long[CriticalPath.Part.values().length];

    /** For a wait: what it was blocked on. */
    final Map<Blocker, Long> blockers = new HashMap<>();

    /** For a wait: the queues that had work when it came, and those among them that had a copy. */
    final Set<Long> busyQueues = new TreeSet<>();

    final Set<Long> copyingQueues = new TreeSet<>();

    /** The site of the directive that follows it more often than not, if there is one. */
    int next = -1;

    private long lead;

    record Blocker(int site, long queue, boolean kernel) implements Serializable {
        String describe(Run run, Place from) {
            String what = kernel ? "kernel" : "copy";
            return site < 0
                    ? "a library's " + what
                    : "the " + what + " of " + run.place(site, "", "").seenFrom(from)
                            + (queue == NULL ? "" : " on " + Words.queue(queue));
        }
    }

    DirectiveTimes(int site, TimedEvent event) {
        this.site = site;
        this.firstSeq = event.seq;
        this.kind = event.kind;
        this.queue = event.queue;
        this.waits = List.copyOf(event.waits);
    }

    /** A majority vote that needs no table. */
    void followedBy(int other) {
        if (lead == 0) {
            next = other;
        }
        lead += other == next ? 1 : -1;
    }

    long criticalNs() {
        return Arrays.stream(criticalNs).sum();
    }

    long criticalNs(CriticalPath.Part part) {
        return criticalNs[part.ordinal()];
    }

    Blocker mainBlocker() {
        Comparator<Map.Entry<Blocker, Long>> byTime = Map.Entry.comparingByValue();
        return Collections.max(
                        blockers.entrySet(),
                        byTime.thenComparing(entry -> entry.getKey().site()))
                .getKey();
    }
}
