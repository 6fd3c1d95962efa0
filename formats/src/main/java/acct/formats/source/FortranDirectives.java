package acct.formats.source;

import acct.formats.source.Token.Kind;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** Joins Fortran's sentinel lines into directives. */
final class FortranDirectives {
    private final boolean fixedForm;
    private final StringBuilder text = new StringBuilder();
    private @Nullable DirectiveDraft site;
    private boolean continued;
    private boolean inOtherBranch;

    FortranDirectives(boolean fixedForm) {
        this.fixedForm = fixedForm;
    }

    static String clean(String line) {
        return clean(line, 0);
    }

    /** The text with single blanks, up to a comment that starts at or after {@code from}. */
    static String clean(String line, int from) {
        int comment = line.indexOf('!', from);
        return Token.spell(Lexer.tokens(comment < 0 ? line : line.substring(0, comment), true), 0);
    }

    /** Whether a letter or digit right after a fixed-form sentinel is a mark in column 6, not the start of a name. */
    boolean takesColumn6(String line) {
        return line.charAt(5) == '0' || (site != null && Syntax.parse(clean(line.substring(5)), true) == null);
    }

    void cross(Kind marker) {
        inOtherBranch |= marker == Kind.ELSE;
    }

    /** Takes what follows a sentinel, and returns the site if a new one starts; {@link #finish} completes it. */
    @Nullable
    DirectiveDraft accept(String rest, int line, @Nullable String macro) {
        int comment = rest.indexOf('!', fixedForm ? 1 : 0);
        String part = comment < 0 ? rest : rest.substring(0, comment);
        boolean marked = fixedForm
                ? !part.isEmpty() && " \t0".indexOf(part.charAt(0)) < 0
                : part.strip().startsWith("&");
        if (fixedForm) {
            part = part.isEmpty() ? part : part.substring(1);
        } else {
            part = marked ? part.substring(part.indexOf('&') + 1) : part;
        }
        if (part.isBlank() && !marked) {
            return null;
        }
        DirectiveDraft started = null;
        if (site == null || !(marked || continuesWith(part))) {
            finish();
            started = new DirectiveDraft(line, line, macro);
            site = started;
        }
        site.lastLine = line;
        part = part.stripTrailing();
        continued = part.endsWith("&");
        // Compilers accept a clause right after "!$acc&", so only a break inside a word joins without a blank.
        text.append(startsWithClause(part) && endsWithWholeWord() ? " " : "");
        text.append(part, 0, part.length() - (continued ? 1 : 0));
        inOtherBranch = false;
        return started;
    }

    /** After an {@code #else} a line may be another start of the directive, or another last line of it. */
    private boolean continuesWith(String part) {
        if (!inOtherBranch) {
            return continued;
        }
        return Syntax.parse(clean(part), true) == null && (continued || startsWithClause(part.strip()));
    }

    private static boolean startsWithClause(String part) {
        String word = part.substring(0, Token.wordEnd(part, 0)).toLowerCase(Locale.ROOT);
        return Syntax.isClause(word) || word.equals("loop");
    }

    private boolean endsWithWholeWord() {
        int start = text.length();
        while (start > 0 && text.length() - start < 16 && Token.isWordPart(text.charAt(start - 1))) {
            start--;
        }
        String word = text.substring(start).toLowerCase(Locale.ROOT);
        return word.isEmpty() || Syntax.NAMES.contains(word) || Syntax.isClause(word);
    }

    void finish() {
        if (site != null) {
            String whole = clean(text.toString());
            site.syntax = Syntax.parse(whole, true);
            site.fault = site.syntax == null ? Lookalikes.ofUnknownName(whole, true) : null;
            site = null;
            text.setLength(0);
        }
    }
}
