package acct.formats.source;

import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.StringTokenizer;

/** Reads {@code acct: ignore CHECK, CHECK} comments. */
final class IgnoreComments {
    private static final String MARK = "acct:";

    private final List<String> lines;
    private final Language language;
    private final Map<Integer, Set<String>> byFirstLine = new HashMap<>();

    IgnoreComments(List<String> lines, Language language) {
        this.lines = lines;
        this.language = language;
    }

    /** A comment on the line above counts only if it is alone there; else it belongs to that line's directive. */
    Set<String> at(int first, int last) {
        Set<String> known = byFirstLine.get(first);
        if (known != null) {
            return known;
        }
        Set<String> checks = new HashSet<>();
        if (first > 1 && isComment(lines.get(first - 2))) {
            collect(lines.get(first - 2), checks);
        }
        for (String line : lines.subList(first - 1, last)) {
            collect(line, checks);
        }
        Set<String> result = Set.copyOf(checks);
        byFirstLine.put(first, result);
        return result;
    }

    private boolean isComment(String line) {
        String text = line.strip();
        if (language == Language.C) {
            return text.startsWith("//")
                    || text.startsWith("/*")
                    || text.startsWith("* ")
                    || (text.endsWith("*/") && !text.contains("/*"));
        }
        return (text.startsWith("!") || language.hasCommentInColumnOne(line)) && !text.startsWith("$", 1);
    }

    /** Every check's name holds a hyphen, so the list ends at the first other word, where a reason may follow. */
    private static void collect(String line, Set<String> checks) {
        String text = line.toLowerCase(Locale.ROOT);
        int mark = text.indexOf(MARK);
        if (mark < 0) {
            return;
        }
        StringTokenizer words = new StringTokenizer(text.substring(mark + MARK.length()), " \t,;:.*/\\()");
        if (words.hasMoreTokens() && words.nextToken().equals("ignore")) {
            while (words.hasMoreTokens()) {
                String word = words.nextToken();
                if (word.indexOf('-') <= 0) {
                    return;
                }
                checks.add(word);
            }
        }
    }
}
