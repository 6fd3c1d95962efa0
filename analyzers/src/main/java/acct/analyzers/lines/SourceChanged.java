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
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** The source-changed check. */
final class SourceChanged {
    private SourceChanged() {}

    static void report(List<FileRow> files, Run run, Report report) {
        Set<String> withSites = new HashSet<>();
        run.sites().forEach(site -> withSites.add(site.file()));
        List<Place> newer = new ArrayList<>();
        for (FileRow file : files) {
            String name = UserPaths.baseName(file.file());
            if (file.state() == FileRow.State.CHANGED) {
                report.add(finding(
                        Severity.WARNING,
                        name
                                + (file.isBinary()
                                        ? " is not the binary that was recorded"
                                        : " is not the source that was compiled"),
                        List.of(place(file)),
                        file.detail() + ", so it is not used as evidence",
                        file.isBinary()
                                ? "record again, or put the recorded build beside the recording"
                                : "build and record again, or name the compiled version with --source-root"));
            } else if (file.state() == FileRow.State.NEWER && withSites.contains(file.file())) {
                newer.add(place(file));
            }
        }
        if (!newer.isEmpty()) {
            String name = UserPaths.baseName(String.valueOf(newer.get(0).file()));
            report.add(finding(
                    Severity.NOTE,
                    name + (newer.size() == 1 ? " is" : " and " + Words.count(newer.size() - 1, "other file") + " are")
                            + " newer than the program",
                    newer,
                    "every directive that ran is still in its place, so the text is shown, but no wait is taken from it",
                    "if you have edited it, build and record again"));
        }
    }

    private static Place place(FileRow file) {
        return new Place("changed", file.file(), null, null, null, "");
    }

    private static Finding finding(Severity severity, String message, List<Place> places, String why, String fix) {
        Map<String, Object> evidence =
                Map.of("files", places.stream().map(Place::file).toList());
        return new Finding(
                Check.SOURCE_CHANGED,
                severity,
                message,
                places.size(),
                new BitSet(),
                places.get(0),
                List.of(),
                why,
                fix,
                evidence,
                null);
    }
}
