package acct.analyzers.lines;

import acct.analyzers.Analyzer;
import acct.analyzers.Check;
import acct.analyzers.Place;
import acct.analyzers.Report;
import acct.analyzers.Run;
import acct.analyzers.Skipped;
import acct.analyzers.Words;
import acct.formats.dataset.DirectiveRow;
import acct.formats.dataset.FileRow;
import acct.formats.dataset.HealthRow;
import acct.formats.dataset.SiteRow;
import acct.formats.dataset.Tables;
import acct.formats.symbols.SystemLibraries;
import java.io.IOException;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;

/** Is this event really from that line? */
public final class LinesAnalyzer implements Analyzer {

    @Override
    public String name() {
        return "lines";
    }

    @Override
    public void analyze(Run run, Report report) throws IOException {
        List<FileRow> files = run.dataset().all(Tables.FILES).stream()
                .filter(file -> file.state() != FileRow.State.MISSING || !SystemLibraries.isTemporary(file.file()))
                .toList();
        SourceChanged.report(files, run, report);
        boolean anySource = files.stream()
                .anyMatch(file -> !file.isBinary()
                        && (file.state() == FileRow.State.MATCHES || file.state() == FileRow.State.NEWER));
        List<String> gaps = gaps(run, files);
        if (!anySource) {
            report.add(new Skipped(name(), null, gaps.isEmpty() ? "the recording names no source files" : gaps.get(0)));
            return;
        }
        gaps.forEach(gap -> report.skip(List.of(Check.WRONG_LOCATION, Check.IGNORED_DIRECTIVE), gap, List.of()));
        skipUnplaced(run, gaps.isEmpty(), report);
        skipUnsearched(run, files, report);
        skipTwinWaits(run, report);
        WrongLocation.report(run, files, report);
        IgnoredDirective.report(run, report);
        report.add(SiteSummary.of(name(), run));
    }

    /** @param unexplained whether no missing file or debug information has been named as the cause */
    private static void skipUnplaced(Run run, boolean unexplained, Report report) {
        BitSet unplaced = new BitSet();
        for (SiteRow site : run.sites()) {
            if (site.status() == SiteRow.Status.UNKNOWN
                    && site.reason() != SiteRow.Reason.AMBIGUOUS
                    && (unexplained || site.reason() == SiteRow.Reason.NO_FITTING_DIRECTIVE)) {
                unplaced.set(site.site());
            }
        }
        if (run.sites().isEmpty()) {
            report.add(Skipped.of(Check.WRONG_LOCATION, "the recording has no OpenACC events to place"));
        } else if (!unplaced.isEmpty()) {
            report.skip(
                    List.of(Check.WRONG_LOCATION),
                    unplaced.cardinality() == run.sites().size()
                            ? "no event could be matched with a directive; is this the source that was built?"
                            : "some events could not be matched with a directive; a macro that acct cannot see may hold it",
                    run.places(unplaced));
        }
    }

    /** Files without events can hold a directive that does nothing. */
    private static void skipUnsearched(Run run, List<FileRow> files, Report report) {
        Set<String> named = filesWithSites(run);
        List<Place> missing = files.stream()
                .filter(file -> !file.isBinary() && file.state() == FileRow.State.MISSING)
                .filter(file -> file.detail() == null && !named.contains(file.file()))
                .map(file -> new Place("gap", file.file(), null, null, null, ""))
                .toList();
        if (!missing.isEmpty()) {
            report.skip(
                    List.of(Check.IGNORED_DIRECTIVE),
                    "source was not found; name the tree with --source-root",
                    missing);
        }
        if (files.stream().noneMatch(FileRow::isBinary)) {
            report.add(Skipped.of(
                    Check.IGNORED_DIRECTIVE,
                    "only the files that the trace names were searched; `acct record` finds all"));
        }
    }

    /** Where only the debug information is a witness, a wait that seems not to have run may be one that did. */
    private static void skipTwinWaits(Run run, Report report) throws IOException {
        if (run.sites().stream().anyMatch(site -> site.reportedLine() != null)) {
            return;
        }
        Map<String, List<DirectiveRow>> alike = run.dataset().all(Tables.DIRECTIVES).stream()
                .filter(directive -> directive.name().equals("wait") && directive.ran() != null)
                .collect(Collectors.groupingBy(
                        wait -> wait.file() + wait.function() + wait.text(), TreeMap::new, Collectors.toList()));
        for (List<DirectiveRow> waits : alike.values()) {
            if (waits.stream().map(DirectiveRow::ran).distinct().count() > 1) {
                report.skip(
                        List.of(Check.WRONG_LOCATION),
                        "an optimizer can give equal waits one line; -fno-crossjumping -fno-tree-tail-merge prevents it",
                        waits.stream()
                                .map(wait -> new Place("gap", wait.file(), wait.line(), null, null, ""))
                                .toList());
            }
        }
    }

    private static Set<String> filesWithSites(Run run) {
        Set<String> named = new HashSet<>();
        run.sites().forEach(site -> named.add(site.file()));
        return named;
    }

    /** Why some sites could not be compared with their source. */
    private static List<String> gaps(Run run, List<FileRow> files) throws IOException {
        List<String> gaps = new ArrayList<>();
        for (HealthRow row : run.dataset().all(Tables.HEALTH)) {
            if (row.problem() == HealthRow.Problem.NO_PLACES) {
                gaps.add(row.message());
            }
        }
        Set<String> named = filesWithSites(run);
        List<String> missing = new ArrayList<>();
        for (FileRow file : files) {
            if (!file.isBinary() && file.state() == FileRow.State.MISSING && file.detail() != null) {
                gaps.add(file.detail());
            } else if (!file.isBinary() && file.state() == FileRow.State.MISSING && named.contains(file.file())) {
                missing.add(file.file());
            }
        }
        if (!missing.isEmpty()) {
            String others =
                    missing.size() > 1 ? " and " + Words.count(missing.size() - 1, "other file") + " were" : " was";
            gaps.add(missing.get(0) + others + " not found; name the tree's new place with --source-root");
        }
        if (files.stream().anyMatch(file -> !file.isBinary() && file.state() == FileRow.State.CHANGED)) {
            gaps.add("source that has changed since the build was not used; build and record again");
        }
        return gaps;
    }
}
