package acct.formats.source;

import acct.formats.source.Directive.Body;
import acct.formats.source.Token.Kind;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Finds the names that C or C++ statements may write. Types are unknown, so any assignment may copy a pointer: after
 * {@code p = a}, a write through more subscripts or stars than that assignment had is a write to {@code a} too.
 */
final class CNameUse {
    private static final int ANY_DEPTH = Integer.MAX_VALUE;
    private static final Set<String> CONTROL = Syntax.words("if for while switch sizeof");
    private static final Set<String> TYPES = Syntax.words("void char short int long float double signed unsigned bool");
    private static final Set<String> OTHER_KEYWORDS =
            Syntax.words("else do return break continue case goto const constexpr static auto struct");
    private static final Set<String> UPDATES = Syntax.words("+= -= *= /= %= &= |= ^= <<= >>=");
    private static final Set<String> PURE = Syntax.words("abs labs llabs fabs sqrt rsqrt cbrt pow exp exp2 expm1 log"
            + " log2 log10 log1p sin cos tan asin acos atan atan2 sinh cosh tanh asinh acosh atanh hypot erf erfc"
            + " tgamma floor ceil round lround trunc rint fmod fma fmin fmax fdim min max copysign ldexp isnan isinf"
            + " isfinite creal cimag cabs conj cexp");

    /** An assignment, through {@code depth} subscripts or stars; -1 where it initialises a pointer or reference. */
    private record Flow(int depth, List<String> sources) {}

    /** What lies between one pair of brackets. The positions are those in {@link #operands}. */
    private static final class Frame {
        final Token opener;
        final Token before;
        final boolean call;
        final int start;
        int operandStart;
        int depth;
        boolean declaresPointer;
        boolean stepped;
        boolean addressed;

        @Nullable
        Flow flow;

        Frame(Token opener, Token before, boolean call, int start) {
            this.opener = opener;
            this.before = before;
            this.call = call;
            this.start = start;
            operandStart = start;
        }
    }

    private final Set<String> mentioned = new HashSet<>();
    private final Map<String, Integer> writeDepths = new HashMap<>();
    private final Map<String, List<Flow>> flowsInto = new HashMap<>();

    /** The names in the expressions that are still open, less those in finished subscripts. */
    private final List<String> operands = new ArrayList<>();

    private final Deque<Frame> outer = new ArrayDeque<>();
    private Frame frame = new Frame(Token.NONE, Token.NONE, false, 0);

    static Body of(List<Token> tokens, Macros macros, boolean oneBranchOnly) {
        CNameUse use = new CNameUse();
        boolean incomplete = oneBranchOnly;
        for (int i = 0; i < tokens.size(); i++) {
            use.step(tokens, i);
            incomplete |= tokens.get(i).kind() == Kind.INCLUDE;
        }
        use.endExpression();
        use.followFlows();
        incomplete |= !use.outer.isEmpty();
        Set<String> mayWrite = new HashSet<>(use.mentioned);
        mayWrite.retainAll(use.writeDepths.keySet());
        Set<String> arrays = new HashSet<>(mayWrite);
        arrays.removeIf(name -> use.writeDepths.getOrDefault(name, 0) == 0);
        return macros.body(use.mentioned, mayWrite, arrays, incomplete);
    }

    private void step(List<Token> tokens, int at) {
        Token token = tokens.get(at);
        Token previous = Token.at(tokens, at - 1);
        if (isName(token)) {
            mentioned.add(token.text());
            operands.add(token.text());
        } else if (token.opens()) {
            outer.push(frame);
            frame = new Frame(token, previous, isCall(tokens, at), operands.size());
        } else if (token.closes() && !outer.isEmpty()) {
            close();
        } else if (token.is("++") || token.is("--")) {
            frame.stepped = true;
        } else if (token.is(".") || token.is("->")) {
            frame.depth += previous.is("this") ? 0 : 1;
        } else if (token.is("return")) {
            // A lambda may return a reference.
            frame.addressed = true;
        } else if (token.is("=") || UPDATES.contains(token.text()) || (token.is(":") && frame.before.is("for"))) {
            assign(!UPDATES.contains(token.text()));
        } else if (token.is(";") || (token.is(",") && frame.flow != null)) {
            endExpression();
            drop(frame.start);
        } else if (token.is("*") || token.is("&") || token.is("&&")) {
            starOrAmpersand(token, previous);
        } else if (token.kind() == Kind.PUNCTUATION && !token.is("::")) {
            endOperand();
            frame.depth = token.is(",") ? 0 : frame.depth;
        }
    }

