package acct.analyzers.waits;

import static acct.formats.parquet.Column.NULL;

import acct.analyzers.Check;
import acct.analyzers.Finding;
import acct.analyzers.Report;
import acct.analyzers.Run;
import acct.analyzers.Severity;
import acct.analyzers.Skipped;
import acct.analyzers.Words;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The redundant-wait check: a wait that ordered nothing, each time that it ran. */
final class RedundantWait {
    private final Run run;
    private final Map<String, Map.Entry<Integer, WaitTally>> byPlace = new LinkedHashMap<>();
    private @Nullable String obstacle;

    RedundantWait(Run run) {
        this.run = run;
    }

    void add(QueueUse use) {
        // By directive, as inlining gives one wait several sites.
        for (Map.Entry<Integer, WaitTally> wait : use.waits().entrySet()) {
            WaitTally tally = wait.getValue();
            Map.Entry<Integer, WaitTally> known =
                    byPlace.putIfAbsent(run.place(wait.getKey(), "", "").key(), Map.entry(wait.getKey(), tally));
            if (known != null) {
                known.getValue().count += tally.count;
                known.getValue().needed |= tally.needed;
                known.getValue().processes.or(tally.processes);
            }
        }
        if (use.process().threads() > 1) {
            obstacle = "several threads use OpenACC, so what a wait finds depends on their timing";
        } else if (run.health(use.process().process()).stream()
                .anyMatch(row -> row.problem().losesEvents())) {
            obstacle = "part of the recording is lost, and a wait may have been needed there";
        }
    }

    void report(Report report) {
        if (report.lostProcesses()) {
            obstacle = "not all processes could be read, and a wait may have been needed there";
        }
        if (obstacle != null) {
            report.add(Skipped.of(Check.REDUNDANT_WAIT, obstacle));
            return;
        }
        for (Map.Entry<Integer, WaitTally> wait : byPlace.values()) {
            WaitTally tally = wait.getValue();
            if (tally.needed) {
                continue;
            }
            boolean unused = tally.unusedQueue != NULL;
            report.add(new Finding(
                    Check.REDUNDANT_WAIT,
                    Severity.NOTE,
                    "this wait never had anything to wait for",
                    tally.count,
                    tally.processes,
                    run.place(wait.getKey(), "wait", "orders nothing"),
                    List.of(),
                    unused
                            ? "nothing had been put on " + Words.queue(tally.unusedQueue)
                            : "all the work that it covers had been waited for already",
                    (unused ? "check the queue number, or remove" : "remove")
                            + " the wait, unless other inputs or a library need it",
                    unused ? Map.of("unused_queue", tally.unusedQueue) : Map.of(),
                    tally.example));
        }
    }
}
