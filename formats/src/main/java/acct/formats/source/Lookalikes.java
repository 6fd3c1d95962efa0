package acct.formats.source;

import acct.formats.source.Directive.Clause;
import acct.formats.source.DirectiveDraft.Fault;
import java.util.Locale;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Decides whether a pragma or comment that is no directive was meant to be one. */
final class Lookalikes {
    private static final String PRAGMA = "#pragma acc ";
    private static final String SENTINEL = "!$acc ";

    /** Names and clauses that OpenMP or some compiler's own pragmas use too. */
    private static final Set<String> SHARED_NAMES = Syntax.words("parallel loop atomic cache data declare init set");

    private static final Set<String> SHARED_CLAUSES = Syntax.words(
            "private firstprivate reduction default if collapse copyin read write update capture vector auto tile");

    private Lookalikes() {}

    /** Judges the text after a C {@code #pragma} whose first word is not {@code acc}. */
    static @Nullable Fault ofPragma(String text) {
        String word = firstWord(text);
        String rest = text.substring(word.length()).strip();
        if (resemblesAcc(word) && isDirective(rest, true)) {
            String directive = isDirective(rest, false) ? rest : rest.toLowerCase(Locale.ROOT);
            return new Fault("`" + word + "` should be `acc`", PRAGMA + directive);
        }
        return isOnlyOpenAcc(text, false) ? new Fault("`acc` is missing after `#pragma`", PRAGMA + text) : null;
    }

    /** Judges the text after {@code !$acc} in a C file. */
    static @Nullable Fault ofSentinelInC(String text) {
        return isDirective(text, true) && !text.startsWith("end")
                ? new Fault("`!$acc` is Fortran's sentinel; C and C++ use `#pragma acc`", PRAGMA + text)
                : null;
    }

    /** Judges the text after {@code #pragma acc} in a Fortran file. */
    static @Nullable Fault ofPragmaInFortran(String text) {
        return isDirective(text, true)
                ? new Fault("`#pragma acc` is for C; Fortran uses `!$acc`", SENTINEL + text)
                : null;
    }

    /** Judges a sentinel that is spelt right but stands in the wrong place. */
    static @Nullable Fault ofMisplacedSentinel(String text, String problem) {
        return isDirective(text, true) ? new Fault(problem, SENTINEL + text) : null;
    }

    /** Judges a whole Fortran line, given from its comment character or {@code $} on, with single blanks. */
    static @Nullable Fault ofComment(String line) {
        int start = 1;
        while (start < line.length() && "!$ ".indexOf(line.charAt(start)) >= 0) {
            start++;
        }
        String marks = line.startsWith("$") ? line.substring(0, start) : "!" + line.substring(1, start);
        String text = line.substring(start);
        String word = firstWord(text);
        String rest = text.substring(word.length()).strip();
        boolean misspelt = switch (marks) {
            case "!$" -> resemblesAcc(word);
            case "!", "! $", "!$ ", "! $ ", "$!", "$" -> word.equalsIgnoreCase("acc");
            default -> false;
        };
        if (misspelt && isDirective(rest, true)) {
            String written = line.substring(0, start + word.length());
            return new Fault("the sentinel is `" + written + "`, not `!$acc`", SENTINEL + rest);
        } else if (!marks.equals("!$")) {
            return null;
        } else if (text.regionMatches(true, 0, "acc", 0, 3) && isDirective(text.substring(3), true)) {
            return new Fault("a blank is missing after `!$acc`", SENTINEL + text.substring(3));
        }
        return isOnlyOpenAcc(text, true) ? new Fault("`acc` is missing after `!$`", SENTINEL + text) : null;
    }

