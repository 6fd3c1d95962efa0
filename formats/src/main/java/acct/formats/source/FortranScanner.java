package acct.formats.source;

import acct.formats.source.DirectiveDraft.Fault;
import acct.formats.source.Token.Kind;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** Joins the lines of free- or fixed-form Fortran into statements, with markers for sites and conditionals. */
final class FortranScanner {
    private static final int COLUMN_6 = Language.CONTINUATION_COLUMN;
    private static final int CARD_WIDTH = 80;

    private final List<String> lines;
    private final Language form;
    private final Preprocessor preprocessor;
    private final List<Statement> output = new ArrayList<>();
    private final FortranDirectives directives;

    private final StringBuilder code = new StringBuilder();
    /** Markers met since the unfinished statement began; they follow it. */
    private final List<Statement> held = new ArrayList<>();

    private int firstLine;
    private int lastLine;
    private char openQuote;
    private boolean continued;
    private int number;
    private int sites;

    private FortranScanner(List<String> lines, Language form, Preprocessor preprocessor) {
        this.lines = lines;
        this.form = form;
        this.preprocessor = preprocessor;
        directives = new FortranDirectives(form == Language.FIXED_FORM);
    }

    static List<Statement> scan(List<String> lines, Language form, Preprocessor preprocessor) {
        FortranScanner scanner = new FortranScanner(lines, form, preprocessor);
        while (scanner.number < lines.size()) {
            scanner.line(lines.get(scanner.number++));
        }
        scanner.directives.finish();
        scanner.finishStatement();
        return scanner.output;
    }

    private void line(String written) {
        int indent = Language.indentOf(written);
        boolean inColumn6 = form == Language.FIXED_FORM && indent == COLUMN_6 && written.startsWith("     ");
        if (written.startsWith("#", indent) && !inColumn6) {
            preprocessorLine();
            return;
        } else if (preprocessor.skipping() || indent == written.length()) {
            return;
        } else if (written.startsWith("/*", indent) && !inColumn6 && !continued) {
            // The C preprocessor removes these comments from Fortran too.
            while (number < lines.size() && !lines.get(number - 1).contains("*/")) {
                number++;
            }
            return;
        }
        String word = written.substring(indent, Token.wordEnd(written, indent));
        String macro = preprocessor.macros.get(word) != null && preprocessor.macros.needsExpansion(word) ? word : null;
        String line = form == Language.FIXED_FORM ? withoutCardNumber(written) : written;
        if (macro != null) {
            line = written.substring(0, indent) + Token.spell(expand(written), 0);
        }
        String text = line.strip();
        boolean continuationMark = inColumn6 && !text.regionMatches(true, 0, "!$acc ", 0, 6);
        if (form.hasCommentInColumnOne(line) || (!continuationMark && (text.startsWith("!") || text.startsWith("$")))) {
            comment(text, macro == null && indent > 0, macro);
        } else if (!text.isEmpty()) {
            directives.finish();
            if (form == Language.FIXED_FORM) {
                fixedFormCode(line);
            } else {
                append(continued && text.startsWith("&") ? text.substring(1) : " " + text);
                if (!continued) {
                    finishStatement();
                }
            }
        }
    }

    private List<Token> expand(String line) {
        List<Token> expansion = preprocessor.expander.expand(Lexer.tokens(line, true));
        preprocessor.keep(expansion.size());
        return expansion;
    }

    /** Long lines are common, by a compiler flag; so columns 73 to 80 are dropped only if they hold a serial number. */
    private static String withoutCardNumber(String line) {
        boolean numbered = line.length() == CARD_WIDTH
                && Token.wordEnd(line, Language.FIXED_WIDTH) == CARD_WIDTH
                && Character.isDigit(line.charAt(CARD_WIDTH - 1));
        return numbered ? line.substring(0, Language.FIXED_WIDTH) : line;
    }

    private void preprocessorLine() {
        int first = number;
        while (number < lines.size() && lines.get(number - 1).stripTrailing().endsWith("\\")) {
            number++;
        }
        List<Token> tokens = Lexer.of(lines.subList(first - 1, number)).nextLine();
        if (Token.at(tokens, 1).is("include")) {
            finishStatement();
        }
        Kind marker = preprocessor.accept(tokens, number);
        if (marker != null) {
            directives.cross(marker);
            add(Statement.marker(marker, first, null));
        } else if (!preprocessor.skipping()
                && Token.at(tokens, 1).is("pragma")
                && Token.at(tokens, 2).is("acc")) {
            lookalike(first, Lookalikes.ofPragmaInFortran(Token.spell(tokens, 3)));
        }
    }

