package acct.formats.source;

import java.util.Locale;

/** What one file may hold, so that reading it takes bounded memory and time. */
final class SourceLimits {
    static final int MOST_MIB = 64;
    static final int MOST_LINES = 1_000_000;
    static final int MOST_TOKENS = 2_000_000;
    static final int MOST_DIRECTIVES = 100_000;
    static final int MOST_MACRO_STEPS = 100_000_000;
    static final int DEEPEST_CONDITIONAL = 1000;

    private SourceLimits() {}

    /** Ends the reading of a file; {@link DirectiveIndex} adds its name. */
    static final class Exceeded extends RuntimeException {
        private static final long serialVersionUID = 1;

        private Exceeded(String message) {
            super(message);
        }
    }

    static void require(long count, int limit, String what) {
        if (count > limit) {
            throw new Exceeded(String.format(Locale.ROOT, "more than %,d %s", limit, what));
        }
    }

    static void requireTokens(long count) {
        require(count, MOST_TOKENS, "tokens");
    }

    static void requireDirectives(int count) {
        require(count, MOST_DIRECTIVES, "directives");
    }
}
