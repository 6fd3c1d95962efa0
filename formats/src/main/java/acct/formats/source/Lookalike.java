package acct.formats.source;

import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A line that looks like an OpenACC directive but that a compiler passes over.
 *
 * @param problem why it is no directive, as a phrase such as "`acc` is missing after `#pragma`"
 * @param correction the line as it was probably meant, without indentation
 */
public record Lookalike(
        int line,
        String problem,
        String correction,
        @Nullable String function,
        Set<String> ignoredChecks) {}
