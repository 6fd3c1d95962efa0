package acct.analyzers.diff;

import acct.analyzers.Report;
import acct.analyzers.Run;
import acct.analyzers.Words;
import acct.analyzers.profile.Profile;
import acct.formats.dataset.HealthRow;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/**
 * Two runs side by side.
 *
 * @param directives those whose time changed most come first
 * @param findings the new ones come first
 * @param caveats why times or bytes may differ for reasons other than the program
 */
public record Diff(
        Profile before,
        Profile after,
        List<DirectiveChange> directives,
        List<FindingChange> findings,
        List<String> caveats) {

    public static Diff of(Report earlier, Report later) throws IOException {
        Profile before = new Profile(earlier.run());
        Profile after = new Profile(later.run());
        List<DirectiveChange> directives = DirectiveMatch.of(before, after);
        List<FindingChange> findings = new FindingMatch(earlier, later, directives).changes();
        directives.removeIf(
                change -> change.totalsBefore().events() + change.totalsAfter().events() == 0);
        directives.sort(Comparator.comparingLong(DirectiveChange::timeChangeNs).reversed());
        return new Diff(before, after, directives, findings, caveats(before, after));
    }

    private static List<String> caveats(Profile before, Profile after) {
        List<String> caveats = new ArrayList<>();
        if (before.isModelled() != after.isModelled()) {
            caveats.add((before.isModelled() ? "A" : "B") + " ran on the CPU and the other on a device");
        }
        int processes = before.run().processes().size();
        if (processes != after.run().processes().size()) {
            caveats.add("A has " + Words.count(processes, "process") + " and B has "
                    + after.run().processes().size());
        }
        if (isPartial(before.run())) {
            caveats.add("A holds only part of its run");
        }
        if (isPartial(after.run())) {
            caveats.add("B holds only part of its run");
        }
        return caveats;
    }

    private static boolean isPartial(Run run) {
        return run.processes().stream()
                .flatMap(process -> run.health(process.process()).stream())
                .map(HealthRow::problem)
                .anyMatch(problem -> problem.isIncomplete() || problem == HealthRow.Problem.UNFINISHED);
    }

    public boolean hasDeviceTimes() {
        return before.hasDeviceTimes() && after.hasDeviceTimes();
    }

    /** How much greater {@code after} is, in percent; infinite if it grew from nothing. */
    public static double growth(long before, long after) {
        return before == after ? 0 : 100.0 * (after - before) / before;
    }
}
