package acct.formats.source;

import acct.formats.source.Directive.Body;
import acct.formats.source.Token.Kind;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Finds the names that Fortran statements may write. {@code f(x)} is a call unless the file shows f to be an array. */
final class FortranNameUse {
    private static final Set<String> GUARDS = Syntax.words("if where forall");
    private static final Set<String> READ_ONLY_STATEMENTS =
            Syntax.words("if then else elseif elsewhere end endif enddo select selectcase case exit cycle continue");
    private static final Set<String> PURE = Syntax.words("if elseif while case selectcase where elsewhere forall"
            + " concurrent abs dabs sqrt dsqrt exp dexp log dlog log10 sin dsin cos dcos tan asin acos atan atan2 sinh"
            + " cosh tanh erf erfc hypot min max dmin1 dmax1 amin1 amax1 mod modulo sign dsign int nint floor ceiling"
            + " real dble float cmplx dcmplx aimag dimag conjg dconjg merge sum product minval maxval minloc maxloc"
            + " any all count dot_product matmul transpose norm2 size lbound ubound huge tiny epsilon iand ior ieor"
            + " ishft btest present allocated associated");

    /** What lies between one pair of parentheses. */
    private static final class Frame {
        final boolean writes;
        /** The parts of the variable being read, such as a and b in {@code a(i)%b}. */
        final List<String> parts = new ArrayList<>();

        Frame(boolean writes) {
            this.writes = writes;
        }
    }

    private final Set<String> mentioned = new HashSet<>();
    private final Set<String> mayWrite = new HashSet<>();
    private final Set<String> arrays = new HashSet<>();
    private final FortranUnits units;
    private final int unit;

    private FortranNameUse(FortranUnits units, int unit) {
        this.units = units;
        this.unit = unit;
    }

    static Body of(List<Statement> statements, FortranUnits units, int unit, Macros macros, boolean oneBranchOnly) {
        FortranNameUse use = new FortranNameUse(units, unit);
        boolean incomplete = oneBranchOnly;
        for (Statement statement : statements) {
            use.read(statement);
            incomplete |= statement.kind() == Kind.INCLUDE;
        }
        return macros.body(use.mentioned, use.mayWrite, use.arrays, incomplete);
    }

    private void read(Statement statement) {
        int action = GUARDS.contains(statement.text(0)) && !statement.assignsAt(0) ? statement.after(1) : 0;
        String keyword = statement.text(action);
        int targetEnd = action;
        boolean writesAll = false;
        if (statement.assignsAt(action)) {
            targetEnd = statement.afterVariable(action);
        } else if (keyword.equals("do")) {
            targetEnd = statement.find("=");
        } else {
            // Calls, pointer assignments, associations, input and whatever is not understood.
            writesAll = !READ_ONLY_STATEMENTS.contains(keyword) || statement.contains("=>");
        }
        boolean named = statement.assignsAt(action) || statement.contains("=>");
        Deque<Frame> frames = new ArrayDeque<>(List.of(new Frame(false)));
        for (int i = 0; i < statement.tokens().size(); i++) {
            Token token = statement.token(i);
            Frame frame = frames.element();
            boolean target = frames.size() == 1 && i >= action && i < targetEnd;
            if (token.isWord() && !isKeyword(statement, i, action, named)) {
                mentioned.add(token.text());
                if (!statement.token(i - 1).is("%")) {
                    frame.parts.clear();
                }
                frame.parts.add(token.text());
                if (target || frame.writes || (writesAll && i >= action)) {
                    mayWrite.add(token.text());
                }
                Token next = statement.token(i + 1);
                if (next.opens() || next.is("%") || units.isArray(unit, token.text())) {
                    arrays.add(token.text());
                }
            } else if (token.opens()) {
                frames.push(new Frame(!target && isCall(statement, i, frame)));
            } else if (token.closes() && frames.size() > 1) {
                frames.pop();
            }
        }
    }

    /** @param named whether the statement's action starts with a variable, which may be spelt like a keyword */
    private static boolean isKeyword(Statement statement, int at, int action, boolean named) {
        if (at < action) {
            return at == 0;
        }
        String word = statement.text(at);
        boolean first =
                at == action && (READ_ONLY_STATEMENTS.contains(word) || word.equals("do") || word.equals("call"));
        return !named && (first || statement.token(0).is("end"));
    }

    private boolean isCall(Statement statement, int open, Frame frame) {
        String name = statement.text(open - 1);
        boolean member = statement.token(open - 2).is("%");
        if (!statement.token(open - 1).isWord() || units.isArray(unit, name) || (!member && PURE.contains(name))) {
            return false;
        }
        if (member) {
            // It may be a type-bound function, which is handed its object.
            mayWrite.addAll(frame.parts);
            frame.parts.clear();
        }
        return true;
    }
}
