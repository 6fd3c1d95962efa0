package acct.analyzers.timing;

import acct.analyzers.Place;
import acct.analyzers.Run;
import acct.analyzers.Summary;
import acct.analyzers.Words;
import acct.formats.dataset.Names;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Collectors;

/** The critical path by directive, and what the waits were blocked on. */
final class TimingSummary {
    private static final int MOST_LINES = 5;
    private static final int MOST_ROWS = 100;
    private static final Place NOWHERE = new Place("", null, null, null, null, "");
    private static final List<String> PART_NAMES = List.of("host code", "runtime", "kernels", "copies");

    private TimingSummary() {}

    static Summary of(Run run, ProcessTimes profile) {
        BitSet process = new BitSet();
        process.set(profile.process.process());
        String which = run.describe(process);
        List<String> lines = new ArrayList<>();
        lines.add("critical path" + (which == null ? "" : " of " + which + ", the longest") + ": "
                + Words.duration(profile.spanNs()) + " from the first launch (" + parts(profile.criticalNs, false)
                + ")");
        List<Object> path = new ArrayList<>();
        for (DirectiveTimes directive : profile.largest(MOST_ROWS, DirectiveTimes::criticalNs)) {
            long percent = Math.round(100.0 * (double) directive.criticalNs() / (double) profile.spanNs());
            if (path.size() < MOST_LINES && percent > 0) {
                lines.add(percent + " % at " + name(run, directive) + ": " + parts(directive.criticalNs, true));
            }
            path.add(withParts(row(run, directive.site), directive.criticalNs));
        }
        List<Object> waits = new ArrayList<>();
        for (DirectiveTimes wait : profile.largest(MOST_ROWS, directive -> directive.blockedNs)) {
            DirectiveTimes.Blocker blocker = wait.mainBlocker();
            if (waits.size() < MOST_LINES && wait.blockedNs * 100 >= profile.spanNs()) {
                lines.add(name(run, wait) + " blocks the host for " + Words.duration(wait.blockedNs) + ", mostly on "
                        + blocker.describe(run, run.place(wait.site, "", "")));
            }
            Map<String, Object> row = row(run, wait.site);
            row.put("blocked_ns", wait.blockedNs);
            if (blocker.site() >= 0) {
                row.put("mostly_on", row(run, blocker.site()));
            }
            waits.add(row);
        }
        Map<String, Object> critical = new LinkedHashMap<>();
        critical.put("process", profile.process.process());
        withParts(critical, profile.criticalNs).put("directives", path);
        return new Summary("waits", lines, new TreeMap<>(Map.of("critical_path", critical, "blocked", waits)));
    }

    private static String name(Run run, DirectiveTimes directive) {
        return run.place(directive.site, "", "").seenFrom(NOWHERE);
    }

    /** The largest first, and none below a hundredth. */
    private static String parts(long[] ns, boolean ofDirective) {
        long total = Arrays.stream(ns).sum();
        return Arrays.stream(CriticalPath.Part.values())
                .filter(part -> ns[part.ordinal()] * 100 >= total)
                .sorted(Comparator.comparingLong(part -> -ns[part.ordinal()]))
                .map(part -> PART_NAMES.get(part.ordinal())
                        + (ofDirective && part == CriticalPath.Part.HOST_CODE ? " before it " : " ")
                        + Words.duration(ns[part.ordinal()]))
                .collect(Collectors.joining(", "));
    }

    private static Map<String, Object> row(Run run, int site) {
        Map<String, Object> row = new LinkedHashMap<>();
        row.put("site", site);
        Optional.ofNullable(run.site(site).file()).ifPresent(file -> row.put("file", file));
        Optional.ofNullable(run.site(site).line()).ifPresent(line -> row.put("line", line));
        return row;
    }

    private static Map<String, Object> withParts(Map<String, Object> row, long[] ns) {
        row.put("total_ns", Arrays.stream(ns).sum());
        for (CriticalPath.Part part : CriticalPath.Part.values()) {
            row.put(Names.of(part) + "_ns", ns[part.ordinal()]);
        }
        return row;
    }
}