    private void comment(String text, boolean indented, @Nullable String macro) {
        boolean sentinel = text.regionMatches(true, 1, "$acc", 0, 4) && !text.startsWith("$");
        boolean fixed = form == Language.FIXED_FORM;
        if (sentinel && fixed && indented) {
            String problem = "in fixed form the sentinel must start in column 1";
            lookalike(number, Lookalikes.ofMisplacedSentinel(FortranDirectives.clean(text.substring(5)), problem));
        } else if (sentinel && (Token.wordEnd(text, 5) == 5 || (fixed && directives.takesColumn6(text)))) {
            preprocessor.keep(Lexer.tokens(text, true).size());
            DirectiveDraft site = directives.accept(text.substring(5), number, macro);
            if (site != null) {
                add(Statement.marker(Kind.SITE, number, site));
            }
        } else if (text.indexOf('$') >= 0 || text.regionMatches(true, 1, "acc", 0, 3)) {
            lookalike(number, Lookalikes.ofComment(FortranDirectives.clean(text, 2)));
        }
    }

    private void lookalike(int line, @Nullable Fault fault) {
        if (fault != null) {
            DirectiveDraft site = new DirectiveDraft(line, number, null);
            site.fault = fault;
            add(Statement.marker(Kind.SITE, line, site));
        }
    }

    private void add(Statement marker) {
        SourceLimits.requireDirectives(marker.site() == null ? sites : ++sites);
        (code.length() == 0 ? output : held).add(marker);
    }

    private void fixedFormCode(String line) {
        boolean afterTab = line.length() > 1 && line.charAt(0) == '\t' && "123456789".indexOf(line.charAt(1)) >= 0;
        boolean marked = line.startsWith("     ") && Language.indentOf(line) == COLUMN_6;
        if (!afterTab && (!marked || line.charAt(COLUMN_6) == '0')) {
            finishStatement();
        }
        append(line.substring(afterTab ? 2 : marked ? COLUMN_6 + 1 : 0));
    }

    /** Adds a line's code without its comment and its closing ampersand. */
    private void append(String text) {
        firstLine = code.length() == 0 ? number : firstLine;
        lastLine = number;
        int end = 0;
        for (; end < text.length() && (openQuote != 0 || text.charAt(end) != '!'); end++) {
            char c = text.charAt(end);
            openQuote = c == openQuote ? 0 : openQuote == 0 && (c == '"' || c == '\'') ? c : openQuote;
        }
        String part = text.substring(0, end).stripTrailing();
        continued = part.endsWith("&");
        code.append(part, 0, part.length() - (continued ? 1 : 0));
        if (text.regionMatches(true, end, "!$acc ", 0, 6)) {
            String problem = "a directive needs a line of its own";
            lookalike(
                    number, Lookalikes.ofMisplacedSentinel(FortranDirectives.clean(text.substring(end + 5)), problem));
        }
    }

    private void finishStatement() {
        String text = code.toString();
        List<Token> tokens = Lexer.tokens(text.toLowerCase(Locale.ROOT), true);
        preprocessor.keep(tokens.size());
        if (tokens.size() == 2
                && tokens.get(0).is("include")
                && tokens.get(1).text().length() > 2) {
            String name = Lexer.tokens(text, true).get(1).text();
            preprocessor.include(name.substring(1, Math.max(1, name.length() - 1)), true);
            output.add(Statement.marker(Kind.INCLUDE, firstLine, null));
        } else {
            int start = 0;
            for (int i = 0; i <= tokens.size(); i++) {
                if (i == tokens.size() || tokens.get(i).is(";")) {
                    if (i > start) {
                        output.add(Statement.of(tokens.subList(start, i), firstLine, lastLine));
                    }
                    start = i + 1;
                }
            }
        }
        output.addAll(held);
        held.clear();
        code.setLength(0);
        openQuote = 0;
        continued = false;
    }
}
