package acct.formats.source;

import acct.formats.source.Token.Kind;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/** Splits text into preprocessing tokens: C and C++ whole, or Fortran once its comments are gone. */
final class Lexer {
    private static final Set<String> RAW_PREFIXES = Set.of("R", "LR", "uR", "UR", "u8R");
    private static final Set<String> STRING_PREFIXES = Set.of("L", "u", "U", "u8");
    private static final int LONGEST_RAW_DELIMITER = 16;
    private static final String[] OPERATORS =
            "<<= >>= ... -> ++ -- && || == != <= >= += -= *= /= %= &= |= ^= :: ## =>".split(" ");
    private static final String[] ASCII = new String[128];

    static {
        for (char c = 0; c < ASCII.length; c++) {
            ASCII[c] = String.valueOf(c);
        }
    }

    private final String text;
    private final int[] lineEnds;
    private final boolean fortran;
    private int position;
    private int lineIndex;

    private Lexer(String text, int[] lineEnds, boolean fortran) {
        this.text = text;
        this.lineEnds = lineEnds;
        this.fortran = fortran;
    }

    /** Reads C lines, joining those that end in a backslash. */
    static Lexer of(List<String> lines) {
        StringBuilder text = new StringBuilder();
        int[] ends = new int[lines.size()];
        for (int i = 0; i < ends.length; i++) {
            String line = lines.get(i).stripTrailing();
            if (line.endsWith("\\")) {
                text.append(line, 0, line.length() - 1);
            } else {
                text.append(line).append('\n');
            }
            ends[i] = text.length();
        }
        return new Lexer(text.toString(), ends, false);
    }

    static List<Token> tokens(String line, boolean fortran) {
        return new Lexer(line, new int[0], fortran).nextLine();
    }

    boolean hasMore() {
        return position < text.length();
    }

    /** The physical line of the last character read. */
    int line() {
        return lineOf(position - 1);
    }

    /** The tokens of the next logical line. */
    List<Token> nextLine() {
        List<Token> tokens = new ArrayList<>();
        boolean spaced = true;
        while (hasMore()) {
            int start = position;
            char c = text.charAt(position++);
            if (c == '\n') {
                break;
            } else if (c <= ' ' || (c == '/' && skipComment())) {
                spaced = true;
            } else {
                Kind kind = scan(c, start);
                String spelling =
                        position == start + 1 && c < ASCII.length ? ASCII[c] : text.substring(start, position);
                tokens.add(new Token(kind, spelling, lineOf(start), spaced));
                SourceLimits.requireTokens(tokens.size());
                spaced = false;
            }
        }
        return tokens;
    }

    private int lineOf(int offset) {
        while (lineIndex < lineEnds.length - 1 && lineEnds[lineIndex] <= offset) {
            lineIndex++;
        }
        return lineIndex + 1;
    }

    private char peek() {
        return hasMore() ? text.charAt(position) : '\n';
    }

    private boolean skipComment() {
        if (fortran) {
            return false;
        } else if (peek() == '*') {
            position++;
            skipPast("*/");
            return true;
        } else if (peek() == '/') {
            while (peek() != '\n') {
                position++;
            }
            return true;
        }
        return false;
    }

    private void skipPast(String end) {
        int found = text.indexOf(end, position);
        position = found < 0 ? text.length() : found + end.length();
    }

    private Kind scan(char first, int start) {
        if (first == '"' || first == '\'') {
            skipQuoted(first);
            return Kind.LITERAL;
        } else if (Character.isDigit(first)) {
            skipNumber();
            return Kind.LITERAL;
        } else if (Token.isWordPart(first)) {
            position = Token.wordEnd(text, position);
            return !fortran && peek() == '"' && skipPrefixedString(start) ? Kind.LITERAL : Kind.WORD;
        }
        if ("<>.-+&|=:#".indexOf(peek()) >= 0) {
            for (String operator : OPERATORS) {
                if (text.startsWith(operator, start)) {
                    position = start + operator.length();
                    break;
                }
            }
        }
        return Kind.PUNCTUATION;
    }

    private void skipNumber() {
        position = Token.wordEnd(text, position);
        // In Fortran a dot may begin an operator, as in 1.eq.n; in C++ a quote separates digits.
        while (!fortran && (peek() == '.' || (peek() == '\'' && Token.wordEnd(text, position + 1) > position + 1))) {
            position = Token.wordEnd(text, position + 1);
        }
    }

    /** An unclosed quote ends with its line, as in the prose of an #error or an #if 0 block. */
    private void skipQuoted(char quote) {
        while (peek() != '\n') {
            char c = text.charAt(position++);
            if (c == quote) {
                return;
            } else if (c == '\\' && !fortran && peek() != '\n') {
                position++;
            }
        }
    }

    private boolean skipPrefixedString(int start) {
        String prefix = text.substring(start, position);
        if (STRING_PREFIXES.contains(prefix)) {
            position++;
            skipQuoted('"');
            return true;
        } else if (RAW_PREFIXES.contains(prefix)) {
            String head = text.substring(position + 1, Math.min(text.length(), position + 2 + LONGEST_RAW_DELIMITER));
            if (head.indexOf('(') >= 0) {
                skipPast(")" + head.substring(0, head.indexOf('(')) + '"');
                return true;
            }
        }
        return false;
    }
}
