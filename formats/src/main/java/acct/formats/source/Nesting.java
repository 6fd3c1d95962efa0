package acct.formats.source;

import acct.formats.source.Token.Kind;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Deque;

/**
 * Pairs openers with closers, by their position, when every branch of a conditional is read. Each branch starts from
 * the state at its {@code #if}; what later branches leave open ends where the first one's openers end.
 */
final class Nesting {
    static final int NONE = -1;

    private static final class Conditional {
        final int start;
        final int base;
        int branchStart;
        int result;

        Conditional(int start, int base) {
            this.start = start;
            this.base = base;
            branchStart = start;
            result = base;
        }
    }

    private final int[] parent;
    private final int[] end;
    private final int[] twin;
    private final Deque<Conditional> conditionals = new ArrayDeque<>();
    private int top = NONE;

    Nesting(int size) {
        parent = new int[size];
        end = new int[size];
        twin = new int[size];
        Arrays.fill(end, NONE);
        Arrays.fill(twin, NONE);
    }

    int top() {
        return top;
    }

    /** Where the innermost open conditional began, or NONE. */
    int conditionalStart() {
        return conditionals.isEmpty() ? NONE : conditionals.element().start;
    }

    int parent(int opener) {
        return parent[opener];
    }

    void open(int position) {
        parent[position] = top;
        top = position;
    }

    /** Ends the innermost opener, if there is one; NONE abandons it. */
    void close(int position) {
        if (top != NONE) {
            end[top] = position;
            top = parent[top];
        }
    }

    /** Takes note of a conditional's line, and passes over every other kind. */
    void branch(Kind kind, int position) {
        if (kind == Kind.IF) {
            conditionals.push(new Conditional(position, top));
            SourceLimits.require(conditionals.size(), SourceLimits.DEEPEST_CONDITIONAL, "nested conditionals");
        } else if ((kind == Kind.ELSE || kind == Kind.ENDIF) && !conditionals.isEmpty()) {
            Conditional conditional = conditionals.element();
            endBranch(conditional);
            conditional.branchStart = position;
            top = kind == Kind.ELSE ? conditional.base : conditionals.pop().result;
        }
    }

    private void endBranch(Conditional conditional) {
        if (conditional.result == conditional.base) {
            conditional.result = top;
            return;
        }
        int first = conditional.result;
        for (int opener = top; opener > conditional.branchStart && first != NONE; opener = parent[opener]) {
            twin[opener] = first;
            first = parent[first] > conditional.start ? parent[first] : first;
        }
    }

    /** For each position, where what it opens ends, or NONE. */
    int[] ends() {
        for (int i = 0; i < end.length; i++) {
            if (twin[i] != NONE) {
                end[i] = end[twin[i]] > i ? end[twin[i]] : NONE;
            }
        }
        return end;
    }
}
