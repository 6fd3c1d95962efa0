package acct.formats.source;

import acct.formats.source.Token.Kind;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A Fortran statement in lower case, or a marker among the statements.
 *
 * @param kind WORD for a statement
 * @param label 0 if it has none
 * @param tokens without the label and the construct's name
 */
record Statement(
        Kind kind,
        int line,
        int lastLine,
        int label,
        List<Token> tokens,
        @Nullable DirectiveDraft site) {
    static Statement marker(Kind kind, int line, @Nullable DirectiveDraft site) {
        return new Statement(kind, line, line, 0, List.of(), site);
    }

    static Statement of(List<Token> tokens, int line, int lastLine) {
        int start = Token.at(tokens, 0).isNumber() ? 1 : 0;
        int label = start == 1 ? labelAt(tokens.get(0).text(), 0) : 0;
        // In fixed form the construct's name may hold blanks.
        int nameEnd = start;
        while (Token.at(tokens, nameEnd).isWord()) {
            nameEnd++;
        }
        start = Token.at(tokens, nameEnd).is(":") ? nameEnd + 1 : start;
        return new Statement(Kind.WORD, line, lastLine, label, tokens.subList(start, tokens.size()), null);
    }

    /** The value of the up to five digits at {@code from}. */
    static int labelAt(String text, int from) {
        int label = 0;
        for (int i = from; i < Math.min(text.length(), from + 5) && Character.isDigit(text.charAt(i)); i++) {
            label = label * 10 + Character.digit(text.charAt(i), 10);
        }
        return label;
    }

    /** The last line, which for a directive is known only once its continuations have been read. */
    int endLine() {
        return site == null ? lastLine : site.lastLine;
    }

    Token token(int index) {
        return Token.at(tokens, index);
    }

    String text(int index) {
        return token(index).text();
    }

    /** The position after a token, or after the whole group if it opens one. */
    int after(int index) {
        int at = index;
        int depth = 0;
        do {
            depth += token(at).opens() ? 1 : token(at).closes() ? -1 : 0;
            at++;
        } while (depth > 0 && at < tokens.size());
        return at;
    }

    /** The position after a variable such as {@code a(i)%b(j)}. */
    int afterVariable(int index) {
        int at = index + 1;
        while (token(at).opens() || token(at).is("%")) {
            at = token(at).is("%") ? at + 2 : after(at);
        }
        return at;
    }

    /** No word is reserved, so {@code end = 1} must be told from a keyword by its shape. */
    boolean assignsAt(int index) {
        return token(afterVariable(index)).is("=");
    }

    boolean contains(String text) {
        for (Token token : tokens) {
            if (token.is(text)) {
                return true;
            }
        }
        return false;
    }

    /** The position of a token outside all brackets, or -1. */
    int find(String text) {
        for (int at = 0; at < tokens.size(); at = after(at)) {
            if (token(at).is(text)) {
                return at;
            }
        }
        return -1;
    }
}
