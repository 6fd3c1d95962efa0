package acct.analyzers.errors;

import acct.analyzers.Check;
import acct.analyzers.Finding;
import acct.analyzers.Place;
import acct.analyzers.Severity;
import acct.formats.dataset.ProcessRow;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A finding in the making. Its first link is the origin. */
final class Story implements Serializable {
    private static final long serialVersionUID = 1;

    final ProcessRow process;

    /** Whether the errors of its process have times. */
    final boolean timed;

    final List<Link> links = new ArrayList<>();
    final Map<String, Object> evidence = new LinkedHashMap<>();
    final BitSet processes = new BitSet();
    final List<Long> seqs = new ArrayList<>();
    Severity severity = Severity.NOTE;
    String message = "";
    String why = "";
    String fix = "";
    long count = 1;
    /** In nanoseconds since 1970, if the process ended with it. */
    @Nullable
    Long failedNs;
    /** Whether another process's failure cannot account for it. */
    boolean hasOwnCause;

    Story(Trace trace) {
        process = trace.process;
        timed = trace.rows.stream().anyMatch(row -> row.timeNs() != null);
        processes.set(process.process());
    }

    void failedAt(long timeNs) {
        failedNs = timeNs == Long.MAX_VALUE ? timeNs : timeNs + Objects.requireNonNullElse(process.startEpochNs(), 0L);
    }

    Place origin() {
        return links.get(0).place();
    }

    /** The same for one cause in every iteration and process. */
    String key() {
        return evidence.get("cause") + " " + (failedNs != null) + origin().key()
                + (origin().line() == null ? message.replaceAll("0x\\p{XDigit}+", "") : "");
    }

    Finding finding() {
        Map<String, Object> all = new LinkedHashMap<>(evidence);
        all.put("chain", links.stream().map(Link::json).toList());
        List<Place> related = links.stream().skip(1).map(Link::shown).toList();
        Finding.Example example = seqs.isEmpty()
                ? null
                : new Finding.Example(
                        process.process(), seqs.stream().distinct().sorted().toList());
        return new Finding(
                Check.ERROR_ORIGIN,
                severity,
                message,
                count,
                processes,
                links.get(0).shown(),
                related,
                why,
                fix,
                all,
                example);
    }
}
