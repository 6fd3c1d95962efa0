package acct.analyzers.waits;

import acct.analyzers.AccessSites;
import acct.analyzers.Check;
import acct.analyzers.Place;
import acct.analyzers.Report;
import acct.analyzers.Run;
import acct.analyzers.Severity;
import acct.analyzers.Skipped;
import acct.analyzers.races.Party;
import acct.analyzers.races.Race;
import acct.analyzers.races.Verdict;
import acct.formats.dataset.HealthRow;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** The queue-race check: one finding for each place at which a wait is missing. */
final class QueueRace {
    private final Run run;
    private final AccessSites sites;
    private final Map<Long, Race> races = new TreeMap<>();
    private final Map<Integer, String> uncertainModels = new HashMap<>();

    QueueRace(Run run, AccessSites sites) {
        this.sites = sites;
        this.run = run;
    }

    void add(QueueUse use) {
        for (Map.Entry<Long, Race> race : use.races().entrySet()) {
            Race known = races.putIfAbsent(race.getKey(), race.getValue());
            if (known != null) {
                known.add(race.getValue());
            }
        }
        for (HealthRow row : run.health(use.process().process())) {
            if (row.problem() == HealthRow.Problem.UNCERTAIN_MODEL) {
                uncertainModels.put(use.process().process(), row.message());
            }
        }
    }

    void report(Report report) {
        List<Race> sorted = new ArrayList<>(races.values());
        sorted.sort(Comparator.comparing((Race race) -> race.example.verdict())
                .thenComparingLong(race -> race.example.later().tick())
                .thenComparingLong(race -> -race.example.earlier().tick()));
        Map<String, List<Race>> groups = new LinkedHashMap<>();
        Set<String> reportedPairs = new HashSet<>();
        for (Race race : sorted) {
            Severity severity = race.example.verdict().severity;
            Place earlier = sites.place(race.example.earlier().site(), "", "");
            Place later = sites.place(race.example.later().site(), "", "");
            boolean accepted = run.ignores(earlier, Check.QUEUE_RACE) || run.ignores(later, Check.QUEUE_RACE);
            List<Race> group = accepted ? null : causeOf(race, groups);
            String key = key(later, severity) + (accepted ? " accepted" : "");
            boolean known = !reportedPairs.add(pair(race.example.earlier(), race.example.later()));
            if (group != null) {
                group.add(race);
            } else if (!known || groups.containsKey(key)) {
                groups.computeIfAbsent(key, any -> new ArrayList<>()).add(race);
            }
        }
        dropMirroredNotes(groups.values());
        for (List<Race> group : groups.values()) {
            report.add(new RaceWording(
                            run,
                            sites,
                            group,
                            uncertainModels.get(group.get(0).example.process()))
                    .finding());
        }
        if (sorted.stream().anyMatch(race -> race.example.verdict() == Verdict.CANNOT_TELL)) {
            report.add(Skipped.of(
                    Check.QUEUE_RACE,
                    "cannot tell whether some work is ordered, as waits can happen out of sight; the notes name it"));
        }
    }

    /** In a loop, two lines come in both orders; advice about them is needed once. */
    private void dropMirroredNotes(Collection<List<Race>> groups) {
        Set<String> pairs = new HashSet<>();
        groups.forEach(group -> group.forEach(race -> pairs.add(pair(race.example.earlier(), race.example.later()))));
        for (Iterator<List<Race>> each = groups.iterator(); each.hasNext(); ) {
            List<Race> group = each.next();
            Set<String> own = new HashSet<>();
            group.forEach(race -> own.add(pair(race.example.earlier(), race.example.later())));
            boolean mirrored = group.stream()
                    .map(race -> pair(race.example.later(), race.example.earlier()))
                    .allMatch(mirror -> pairs.contains(mirror) && !own.contains(mirror));
            if (mirrored && group.get(0).example.verdict().severity == Severity.NOTE) {
                each.remove();
                pairs.removeAll(own);
            }
        }
    }

    private String pair(Party earlier, Party later) {
        return run.firstSiteAtPlaceOf(earlier.site()) + " " + run.firstSiteAtPlaceOf(later.site());
    }

    private static String key(Place later, Severity severity) {
        return later.key() + " " + severity;
    }

    /** The finding whose fix would settle this race too. */
    private @Nullable List<Race> causeOf(Race race, Map<String, List<Race>> groups) {
        if (race.settledAt == Race.NO_SITE) {
            return null;
        }
        Place cause = sites.place(race.settledAt, "", "");
        List<Race> errors = groups.get(key(cause, Severity.ERROR));
        return errors != null ? errors : groups.get(key(cause, race.example.verdict().severity));
    }
}