    private static boolean isName(Token token) {
        String text = token.text();
        return token.isWord() && !CONTROL.contains(text) && !TYPES.contains(text) && !OTHER_KEYWORDS.contains(text);
    }

    private static boolean isCall(List<Token> tokens, int open) {
        Token callee = Token.at(tokens, open - 1);
        Token before = Token.at(tokens, open - 2);
        if (tokens.get(open).is("[")) {
            return false;
        } else if (isName(callee)) {
            String name = callee.text();
            boolean pure =
                    PURE.contains(name) || (name.endsWith("f") && PURE.contains(name.substring(0, name.length() - 1)));
            return !pure || before.is(".") || before.is("->");
        } else if (callee.is(">")) {
            return !Token.at(tokens, open - 4).is("static_cast") || !TYPES.contains(before.text());
        }
        return tokens.get(open).is("(") && callee.closes() && !TYPES.contains(before.text());
    }

    private void starOrAmpersand(Token token, Token previous) {
        boolean afterOperand = isName(previous) || previous.kind() == Kind.LITERAL || previous.is("]");
        // Left of an assignment, only a declaration has one of these after a word.
        frame.declaresPointer |= (previous.isWord() && !previous.is("else")) || previous.is(">") || previous.is(",");
        if (afterOperand) {
            endOperand();
        } else if (token.is("*")) {
            frame.depth++;
        } else if (token.is("&")) {
            frame.addressed = true;
        }
    }

    private void close() {
        Frame inner = frame;
        int depth = inner.depth;
        if (inner.flow != null && !CONTROL.contains(inner.before.text())) {
            // The value of an assignment in brackets is used again, in ways not followed here.
            writeAndDrop(inner.start);
        }
        endExpression();
        frame = outer.pop();
        if (inner.call) {
            writeAndDrop(frame.operandStart);
        } else if (inner.opener.is("[")) {
            drop(inner.start);
            frame.depth++;
        } else if (CONTROL.contains(inner.before.text())) {
            drop(inner.start);
        } else {
            frame.depth += depth;
            // As in double (*p)[3].
            frame.declaresPointer |=
                    inner.opener.is("(") && (TYPES.contains(inner.before.text()) || inner.before.is("const"));
        }
    }

    private void assign(boolean copies) {
        int depth = frame.depth;
        boolean declaresPointer = frame.declaresPointer;
        endExpression();
        List<String> targets = operands.subList(frame.start, operands.size());
        Flow flow = new Flow(declaresPointer ? -1 : depth, new ArrayList<>());
        // Where the target is lost from sight, as in f(x) = a, the empty name stands in and takes every flow.
        for (String target : targets.isEmpty() ? List.of("") : targets) {
            write(target, target.isEmpty() ? ANY_DEPTH : depth);
            if (copies) {
                flowsInto.computeIfAbsent(target, name -> new ArrayList<>()).add(flow);
            }
        }
        drop(frame.start);
        frame.flow = flow;
    }

    private void endOperand() {
        if (frame.stepped && !frame.addressed && frame.depth == 0 && operands.size() == frame.operandStart + 1) {
            write(operands.get(frame.operandStart), 0);
        } else if (frame.stepped || frame.addressed) {
            writeAndDrop(frame.operandStart);
        }
        frame.stepped = false;
        frame.addressed = false;
        frame.operandStart = operands.size();
    }

    private void endExpression() {
        endOperand();
        if (frame.flow != null) {
            frame.flow.sources().addAll(operands.subList(frame.start, operands.size()));
        }
        frame.flow = null;
        frame.depth = 0;
        frame.declaresPointer = false;
    }

    private void write(String name, int depth) {
        writeDepths.put(name, Math.max(depth, writeDepths.getOrDefault(name, 0)));
    }

    private void writeAndDrop(int from) {
        for (String name : operands.subList(from, operands.size())) {
            write(name, ANY_DEPTH);
        }
        drop(from);
    }

    private void drop(int from) {
        operands.subList(from, operands.size()).clear();
        frame.operandStart = Math.min(frame.operandStart, from);
    }

    private void followFlows() {
        Deque<String> work = new ArrayDeque<>(flowsInto.keySet());
        while (!work.isEmpty()) {
            String target = work.pop();
            for (Flow flow : flowsInto.getOrDefault(target, List.of())) {
                if (writeDepths.getOrDefault(target, 0) > flow.depth()) {
                    for (String source : flow.sources()) {
                        if (writeDepths.getOrDefault(source, 0) != ANY_DEPTH) {
                            write(source, ANY_DEPTH);
                            work.push(source);
                        }
                    }
                    flow.sources().clear();
                }
            }
        }
    }
}
