package acct.analyzers.lines;

import acct.analyzers.Check;
import acct.analyzers.Finding;
import acct.analyzers.Place;
import acct.analyzers.Report;
import acct.analyzers.Run;
import acct.analyzers.Severity;
import acct.analyzers.Words;
import acct.formats.UserPaths;
import acct.formats.dataset.FileRow;
import acct.formats.dataset.Names;
import acct.formats.dataset.ProcessRow;
import acct.formats.dataset.SiteRow;
import acct.formats.dataset.SiteRow.Reason;
import acct.formats.place.Placement;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The wrong-location check: one finding for each wrong report, and one for all the sites of a shift or a collapse. */
final class WrongLocation {
    private final Run run;
    private final List<SiteRow> sites;
    private final SiteRow first;
    private final Reason reason;
    private final @Nullable Integer reportedLength;

    private WrongLocation(Run run, List<SiteRow> sites, List<FileRow> files) {
        this.run = run;
        this.sites = sites;
        this.first = sites.get(0);
        this.reason = Objects.requireNonNull(first.reason());
        this.reportedLength = files.stream()
                .filter(file -> file.file().equals(reportedFile(first)) && file.lines() != null)
                .map(FileRow::lines)
                .findFirst()
                .orElse(null);
    }

    static void report(Run run, List<FileRow> files, Report report) {
        Map<String, List<SiteRow>> causes = new LinkedHashMap<>();
        for (SiteRow site : run.sites()) {
            if (site.status() == SiteRow.Status.WRONG || site.reason() == Reason.AMBIGUOUS) {
                causes.computeIfAbsent(cause(site), any -> new ArrayList<>()).add(site);
            }
        }
        for (List<SiteRow> sites : causes.values()) {
            sites.sort(Comparator.comparing(site -> Objects.requireNonNullElse(site.line(), Integer.MAX_VALUE)));
            report.add(new WrongLocation(run, sites, files).finding());
        }
    }

    private static String cause(SiteRow site) {
        if (site.reason() == Reason.SHIFTED) {
            return "shift " + reportedFile(site);
        } else if (site.reason() == Reason.COLLAPSED) {
            return "collapse " + reportedFile(site) + ":" + reportedLine(site);
        }
        return site.file() + ":" + site.line() + " " + site.candidates();
    }

    private static @Nullable String reportedFile(SiteRow site) {
        return site.reportedLine() != null ? site.reportedFile() : site.debugFile();
    }

    private static int reportedLine(SiteRow site) {
        return Objects.requireNonNullElse(site.reportedLine() != null ? site.reportedLine() : site.debugLine(), 0);
    }

    private boolean byRuntime() {
        return first.reportedLine() != null;
    }

    private String reported() {
        return UserPaths.baseName(String.valueOf(reportedFile(first))) + ":" + reportedLine(first);
    }

    private Finding finding() {
        Place location = run.place(first.site(), "true", "is here");
        Map<String, Place> related = new LinkedHashMap<>();
        if (reportedLine(first) > 0) {
            related.put(
                    "",
                    new Place(
                            "reported",
                            reportedFile(first),
                            reportedLine(first),
                            null,
                            null,
                            "is where it was reported"));
        }
        for (SiteRow site : sites) {
            for (String candidate : site.candidates() == null
                    ? List.<String>of()
                    : site.candidates().lines().toList()) {
                int colon = candidate.lastIndexOf(':');
                Integer line = Integer.valueOf(candidate.substring(colon + 1));
                related.putIfAbsent(
                        candidate,
                        new Place("candidate", candidate.substring(0, colon), line, null, null, "could be it"));
            }
            Place other = run.place(site.site(), "also", "is misplaced in the same way");
            if (site.line() != null && !other.key().equals(location.key())) {
                related.putIfAbsent(other.key(), other);
            }
        }
        // A line that only the debug information has wrong misleads no profiler's user about OpenACC.
        boolean minor = reason == Reason.AMBIGUOUS || (!byRuntime() && reason == Reason.NO_FITTING_DIRECTIVE);
        long count = sites.stream()
                .map(site -> site.line() != null ? site.file() + site.line() : site.construct() + site.address())
                .distinct()
                .count();
        return new Finding(
                Check.WRONG_LOCATION,
                minor ? Severity.NOTE : Severity.WARNING,
                message(count),
                count,
                new BitSet(),
                location,
                List.copyOf(related.values()),
                why(),
                fix(),
                evidence(),
                null);
    }

