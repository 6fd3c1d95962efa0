package acct.analyzers.counters;

import acct.analyzers.Check;
import acct.analyzers.Finding;
import acct.analyzers.Report;
import acct.analyzers.Severity;
import java.io.Serializable;
import java.util.BitSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;

/** What is wrong with single passes: one finding for each counter and cause, from its worst pass. */
final class Anomalies implements Serializable {
    private static final long serialVersionUID = 1;

    /** @param cause tells one finding on a counter from another */
    record Anomaly(
            Check check,
            String cause,
            Severity severity,
            String message,
            String why,
            String fix,
            Map<String, Object> evidence)
            implements Serializable {}

    private static final class Cause implements Serializable {
        private static final long serialVersionUID = 1;

        Anomaly worst;
        Tally where;
        long count;
        final BitSet processes = new BitSet();

        Cause(Anomaly first, Tally where) {
            this.worst = first;
            this.where = where;
        }
    }

    private final Map<String, Cause> causes = new LinkedHashMap<>();

    void add(int process, Tally tally, Anomaly anomaly) {
        tally.judge(anomaly.check() == Check.COUNTER_WRAP ? Trust.WRAPPED : Trust.IMPOSSIBLE);
        Cause cause = keepWorst(anomaly.cause() + " " + tally.event.name(), anomaly, tally);
        cause.count++;
        cause.processes.set(process);
    }

    /** Takes in those of one process, whose tallies have been merged into the run's. */
    void add(Anomalies other, Map<Tally, Tally> merged) {
        other.causes.forEach((key, more) -> {
            Cause cause = keepWorst(key, more.worst, Objects.requireNonNull(merged.get(more.where)));
            cause.count += more.count;
            cause.processes.or(more.processes);
        });
    }

    private Cause keepWorst(String key, Anomaly anomaly, Tally tally) {
        Cause cause = causes.computeIfAbsent(key, any -> new Cause(anomaly, tally));
        if (!cause.worst.severity().isAtLeast(anomaly.severity())) {
            cause.worst = anomaly;
            cause.where = tally;
        }
        return cause;
    }

    void report(Report report) {
        causes.values().forEach(cause -> report.add(finding(cause.worst, cause.where, cause.count, cause.processes)));
    }

    static Finding finding(Anomaly anomaly, Tally tally, long count, BitSet processes) {
        Map<String, Object> evidence = tally.evidence();
        evidence.putAll(new TreeMap<>(anomaly.evidence()));
        return new Finding(
                anomaly.check(),
                anomaly.severity(),
                anomaly.message(),
                count,
                processes,
                tally.region.place("counted from here"),
                List.of(),
                anomaly.why(),
                anomaly.fix(),
                evidence,
                null);
    }
}
