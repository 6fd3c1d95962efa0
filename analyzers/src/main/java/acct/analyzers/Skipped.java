package acct.analyzers;

import org.jspecify.annotations.Nullable;

/**
 * Something that could not be checked.
 *
 * @param check null if the whole analyzer was skipped
 * @param reason with the remedy
 */
public record Skipped(String analyzer, @Nullable Check check, String reason) {

    public static Skipped of(Check check, String reason) {
        return new Skipped(check.analyzer(), check, reason);
    }
}