    private String message(long count) {
        String who = byRuntime() ? "the runtime" : "the debug information";
        String what = "`" + first.construct() + "`";
        return switch (reason) {
            case SHIFTED ->
                who + " puts " + Words.count(count, "directive") + " " + Words.count(Math.abs(shift()), "line")
                        + (shift() > 0 ? " too far down" : " too far up");
            case COLLAPSED -> who + " puts several directives on " + reported();
            case AMBIGUOUS ->
                "this " + what + " could be any of "
                        + (first.candidates() == null
                                ? "more than " + Words.count(Placement.MOST_CANDIDATES, "directive")
                                : Words.count(first.candidates().lines().count(), "directive"));
            default -> who + " puts " + (first.line() == null ? "some " : "this ") + what + " at " + reported();
        };
    }

    private int shift() {
        return reportedLine(first) - Objects.requireNonNullElse(first.line(), 0);
    }

    private String why() {
        List<String> evidence = new ArrayList<>();
        String name = UserPaths.baseName(String.valueOf(reportedFile(first)));
        if (reason == Reason.AMBIGUOUS) {
            return "the recorded place fits them equally well, and acct does not guess";
        } else if (reportedLength != null && reportedLine(first) > reportedLength) {
            evidence.add(name + " has only " + Words.count(reportedLength, "line"));
        } else if (reason != Reason.COLLAPSED) {
            evidence.add(reported() + (reportedLength == null ? " was not found" : " does not hold this directive"));
        }
        if (first.line() == null) {
            evidence.add(
                    first.candidates() == null
                            ? "no directive in the source fits"
                            : "more than one directive fits, and acct does not guess");
        } else if (byRuntime()
                && first.debugLine() != null
                && Objects.equals(first.debugFile(), first.file())
                && !Objects.equals(first.debugLine(), first.reportedLine())) {
            evidence.add("the call's debug information says line " + first.debugLine());
        } else if (reason == Reason.SHIFTED) {
            evidence.add("one shift puts every one of them on a fitting directive");
        } else {
            evidence.add("this is the only directive that fits");
        }
        return String.join("; ", evidence)
                + (isHeaderFault()
                        ? ". It matches NVIDIA's TPR 32683, seen in NVHPC 22.9: a header that defines a function with a directive lends its name to a later wait"
                        : "");
    }

    /** NVHPC's fault needs a header, a wait, and that runtime. */
    private boolean isHeaderFault() {
        return byRuntime()
                && reason == Reason.WRONG_FILE
                && first.construct().equals("wait")
                && String.valueOf(first.reportedFile()).matches("(?is).*\\.(h|hh|hpp|hxx|inc)")
                && run.processes().stream().anyMatch(ProcessRow::mayPlaceWaitsInHeaders);
    }

    private String fix() {
        if (isHeaderFault()) {
            return "use NVHPC 23.1 or later, or move the function out of "
                    + UserPaths.baseName(String.valueOf(first.reportedFile()));
        }
        return switch (reason) {
            case SHIFTED ->
                "check the `#line` markers that your preprocessor writes, or rebuild if the object is stale; other tools show the wrong lines";
            case COLLAPSED ->
                "have the macro or preprocessor give each directive its own line marker, or compile without markers";
            case AMBIGUOUS ->
                first.debugLine() == null
                        ? "build with -g"
                        : "build with -O1 or less, and give each directive a line of its own";
            default ->
                first.line() != null
                        ? "none is needed for acct, which uses the true place; distrust this line in other tools"
                        : first.debugLine() == null
                                ? "build with -g, which gives a second witness"
                                : "rebuild, and check any `#line` markers";
        };
    }

    private Map<String, Object> evidence() {
        Map<String, Object> evidence = new LinkedHashMap<>();
        evidence.put("fault", Names.of(reason));
        evidence.put("witness", byRuntime() ? "runtime" : "debug_information");
        if (reason == Reason.SHIFTED) {
            evidence.put("shift", shift());
        }
        if (isHeaderFault()) {
            evidence.put("known_fault", "NVIDIA TPR 32683");
        }
        evidence.put("sites", sites.stream().map(SiteRow::site).toList());
        return evidence;
    }
}
