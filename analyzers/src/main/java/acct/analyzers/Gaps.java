package acct.analyzers;

import acct.formats.dataset.HealthRow;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What a run hid from the checks: one entry for each check and reason, with all its places. */
final class Gaps {
    private static final int MOST_PLACES = 1000;

    private final Map<String, Entry> entries = new LinkedHashMap<>();

    private record Entry(Skipped first, Map<String, Place> places) {}

    /** The checks that can miss a fault because of a problem in the `health` table. */
    static List<Check> blindedBy(HealthRow.Problem problem) {
        return switch (problem) {
            case HIDDEN_DATA, NO_QUEUES -> List.of(Check.QUEUE_RACE);
            case UNCHECKED_MAPPING -> List.of(Check.UNMAPPED_ACCESS);
            case UNFOLLOWED_MPI, UNCERTAIN_MODEL -> List.of(Check.QUEUE_RACE, Check.STALE_READ);
            case UNINSTRUMENTED, UNKNOWN_CLAUSE ->
                List.of(Check.QUEUE_RACE, Check.STALE_READ, Check.UNINITIALIZED_READ, Check.UNMAPPED_ACCESS);
            case UNREAD_ERRORS, NO_CUPTI -> List.of(Check.ERROR_ORIGIN);
            default -> List.of();
        };
    }

    void add(Skipped gap) {
        Entry entry = entries.computeIfAbsent(
                gap.analyzer() + gap.check() + gap.reason(), any -> new Entry(gap, new LinkedHashMap<>()));
        for (Place place : gap.places()) {
            if (entry.places.size() < MOST_PLACES) {
                entry.places.putIfAbsent(place.key(), place);
            }
        }
    }

    void remove(Check check) {
        entries.values().removeIf(entry -> entry.first.check() == check);
    }

    /** @param check null for the whole analyzer */
    boolean has(String analyzer, @Nullable Check check) {
        return list().stream().anyMatch(gap -> gap.analyzer().equals(analyzer) && gap.check() == check);
    }

    List<Skipped> list() {
        List<Skipped> list = new ArrayList<>();
        for (Entry entry : entries.values()) {
            Skipped gap = entry.first;
            list.add(new Skipped(gap.analyzer(), gap.check(), gap.reason(), List.copyOf(entry.places.values())));
        }
        return list;
    }
}
