package acct.formats.source;

import java.util.List;

/**
 * A preprocessing token.
 *
 * @param spaced whether white space or a comment comes before it
 */
record Token(Kind kind, String text, int line, boolean spaced) {
    enum Kind {
        WORD,
        LITERAL,
        PUNCTUATION,
        NEWLINE,
        /** Stands where a directive or a look-alike is. */
        SITE,
        /** Stands where another file is included. */
        INCLUDE,
        IF,
        ELSE,
        ENDIF
    }

    static final Token NONE = marker(Kind.NEWLINE, 0);

    static Token marker(Kind kind, int line) {
        return new Token(kind, "", line, true);
    }

    static Token at(List<Token> tokens, int index) {
        return index >= 0 && index < tokens.size() ? tokens.get(index) : NONE;
    }

    /** The tokens from {@code from} on as text, with a single blank for each gap. */
    static String spell(List<Token> tokens, int from) {
        StringBuilder text = new StringBuilder();
        for (int i = from; i < tokens.size(); i++) {
            text.append(i > from && tokens.get(i).spaced ? " " : "").append(tokens.get(i).text);
        }
        return text.toString();
    }

    static int wordEnd(String text, int from) {
        int end = from;
        while (end < text.length() && isWordPart(text.charAt(end))) {
            end++;
        }
        return end;
    }

    static boolean isWordPart(char c) {
        return c == '_' || c == '$' || Character.isLetterOrDigit(c);
    }

    boolean is(String spelling) {
        return text.equals(spelling);
    }

    boolean isWord() {
        return kind == Kind.WORD;
    }

    boolean isNumber() {
        return kind == Kind.LITERAL && Character.isDigit(text.charAt(0));
    }

    boolean opens() {
        return is("(") || is("[") || is("{");
    }

    boolean closes() {
        return is(")") || is("]") || is("}");
    }

    Token placed(int newLine, boolean newSpaced) {
        return new Token(kind, text, newLine, newSpaced);
    }
}
