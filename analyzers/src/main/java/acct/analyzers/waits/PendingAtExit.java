package acct.analyzers.waits;

import acct.analyzers.Check;
import acct.analyzers.Finding;
import acct.analyzers.Place;
import acct.analyzers.Report;
import acct.analyzers.Run;
import acct.analyzers.Severity;
import acct.analyzers.Skipped;
import acct.analyzers.Words;
import java.util.BitSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;

/** The pending-at-exit check: work that nothing had waited for when the program ended. */
final class PendingAtExit {
    private final Run run;
    private final Map<String, Pending> byPlace = new LinkedHashMap<>();
    private final BitSet unended = new BitSet();
    private boolean doubtful;

    private static final class Pending {
        final int site;
        final Finding.Example example;
        final BitSet processes = new BitSet();
        final Set<Long> queues = new TreeSet<>();
        Severity severity = Severity.NOTE;
        long count;

        Pending(int site, Finding.Example example) {
            this.site = site;
            this.example = example;
        }
    }

    PendingAtExit(Run run) {
        this.run = run;
    }

    void add(QueueUse use) {
        int process = use.process().process();
        Integer status = use.process().exitStatus();
        if (status == null
                || run.health(process).stream().anyMatch(row -> row.problem().losesEvents())) {
            unended.set(process);
            return;
        }
        for (QueueUse.QueueEnd queue : use.queues()) {
            long passed = queue.possiblyPassed();
            if (queue.last() <= passed) {
                doubtful |= queue.last() > queue.surelyPassed();
                continue;
            }
            boolean losesResult = queue.lastResult() > passed;
            int site = losesResult ? queue.lastResultSite() : queue.lastSite();
            Finding.Example example =
                    new Finding.Example(process, List.of(losesResult ? queue.lastResult() : queue.last()));
            Pending pending = byPlace.computeIfAbsent(run.place(site, "", "").key(), any -> new Pending(site, example));
            pending.count++;
            pending.processes.set(process);
            pending.queues.add(queue.number());
            // A program that fails has no time to wait, and no result to lose.
            if (losesResult && status == 0) {
                pending.severity = Severity.WARNING;
            }
        }
    }

    void report(Report report) {
        for (Pending pending : byPlace.values()) {
            String queues = pending.queues.size() == 1
                    ? Words.queue(pending.queues.iterator().next())
                    : Words.count(pending.queues.size(), "queue");
            Place place = run.place(pending.site, "pending", "is not waited for");
            report.add(new Finding(
                    Check.PENDING_AT_EXIT,
                    pending.severity,
                    "the program ends without waiting for " + queues,
                    pending.count,
                    pending.processes,
                    place,
                    List.of(),
                    pending.severity == Severity.WARNING
                            ? "the work may not finish, and the host may have used its result too early; to make sure, look for a use of that result"
                            : "the work may not finish, and an error in it would go unreported",
                    "add " + run.waitDirective(place, "wait")
                            + " before its result is used, or before the program ends",
                    Map.of("queues", pending.queues.stream().limit(100).toList()),
                    pending.example));
        }
        if (!unended.isEmpty()) {
            String which = run.describe(unended);
            report.add(Skipped.of(
                    Check.PENDING_AT_EXIT,
                    "the recording" + (which == null ? "" : " of " + which) + " is not whole up to a normal exit"));
        }
        if (doubtful) {
            report.add(Skipped.of(
                    Check.PENDING_AT_EXIT,
                    "cannot tell whether the last work was waited for, as waits can happen out of sight"));
        }
    }
}
