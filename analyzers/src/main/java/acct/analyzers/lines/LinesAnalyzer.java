package acct.analyzers.lines;

import acct.analyzers.Analyzer;
import acct.analyzers.Check;
import acct.analyzers.Report;
import acct.analyzers.Run;
import acct.analyzers.Skipped;
import acct.analyzers.Words;
import acct.formats.dataset.FileRow;
import acct.formats.dataset.HealthRow;
import acct.formats.dataset.SiteRow;
import acct.formats.dataset.Tables;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Is this event really from that line? */
public final class LinesAnalyzer implements Analyzer {

    @Override
    public String name() {
        return "lines";
    }

    @Override
    public void analyze(Run run, Report report) throws IOException {
        List<FileRow> files = run.dataset().all(Tables.FILES);
        SourceChanged.report(files, run, report);
        boolean anySource = files.stream()
                .anyMatch(file -> !file.isBinary()
                        && (file.state() == FileRow.State.MATCHES || file.state() == FileRow.State.NEWER));
        List<String> gaps = gaps(run, files);
        if (!anySource) {
            report.add(new Skipped(name(), null, gaps.isEmpty() ? "the recording names no source files" : gaps.get(0)));
            return;
        }
        if (run.sites().isEmpty()) {
            gaps.add("the recording has no OpenACC events to place");
        } else if (gaps.isEmpty()
                && run.sites().stream()
                        .allMatch(site -> site.reason() == SiteRow.Reason.NO_FITTING_DIRECTIVE
                                && site.status() == SiteRow.Status.UNKNOWN)) {
            gaps.add("no event could be matched with a directive; is this the source that was built?");
        }
        for (String gap : gaps) {
            report.add(Skipped.of(Check.WRONG_LOCATION, gap));
        }
        WrongLocation.report(run, files, report);
        IgnoredDirective.report(run, report);
        report.add(SiteSummary.of(name(), run));
    }

    /** Why some sites could not be compared with their source. */
    private static List<String> gaps(Run run, List<FileRow> files) throws IOException {
        List<String> gaps = new ArrayList<>();
        for (HealthRow row : run.dataset().all(Tables.HEALTH)) {
            if (row.problem() == HealthRow.Problem.NO_PLACES) {
                gaps.add(row.message());
            }
        }
        Set<String> named = new HashSet<>();
        run.sites().forEach(site -> named.add(site.file()));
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
