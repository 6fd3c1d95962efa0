package acct.cli.sql;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** As much of SQL's syntax as it takes to quote text, colour it, and tell where a statement ends. */
public final class Sql {
    public enum Kind {
        COMMENT,
        STRING,
        NAME,
        NUMBER,
        WORD,
        END,
        BLANK,
        OTHER
    }

    public record Token(Kind kind, String text) {}

    /** One group for each kind, in order. A quote or comment that is never closed runs to the end. */
    private static final Pattern TOKEN = Pattern.compile(
            "(--[^\\n]*+|/\\*)"
                    + "|([eE]'(?:[^'\\\\]++|\\\\.?|'')*+'?|'[^']*+'?|\\$(?:[A-Za-z_]\\w*+)?\\$)"
                    + "|(\"[^\"]*+\"?)|(\\d[\\w.]*+)|([\\p{L}_][\\p{L}\\w$]*+)|(;)|(\\s++)|(.)",
            Pattern.DOTALL);

    private static final Pattern COMMENT_MARK = Pattern.compile("/\\*|\\*/");

    private Sql() {}

    public static String literal(String text) {
        return "'" + text.replace("'", "''") + "'";
    }

    public static String identifier(String name) {
        return '"' + name.replace("\"", "\"\"") + '"';
    }

    /** Some editors begin a file with a byte order mark. */
    public static String withoutMark(String text) {
        return text.startsWith("\ufeff") ? text.substring(1) : text;
    }

    /** Together, the tokens spell the text. */
    public static List<Token> tokens(String text) {
        List<Token> tokens = new ArrayList<>();
        Matcher matcher = TOKEN.matcher(text);
        for (int at = 0, end; matcher.find(at); at = end) {
            int group = 1;
            while (matcher.start(group) < 0) {
                group++;
            }
            Kind kind = Kind.values()[group - 1];
            end = matcher.end();
            if (text.startsWith("/*", at)) {
                end = commentEnd(text, end);
            } else if (kind == Kind.STRING && text.charAt(at) == '$') {
                int close = text.indexOf(matcher.group(), end);
                end = close < 0 ? text.length() : close + matcher.group().length();
            }
            tokens.add(new Token(kind, text.substring(at, end)));
        }
        return tokens;
    }

    /** Comments nest. */
    private static int commentEnd(String text, int from) {
        int at = from;
        for (int depth = 1; depth > 0 && at < text.length(); ) {
            int step = text.startsWith("/*", at) ? 1 : text.startsWith("*/", at) ? -1 : 0;
            depth += step;
            at += step == 0 ? 1 : 2;
        }
        return at;
    }

    /** The statements in the text, each without its semicolon. */
    public static List<String> statements(String text) {
        List<String> statements = new ArrayList<>();
        StringBuilder statement = new StringBuilder();
        for (Token token : tokens(text)) {
            if (token.kind == Kind.END) {
                statements.add(statement.toString().strip());
                statement.setLength(0);
            } else if (!statement.isEmpty() || !isFiller(token)) {
                statement.append(token.text);
            }
        }
        statements.add(statement.toString().strip());
        statements.removeIf(String::isEmpty);
        return statements;
    }

    /** Whether no statement, quote or comment is left open. */
    public static boolean isComplete(String text) {
        return leftOpen(text).isEmpty();
    }

    /**
     * A short text that leaves the same open as this one, for its next line to continue. With it, a script is read in
     * linear time.
     */
    public static String leftOpen(String text) {
        // A semicolon on a new line is swallowed by whatever is open.
        List<Token> tokens = tokens(text + "\n;");
        Token last = tokens.remove(tokens.size() - 1);
        tokens.removeIf(Sql::isFiller);
        String statement = tokens.isEmpty() || tokens.get(tokens.size() - 1).kind == Kind.END ? "" : "x ";
        if (last.kind == Kind.END) {
            return statement;
        } else if (last.kind == Kind.COMMENT) {
            int depth = COMMENT_MARK
                    .matcher(last.text)
                    .results()
                    .mapToInt(mark -> mark.group().equals("/*") ? 1 : -1)
                    .sum();
            return statement + "/* ".repeat(depth);
        }
        char first = last.text.charAt(0);
        int opening = first == '$' ? last.text.indexOf('$', 1) + 1 : first == '\'' || first == '"' ? 1 : 2;
        return statement + last.text.substring(0, opening) + " ";
    }

    private static boolean isFiller(Token token) {
        return token.kind == Kind.BLANK || token.kind == Kind.COMMENT;
    }
}
