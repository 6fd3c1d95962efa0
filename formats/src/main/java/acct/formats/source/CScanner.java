package acct.formats.source;

import acct.formats.source.Token.Kind;
import java.util.ArrayList;
import java.util.List;

/** Turns C or C++ into tokens with a SITE token for each site. Only macros that may hold a pragma are expanded. */
final class CScanner {
    private final Preprocessor preprocessor;
    private final List<DirectiveDraft> sites;
    private final List<Token> output = new ArrayList<>();
    private final List<Token> use = new ArrayList<>();
    private int useDepth;

    private CScanner(Preprocessor preprocessor, List<DirectiveDraft> sites) {
        this.preprocessor = preprocessor;
        this.sites = sites;
    }

    static List<Token> scan(List<String> lines, Preprocessor preprocessor, List<DirectiveDraft> sites) {
        CScanner scanner = new CScanner(preprocessor, sites);
        for (Lexer lexer = Lexer.of(lines); lexer.hasMore(); ) {
            scanner.line(lexer.nextLine(), lexer.line());
        }
        scanner.finishUse();
        return scanner.output;
    }

    private void line(List<Token> line, int lastLine) {
        Token first = Token.at(line, 0);
        if (first.is("#")) {
            finishUse();
            Kind marker = preprocessor.accept(line, lastLine);
            if (marker != null) {
                output.add(Token.marker(marker, first.line()));
            } else if (!preprocessor.skipping() && Token.at(line, 1).is("pragma")) {
                pragma(line.subList(2, line.size()), new DirectiveDraft(first.line(), lastLine, null));
            }
        } else if (preprocessor.skipping()) {
            return;
        } else if (first.is("!") && Token.at(line, 1).text().equalsIgnoreCase("$acc")) {
            finishUse();
            DirectiveDraft site = new DirectiveDraft(first.line(), lastLine, null);
            site.fault = Lookalikes.ofSentinelInC(Token.spell(line, 2));
            add(site);
        } else {
            preprocessor.keep(line.size());
            for (Token token : line) {
                code(token);
            }
        }
    }

    /** Gathers a macro's name with the parentheses that follow it. */
    private void code(Token token) {
        if (!use.isEmpty() && (useDepth > 0 || token.is("("))) {
            use.add(token);
            useDepth += token.is("(") ? 1 : token.is(")") ? -1 : 0;
            if (useDepth == 0) {
                finishUse();
            }
            return;
        }
        finishUse();
        int last = output.size() - 1;
        if (token.isWord() && preprocessor.macros.needsExpansion(token.text())) {
            use.add(token);
        } else if (token.isNumber()
                && Token.at(output, last).is(",")
                && Token.at(output, last - 1).isNumber()) {
            // A generated table may hold millions of numbers, and the first stands for them all.
            output.remove(last);
            preprocessor.keep(-2);
        } else {
            output.add(token);
        }
    }

    private void finishUse() {
        if (use.isEmpty()) {
            return;
        }
        Token name = use.get(0);
        int lastLine = use.get(use.size() - 1).line();
        String macro = isOperator(name) ? null : name.text();
        List<Token> expansion = preprocessor.expander.expand(use);
        preprocessor.keep(expansion.size() - use.size());
        int i = 0;
        while (i < expansion.size()) {
            Token token = expansion.get(i++);
            if (isOperator(token) && Token.at(expansion, i).is("(")) {
                int close = closer(expansion, i);
                pragma(
                        operand(token, expansion.subList(i + 1, close)),
                        new DirectiveDraft(name.line(), lastLine, macro));
                i = close + 1;
            } else {
                output.add(token.placed(i < expansion.size() ? name.line() : lastLine, token.spaced()));
            }
        }
        use.clear();
        useDepth = 0;
    }

    private static boolean isOperator(Token token) {
        return token.is("_Pragma") || token.is("__pragma");
    }

    private static int closer(List<Token> tokens, int open) {
        int at = open;
        for (int depth = 0; at < tokens.size(); at++) {
            depth += tokens.get(at).is("(") ? 1 : tokens.get(at).is(")") ? -1 : 0;
            if (depth == 0) {
                break;
            }
        }
        return at;
    }

    private static List<Token> operand(Token operator, List<Token> inside) {
        return operator.is("_Pragma") ? Lexer.tokens(Preprocessor.unquote(Token.spell(inside, 0)), false) : inside;
    }

    private void pragma(List<Token> tokens, DirectiveDraft site) {
        preprocessor.keep(tokens.size());
        if (Token.at(tokens, 0).is("acc")) {
            String text = directiveText(tokens);
            site.syntax = Syntax.parse(text, false);
            site.fault = site.syntax == null ? Lookalikes.ofUnknownName(text, false) : null;
        } else {
            site.fault = Lookalikes.ofPragma(Token.spell(tokens, 0));
        }
        add(site);
    }

    /** Compilers expand macros after {@code acc}; that matters here only where one supplies the directive's name. */
    private String directiveText(List<Token> tokens) {
        boolean named = preprocessor.macros.get(Token.at(tokens, 1).text()) == null;
        return Token.spell(named ? tokens : preprocessor.expander.expand(tokens), 1);
    }

    private void add(DirectiveDraft site) {
        if (site.syntax != null || site.fault != null) {
            sites.add(site);
            SourceLimits.requireDirectives(sites.size());
            output.add(Token.marker(Kind.SITE, site.lastLine));
        }
    }
}
