package acct.formats.source;

import acct.formats.source.SourceFile.Function;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Finds function definitions in C and C++. Lambdas and local classes count as part of the function around them. */
final class CFunctions {
    private static final Set<String> NOT_NAMES = Syntax.words("__attribute__ __attribute __declspec alignas _Alignas"
            + " noexcept throw decltype requires __launch_bounds__ asm __asm__ if for while switch catch typeof");
    private static final Set<String> SCOPES =
            Syntax.words("namespace class struct union enum public private protected");
    private static final int LONGEST_OPERATOR = 8;

    private final List<Token> tokens;
    private final int[] closers;
    private final List<String> lines;
    private final List<Function> functions = new ArrayList<>();

    /** The last word outside template arguments. */
    private Token word = Token.NONE;

    private @Nullable Token name;
    private @Nullable Token oldStyleName;
    private int angleDepth;
    private boolean inMemberInitializers;
    private boolean inValue;

    private CFunctions(List<Token> tokens, int[] closers, List<String> lines) {
        this.tokens = tokens;
        this.closers = closers;
        this.lines = lines;
    }

    static List<Function> find(List<Token> tokens, int[] closers, List<String> lines) {
        CFunctions finder = new CFunctions(tokens, closers, lines);
        int at = 0;
        while (at < tokens.size()) {
            at = finder.step(at) + 1;
        }
        return finder.functions;
    }

    /** Reads one piece of a declaration, and returns its last token. */
    private int step(int at) {
        Token token = tokens.get(at);
        Token previous = Token.at(tokens, at - 1);
        if (token.is("{")) {
            return brace(at, previous);
        } else if (token.is(";") || token.is("}")) {
            oldStyleName = name != null ? name : oldStyleName;
            reset();
        } else if (token.is("(") || token.is("[")) {
            parameters(at, previous);
            return Math.max(at, closers[at]);
        } else if (token.is("operator")) {
            return operator(at);
        } else if (token.is("<") && previous.isWord() && !inValue) {
            angleDepth++;
        } else if (angleDepth > 0) {
            angleDepth -= token.is(">") ? 1 : 0;
        } else if (SCOPES.contains(token.text())) {
            oldStyleName = name != null ? name : oldStyleName;
            name = null;
        } else if (token.isWord() && !inValue) {
            word = previous.is("~") ? new Token(token.kind(), "~" + token.text(), token.line(), true) : token;
        } else {
            inMemberInitializers |= token.is(":") && name != null;
            inValue |= token.is("=");
        }
        return at;
    }

    private void parameters(int at, Token previous) {
        if (inValue) {
            // A lambda outside any function goes by the name of its variable.
            name = tokens.get(at).is("[") && previous.is("=") ? word : name;
        } else if (tokens.get(at).is("(")
                && (previous.isWord() || previous.is(">"))
                && angleDepth == 0
                && !inMemberInitializers
                && !NOT_NAMES.contains(word.text())) {
            name = word;
        }
    }

    private int operator(int at) {
        int open = at + 2;
        while (open < at + LONGEST_OPERATOR && !Token.at(tokens, open).is("(")) {
            open++;
        }
        if (!Token.at(tokens, open).is("(")) {
            return at;
        }
        String symbol = Token.spell(tokens.subList(at + 1, open), 0);
        Token keyword = tokens.get(at);
        String text = "operator" + (tokens.get(at + 1).isWord() ? " " + symbol : symbol.replace(" ", ""));
        name = new Token(keyword.kind(), text, keyword.line(), true);
        return Math.max(open, closers[open]);
    }

    private int brace(int at, Token previous) {
        Token found = previous.is(";") ? oldStyleName : name;
        if ((inMemberInitializers && (previous.isWord() || previous.is(">"))) || (inValue && found == null)) {
            return Math.max(at, closers[at]);
        }
        reset();
        if (found == null || !found.isWord()) {
            return at;
        }
        int end = closers[at] == Nesting.NONE ? braceInColumnOne(at) : closers[at];
        functions.add(new Function(found.text(), found.line(), tokens.get(end).line()));
        oldStyleName = null;
        return end;
    }

    /** Where macros or conditionals hide a brace, the layout is the best witness left. */
    private int braceInColumnOne(int from) {
        int at = from;
        while (at < tokens.size() - 1
                && !(tokens.get(at).is("}")
                        && lines.get(tokens.get(at).line() - 1).startsWith("}"))) {
            at++;
        }
        return at;
    }

    private void reset() {
        name = null;
        angleDepth = 0;
        inMemberInitializers = false;
        inValue = false;
    }
}
