package acct.analyzers.diff;

import acct.analyzers.Check;
import acct.analyzers.Finding;
import acct.analyzers.Place;
import acct.analyzers.Report;
import acct.analyzers.Run;
import acct.analyzers.Skipped;
import acct.analyzers.profile.DirectiveProfile;
import acct.formats.UserPaths;
import acct.formats.dataset.DirectiveRow;
import acct.formats.dataset.HealthRow;
import acct.formats.dataset.Names;
import acct.formats.dataset.Tables;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;

/** Tells which findings are new, which are fixed, and which are merely out of sight. */
final class FindingMatch {
    private final Report before;
    private final Report after;

    /** Where the earlier run's places are in the later one. */
    private final Map<String, Place> moved = new HashMap<>();

    private final Set<String> paired = new HashSet<>();

    /** The later run's directives that are in the source but did not run. */
    private final Set<String> idle = new HashSet<>();

    /** Empty unless only one of the runs knows its lines. */
    private final String unplaced;

    FindingMatch(Report before, Report after, List<DirectiveChange> directives) throws IOException {
        this.before = before;
        this.after = after;
        boolean earlierLacks = lacksPlaces(before.run());
        unplaced = earlierLacks == lacksPlaces(after.run())
                ? ""
                : (earlierLacks ? "A" : "B") + " lacks source lines, so findings may fail to match";
        for (DirectiveChange change : directives) {
            DirectiveProfile earlier = change.before();
            DirectiveProfile later = change.after();
            if (earlier != null && later != null) {
                moved.put(earlier.place().key(), later.place());
                paired.add(later.place().key());
            }
        }
        for (DirectiveRow row : after.run().dataset().all(Tables.DIRECTIVES)) {
            if (Boolean.FALSE.equals(row.ran())) {
                idle.add(identity(row));
            }
        }
    }

    private static boolean lacksPlaces(Run run) throws IOException {
        return run.dataset().all(Tables.HEALTH).stream().anyMatch(row -> row.problem() == HealthRow.Problem.NO_PLACES);
    }

    private static String identity(DirectiveRow row) {
        return UserPaths.baseName(row.file()) + "\n" + row.function() + "\n" + Traits.squeeze(row.text());
    }

    List<FindingChange> changes() {
        Pairing<Finding> pairing = new Pairing<>(before.findings(), after.findings());
        pairing.by(each -> key(each, true, true) + each.severity(), each -> key(each, false, true) + each.severity());
        pairing.by(each -> key(each, true, true), each -> key(each, false, true));
        pairing.by(each -> key(each, true, false), each -> key(each, false, false));
        List<FindingChange> changes = new ArrayList<>();
        for (Finding finding : after.findings()) {
            Finding earlier = pairing.earlierOf(finding);
            if (earlier == null) {
                changes.add(new FindingChange(FindingChange.State.NEW, finding, unplaced));
            } else {
                boolean worse = !earlier.severity().isAtLeast(finding.severity());
                String was = earlier.severity() == finding.severity()
                        ? ""
                        : "its severity was " + Names.of(earlier.severity());
                changes.add(
                        new FindingChange(worse ? FindingChange.State.WORSE : FindingChange.State.SAME, finding, was));
            }
        }
        for (Finding finding : pairing.onlyEarlier()) {
            String doubt = doubt(finding);
            changes.add(new FindingChange(
                    doubt.isEmpty() ? FindingChange.State.FIXED : FindingChange.State.UNCHECKED, finding, doubt));
        }
        changes.sort(Comparator.comparing(FindingChange::state));
        return changes;
    }

    private String key(Finding finding, boolean earlier, boolean withRelated) {
        Set<String> related = new TreeSet<>();
        if (withRelated) {
            finding.related().forEach(place -> related.add(key(place, earlier)));
        }
        return finding.check().id() + key(finding.location(), earlier) + related;
    }

    /** A place that is no directive of both runs, such as a statement, is known by its text. */
    private String key(Place place, boolean earlier) {
        Place now = earlier ? moved.get(place.key()) : paired.contains(place.key()) ? place : null;
        if (now != null) {
            return now.key();
        }
        Integer line = place.line();
        String text = line == null ? null : (earlier ? before : after).run().sourceLine(place.file(), line);
        return "\n" + place.function() + "\n"
                + (text != null ? Traits.squeeze(text) : UserPaths.baseName(String.valueOf(place.file())));
    }

    private static boolean isExact(Report report) {
        return report.run().dataset().manifest().recorded().contains("accesses");
    }

    /** Why the later run could not have shown the finding; empty if it could. */
    private String doubt(Finding finding) {
        for (Skipped skipped : after.skipped()) {
            boolean concerns = skipped.check() == null
                    ? skipped.analyzer().equals(finding.check().analyzer())
                    : skipped.check() == finding.check() && !wasSkipped(skipped);
            if (concerns) {
                return skipped.reason();
            }
        }
        if (finding.check() == Check.QUEUE_RACE && isExact(before) && !isExact(after)) {
            return "only A was built with `acct cc`, which shows more races";
        }
        List<Place> places = new ArrayList<>(finding.related());
        places.add(finding.location());
        for (Place place : places) {
            Place now = moved.get(place.key());
            DirectiveRow directive = before.run().directive(place);
            if (now != null && after.run().ignores(now, finding.check())) {
                return "an `acct: ignore` comment accepts it";
            } else if (now == null && directive != null && idle.contains(identity(directive))) {
                return "`" + directive.text() + "` is still in the source, but did not run";
            }
        }
        return unplaced;
    }

    /** A gap that both runs have did not hide the finding before. Its wording may name lines, which move. */
    private boolean wasSkipped(Skipped gap) {
        return before.skipped().stream()
                .anyMatch(earlier -> earlier.check() == gap.check()
                        && earlier.reason()
                                .replaceAll(":\\d+", "")
                                .equals(gap.reason().replaceAll(":\\d+", "")));
    }
}
