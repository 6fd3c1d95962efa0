package acct.formats.source;

import acct.formats.source.Macros.Macro;
import acct.formats.source.Token.Kind;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Expands macro uses. A budget that grows with the input stops expansions that multiply without end. */
final class MacroExpander {
    private static final int DEEPEST_ARGUMENT = 64;
    private static final int BUDGET_PER_TOKEN = 500;
    private static final int RESERVE = 1_000_000;

    private final Macros macros;
    private final Set<String> active = new HashSet<>();
    private long budget = RESERVE;
    private long spent;

    MacroExpander(Macros macros) {
        this.macros = macros;
    }

    /** The expansion, or the use itself if that is too large. */
    List<Token> expand(List<Token> use) {
        long granted = Math.min(Math.max(budget, 0), RESERVE) + (long) BUDGET_PER_TOKEN * use.size();
        budget = Math.min(granted, RESERVE + SourceLimits.MOST_TOKENS);
        spent += budget;
        active.clear();
        List<Token> expansion = expand(use, 0);
        spent -= budget;
        SourceLimits.require(spent, SourceLimits.MOST_MACRO_STEPS, "steps of macro expansion");
        return budget < 0 ? use : expansion;
    }

    private List<Token> expand(List<Token> tokens, int depth) {
        List<Token> output = new ArrayList<>();
        Deque<Token> input = new ArrayDeque<>(tokens);
        budget -= tokens.size();
        while (hasToken(input) && budget >= 0) {
            Token token = input.pop();
            Macro macro = depth > DEEPEST_ARGUMENT || active.contains(token.text()) ? null : macros.get(token.text());
            if (macro == null
                    || (macro.parameters() != null
                            && !(hasToken(input) && input.element().is("(")))) {
                output.add(token);
                continue;
            }
            List<Token> replacement = substitute(macro, arguments(macro, input), depth);
            active.add(macro.name());
            input.push(new Token(Kind.NEWLINE, macro.name(), 0, false));
            for (int i = replacement.size() - 1; i >= 0; i--) {
                Token next = replacement.get(i);
                input.push(i == 0 ? next.placed(next.line(), token.spaced()) : next);
            }
        }
        return output;
    }

    /** Passes the NEWLINE tokens that mark where a macro's replacement ends, after which it may expand again. */
    private boolean hasToken(Deque<Token> input) {
        while (!input.isEmpty() && input.element().kind() == Kind.NEWLINE) {
            active.remove(input.pop().text());
        }
        return !input.isEmpty();
    }

    private List<List<Token>> arguments(Macro macro, Deque<Token> input) {
        List<List<Token>> arguments = new ArrayList<>();
        if (macro.parameters() == null) {
            return arguments;
        }
        int most = macro.variadic() ? macro.parameters().size() : Integer.MAX_VALUE;
        input.pop();
        arguments.add(new ArrayList<>());
        int depth = 0;
        while (hasToken(input)) {
            Token token = input.pop();
            depth += token.is("(") ? 1 : token.is(")") ? -1 : 0;
            if (depth < 0) {
                break;
            } else if (depth == 0 && token.is(",") && arguments.size() < most) {
                arguments.add(new ArrayList<>());
            } else {
                arguments.get(arguments.size() - 1).add(token);
            }
        }
        return arguments;
    }

    private List<Token> substitute(Macro macro, List<List<Token>> arguments, int depth) {
        List<Token> output = new ArrayList<>();
        List<Token> body = macro.body();
        boolean leftIsEmpty = true;
        for (int i = 0; i < body.size() && budget >= 0; i++) {
            Token token = body.get(i);
            if (token.is("##")) {
                continue;
            }
            boolean pasted = Token.at(body, i - 1).is("##");
            List<Token> piece = List.of(token);
            if (token.is("#") && macro.parameter(Token.at(body, i + 1)) >= 0) {
                piece = List.of(stringify(argument(arguments, macro.parameter(body.get(++i)))));
            } else if (macro.parameter(token) >= 0) {
                piece = argument(arguments, macro.parameter(token));
                piece = pasted || Token.at(body, i + 1).is("##") ? piece : expand(piece, depth + 1);
            }
            append(output, piece, token.spaced(), pasted && !leftIsEmpty);
            leftIsEmpty = piece.isEmpty() && (leftIsEmpty || !pasted);
        }
        return output;
    }

    private void append(List<Token> output, List<Token> piece, boolean spaced, boolean paste) {
        budget--;
        for (int i = 0; i < piece.size(); i++) {
            Token token = piece.get(i);
            budget -= token.text().length();
            if (i == 0 && paste && output.get(output.size() - 1).isWord()) {
                Token left = output.remove(output.size() - 1);
                budget -= left.text().length();
                output.add(new Token(Kind.WORD, left.text() + token.text(), left.line(), left.spaced()));
            } else {
                output.add(i == 0 ? token.placed(token.line(), spaced) : token);
            }
        }
    }

    private static List<Token> argument(List<List<Token>> arguments, int index) {
        return index < arguments.size() ? arguments.get(index) : List.of();
    }

    private static Token stringify(List<Token> tokens) {
        String escaped = Token.spell(tokens, 0).replace("\\", "\\\\").replace("\"", "\\\"");
        return new Token(Kind.LITERAL, '"' + escaped + '"', 0, false);
    }
}