    /** Judges text that follows a correct sentinel but starts with no directive's name. */
    static @Nullable Fault ofUnknownName(String text, boolean fortran) {
        String end = fortran && text.regionMatches(true, 0, "end ", 0, 4) ? text.substring(0, 4) : "";
        String rest = text.substring(end.length());
        String one = firstWord(rest);
        String two =
                rest.startsWith(" ", one.length()) ? rest.substring(0, Token.wordEnd(rest, one.length() + 1)) : one;
        String start = (fortran ? SENTINEL : PRAGMA) + end;
        String implied = impliedName(one.toLowerCase(Locale.ROOT));
        if (implied != null) {
            String kept = Syntax.isClause(one.toLowerCase(Locale.ROOT)) ? rest : rest.substring(one.length());
            return unknownName(one, (start + implied + " " + kept.strip()).strip());
        }
        for (int edits = 0; edits <= 2; edits++) {
            for (String name : Syntax.NAMES) {
                String written = isWithin(one, name, edits) ? one : two;
                if (isWithin(written, name, edits) && (edits < 2 || name.length() > 4)) {
                    return unknownName(written, start + name + rest.substring(written.length()));
                }
            }
        }
        return null;
    }

    private static Fault unknownName(String written, String correction) {
        return new Fault("`" + written + "` is not the name of a directive", correction);
    }

    /** The directive that a clause on its own, or a word from OpenMP or from before OpenACC 1.0, stands for. */
    private static @Nullable String impliedName(String word) {
        return switch (word) {
            case "copyin", "create" -> "enter data";
            case "copyout", "delete" -> "exit data";
            case "self", "device" -> "update";
            case "for", "do", "gang", "worker", "vector", "seq", "independent", "collapse" -> "loop";
            case "region" -> "kernels";
            case "barrier" -> "wait";
            default -> null;
        };
    }

    private static String firstWord(String text) {
        return text.substring(0, Token.wordEnd(text, 0));
    }

    private static boolean resemblesAcc(String word) {
        return (isWithin(word, "acc", 1) && !word.equalsIgnoreCase("gcc")) || word.equalsIgnoreCase("openacc");
    }

    private static @Nullable Syntax wellFormed(String text, boolean fortran) {
        Syntax syntax = Syntax.parse(text.endsWith("&") ? text.substring(0, text.length() - 1) : text, fortran);
        return syntax != null && syntax.wellFormed() ? syntax : null;
    }

    private static boolean isDirective(String text, boolean fortran) {
        return wellFormed(text, fortran) != null;
    }

    private static boolean isOnlyOpenAcc(String text, boolean fortran) {
        Syntax syntax = wellFormed(text, fortran);
        if (syntax == null) {
            return false;
        }
        for (Clause clause : syntax.clauses()) {
            if (!clause.name().equals("cache")
                    && (!SHARED_CLAUSES.contains(clause.name()) || text.startsWith("data"))) {
                return true;
            }
        }
        return !SHARED_NAMES.contains(syntax.name());
    }

    /** Whether so many insertions, deletions, changes and swaps of neighbours turn one into the other. */
    private static boolean isWithin(String written, String name, int edits) {
        if (Math.abs(written.length() - name.length()) > edits) {
            return false;
        }
        String word = written.toLowerCase(Locale.ROOT);
        int[][] distance = new int[word.length() + 1][name.length() + 1];
        for (int i = 0; i <= word.length(); i++) {
            for (int j = 0; j <= name.length(); j++) {
                int best = Math.max(i, j);
                if (i > 0 && j > 0) {
                    best = distance[i - 1][j - 1] + (word.charAt(i - 1) == name.charAt(j - 1) ? 0 : 1);
                    best = Math.min(best, Math.min(distance[i - 1][j], distance[i][j - 1]) + 1);
                }
                if (i > 1
                        && j > 1
                        && word.charAt(i - 1) == name.charAt(j - 2)
                        && word.charAt(i - 2) == name.charAt(j - 1)) {
                    best = Math.min(best, distance[i - 2][j - 2] + 1);
                }
                distance[i][j] = best;
            }
        }
        return distance[word.length()][name.length()] <= edits;
    }
}
