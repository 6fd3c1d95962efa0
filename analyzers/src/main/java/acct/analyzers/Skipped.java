package acct.analyzers;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A gap: something that could not be checked.
 *
 * @param check null if the whole analyzer was skipped
 * @param reason with the remedy; it names no place, so that all places of one cause share an entry
 * @param places where the run fell into it; empty if it concerns the whole run
 */
public record Skipped(String analyzer, @Nullable Check check, String reason, List<Place> places) {
    private static final int MOST_NAMED = 3;

    public Skipped(String analyzer, @Nullable Check check, String reason) {
        this(analyzer, check, reason, List.of());
    }

    public static Skipped of(Check check, String reason) {
        return new Skipped(check.analyzer(), check, reason);
    }

    /** The reason with its first places, as one sentence. */
    public String describe() {
        List<String> names = places.stream().map(Place::name).distinct().toList();
        return names.isEmpty() ? reason : reason + " (" + Words.some(names, MOST_NAMED) + ")";
    }
}
