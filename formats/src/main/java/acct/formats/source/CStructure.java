package acct.formats.source;

import acct.formats.source.Directive.Body;
import acct.formats.source.SourceFile.Function;
import acct.formats.source.Token.Kind;
import java.util.ArrayList;
import java.util.List;

/** Gives the sites of a C or C++ file their extent, their body and their function. */
final class CStructure {
    private final List<Token> tokens = new ArrayList<>();
    private final int[] closers;
    private final int[] statementEnds;
    private final int[] conditionalStarts;

    private CStructure(List<Token> scanned) {
        Nesting braces = new Nesting(scanned.size());
        Nesting parentheses = new Nesting(scanned.size());
        conditionalStarts = new int[scanned.size()];
        for (Token token : scanned) {
            int at = tokens.size();
            if (token.kind() == Kind.IF || token.kind() == Kind.ELSE || token.kind() == Kind.ENDIF) {
                braces.branch(token.kind(), at - 1);
                parentheses.branch(token.kind(), at - 1);
                continue;
            }
            tokens.add(token);
            conditionalStarts[at] = braces.conditionalStart();
            if (token.opens()) {
                (token.is("{") ? braces : parentheses).open(at);
            } else if (token.closes()) {
                (token.is("}") ? braces : parentheses).close(at);
            }
        }
        closers = braces.ends();
        int[] others = parentheses.ends();
        for (int i = 0; i < closers.length; i++) {
            closers[i] = Math.max(closers[i], others[i]);
        }
        statementEnds = new int[tokens.size()];
    }

    static List<Function> analyze(List<Token> scanned, List<String> lines, Macros macros, List<DirectiveDraft> sites) {
        CStructure structure = new CStructure(scanned);
        List<Function> functions = CFunctions.find(structure.tokens, structure.closers, lines);
        if (!sites.isEmpty()) {
            structure.findStatementEnds();
            structure.findConstructs(sites, macros);
        }
        int next = 0;
        for (DirectiveDraft site : sites) {
            while (next < functions.size() && functions.get(next).endLine() < site.line) {
                next++;
            }
            if (next < functions.size() && functions.get(next).line() <= site.line) {
                site.function = functions.get(next).name();
            }
        }
        return functions;
    }

    private void findConstructs(List<DirectiveDraft> sites, Macros macros) {
        int next = 0;
        int computeEnd = -1;
        Body body = Body.EMPTY;
        for (int i = 0; i < tokens.size(); i++) {
            DirectiveDraft site = tokens.get(i).kind() == Kind.SITE ? sites.get(next++) : null;
            if (site != null && site.syntax != null && site.syntax.opensConstruct()) {
                int end = statementEnds[i];
                site.endLine = tokens.get(end).line();
                if (site.syntax.isCompute()) {
                    // Compute constructs nest only as branches of a conditional, which share their statements.
                    if (i > computeEnd) {
                        body = CNameUse.of(tokens.subList(i + 1, end + 1), macros, startsInOneBranch(i, end));
                        computeEnd = end;
                    }
                    site.body = end <= computeEnd ? body : Body.EMPTY;
                }
            }
        }
    }

    /** Whether a conditional between a directive and its statement may hold another statement for it. */
    private boolean startsInOneBranch(int site, int end) {
        int first = site;
        while (first < end && tokens.get(first).kind() == Kind.SITE) {
            first++;
        }
        return conditionalStarts[first] >= site;
    }

    /** Works backwards, so that a statement's parts are known before it and nesting needs no recursion. */
    private void findStatementEnds() {
        int[] semicolons = new int[tokens.size() + 1];
        semicolons[tokens.size()] = tokens.size() - 1;
        for (int i = tokens.size() - 1; i >= 0; i--) {
            Token token = tokens.get(i);
            semicolons[i] = token.is(";") ? i : token.is("}") ? i - 1 : semicolons[Math.max(i, closers[i]) + 1];
            statementEnds[i] = statementEnd(i, semicolons[i]);
        }
    }

    private int statementEnd(int start, int semicolon) {
        Token token = tokens.get(start);
        if (token.is("{")) {
            return closers[start] == Nesting.NONE ? tokens.size() - 1 : closers[start];
        } else if (token.kind() == Kind.SITE || token.is("else")) {
            return endOf(start + 1);
        } else if (!token.isWord()) {
            return semicolon;
        } else if (token.is("do")) {
            return endOf(endOf(start + 1) + 1);
        }
        int head = is(start + 1, "constexpr") ? start + 2 : start + 1;
        int rest = is(head, "(") ? Math.max(head, closers[head]) + 1 : is(head, ":") ? head + 1 : head;
        if (token.is("if")) {
            return is(endOf(rest) + 1, "else") ? endOf(endOf(rest) + 1) : endOf(rest);
        }
        // A loop, a switch, a label, or a macro that stands for a loop's head.
        boolean heads = rest > head
                ? !is(rest, "=") && (Token.at(tokens, rest).isWord() || token.is("for") || token.is("while"))
                : is(rest, "for");
        return heads || is(rest, "{") || Token.at(tokens, rest).kind() == Kind.SITE ? endOf(rest) : semicolon;
    }

    private int endOf(int start) {
        return start < tokens.size() ? statementEnds[start] : tokens.size() - 1;
    }

    private boolean is(int index, String text) {
        return Token.at(tokens, index).is(text);
    }
}
