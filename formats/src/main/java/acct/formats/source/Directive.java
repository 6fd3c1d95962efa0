package acct.formats.source;

import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * One OpenACC directive in a source file. Fortran's {@code end} directives are not listed; they set {@code endLine}.
 *
 * @param line the physical line on which the directive starts
 * @param lastLine its last continuation line
 * @param endLine the last line of the construct that it opens; {@code lastLine} if it opens none
 * @param presumed where {@code #line} markers say that {@code line} is; null if none applies
 * @param name in lower case with single blanks, such as "parallel loop", "enter data" or "wait"
 * @param clauses in source order; a wait directive's own list is a first clause named "wait"
 * @param text the directive on one line, from its name on, without comments
 * @param function the enclosing function or program unit, unqualified, and in lower case for Fortran
 * @param macro the macro whose use at {@code line} produced the directive
 * @param body how a compute construct's statements use names; empty for other directives
 * @param ignoredChecks the checks named by an {@code acct: ignore} comment on the directive or the line above it
 */
public record Directive(
        int line,
        int lastLine,
        int endLine,
        @Nullable Presumed presumed,
        String name,
        List<Clause> clauses,
        String text,
        @Nullable String function,
        @Nullable String macro,
        Body body,
        Set<String> ignoredChecks) {

    /** A clause's argument without its array section: "a[0:n]" gives "a", and "grid%u(1:n,:)" gives "grid%u". */
    public static String variableName(String argument) {
        String name = argument.strip();
        int end = name.length();
        int depth = 0;
        for (int i = end - 1; i > 0; i--) {
            char c = name.charAt(i);
            if (c == ']' || c == ')') {
                depth++;
            } else if (depth > 0 && (c == '[' || c == '(')) {
                end = --depth == 0 ? i : end;
            } else if (depth == 0 && c != ' ') {
                break;
            }
        }
        return name.substring(0, end).strip();
    }

    /** A place as the compiler reports it after a {@code #line} marker; the file is spelt as in the marker. */
    public record Presumed(String file, int line) {}

    /**
     * A clause under its current name in lower case: pcopy is "copy", and update's host is "self".
     *
     * @param arguments split at top-level commas and trimmed, without modifiers such as "readonly:" or "+:"; in
     *     lower case for Fortran
     */
    public record Clause(String name, List<String> arguments) {}

    /**
     * The names in a construct's statements, in lower case for Fortran.
     *
     * @param mentioned every identifier
     * @param mayWrite those that are assigned to, or handed to something that could write through them
     * @param mayWriteArray the same without those that are only ever assigned to as scalars
     */
    public record Body(Set<String> mentioned, Set<String> mayWrite, Set<String> mayWriteArray) {
        public static final Body EMPTY = new Body(Set.of(), Set.of(), Set.of());
    }
}
