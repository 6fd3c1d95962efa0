package acct.formats.source;

import acct.formats.source.Directive.Body;
import acct.formats.source.Directive.Clause;
import acct.formats.source.SourceFile.Function;
import acct.formats.source.Token.Kind;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Set;

/** Gives the sites of a Fortran file their extent, their body and their program unit. */
final class FortranStructure {
    private static final int NONE = Nesting.NONE;
    private static final int MOST_UNCLOSED = 8;
    private static final Set<String> DATA_CLAUSES = Syntax.words("copy copyin copyout create present deviceptr");

    private final List<Statement> statements;
    private final FortranUnits units;
    private final Nesting loops;
    private final Nesting blocks;
    private final BitSet assignments = new BitSet();
    private final int[] unitAt;
    private final int[] conditionalStarts;

    private FortranStructure(List<Statement> statements) {
        this.statements = statements;
        units = new FortranUnits(statements);
        loops = new Nesting(statements.size());
        blocks = new Nesting(statements.size());
        unitAt = new int[statements.size()];
        conditionalStarts = new int[statements.size()];
    }

    static List<Function> analyze(List<Statement> statements, Macros macros, List<DirectiveDraft> sites) {
        FortranStructure structure = new FortranStructure(statements);
        for (int i = 0; i < statements.size(); i++) {
            structure.step(i, sites);
        }
        if (!sites.isEmpty()) {
            structure.finishSites(structure.constructEnds(), macros);
        }
        return structure.units.functions();
    }

    private void step(int at, List<DirectiveDraft> sites) {
        Statement statement = statements.get(at);
        units.nesting.branch(statement.kind(), at);
        loops.branch(statement.kind(), at);
        blocks.branch(statement.kind(), at);
        unitAt[at] = units.nesting.top();
        conditionalStarts[at] = loops.conditionalStart();
        DirectiveDraft site = statement.site();
        if (site != null) {
            site.function = units.name();
            if (site.syntax != null && site.syntax.end()) {
                closeBlock(site.syntax.name(), at);
            } else {
                sites.add(site);
                if (site.syntax != null) {
                    directive(site.syntax, at);
                }
            }
        } else if (statement.kind() == Kind.WORD) {
            code(statement, at);
        }
    }

    private void directive(Syntax syntax, int at) {
        if (syntax.opensConstruct() && !syntax.isLoop() && !syntax.name().equals("atomic")) {
            blocks.open(at);
        }
        for (Clause clause : syntax.clauses()) {
            if (DATA_CLAUSES.contains(clause.name())) {
                for (String argument : clause.arguments()) {
                    String name = Directive.variableName(argument);
                    units.addArray(name.substring(name.lastIndexOf('%') + 1).strip());
                }
            }
        }
    }

    private void closeBlock(String name, int at) {
        int opener = blocks.top();
        for (int skipped = 0; opener != NONE && skipped < MOST_UNCLOSED; skipped++) {
            if (nameAt(opener).equals(name)) {
                while (blocks.top() != opener) {
                    blocks.close(NONE);
                }
                blocks.close(at);
                return;
            }
            opener = blocks.parent(opener);
        }
    }

    private void code(Statement statement, int at) {
        boolean labelled = false;
        while (statement.label() != 0
                && loops.top() != NONE
                && loopLabel(statements.get(loops.top())) == statement.label()) {
            loops.close(at);
            labelled = true;
        }
        if (startsLoop(statement)) {
            loops.open(at);
        } else if (statement.assignsAt(0)) {
            assignments.set(at);
        } else if (statement.token(0).is("enddo")
                || (statement.token(0).is("end") && statement.token(1).is("do"))) {
            if (!labelled) {
                loops.close(at);
            }
        } else if (units.accept(at)) {
            abandon(loops, unitAt[at]);
            abandon(blocks, unitAt[at]);
        }
    }

    private static void abandon(Nesting nesting, int unitStart) {
        for (int count = 0; count < MOST_UNCLOSED && nesting.top() > unitStart; count++) {
            nesting.close(NONE);
        }
    }

    /** Fixed form needs no blanks: {@code do10i=1,n} differs from an assignment only by its comma. */
    private static boolean startsLoop(Statement statement) {
        String first = statement.text(0);
        if (!first.startsWith("do")) {
            return false;
        }
        return statement.assignsAt(0)
                ? statement.find(",") > 0
                : first.equals("do") || first.equals("dowhile") || Statement.labelAt(first, 2) > 0;
    }

    private static int loopLabel(Statement loop) {
        return loop.token(0).is("do") ? Statement.labelAt(loop.text(1), 0) : Statement.labelAt(loop.text(0), 2);
    }

    /** For each directive, the position of the last statement of its construct. */
    private int[] constructEnds() {
        int[] ends = blocks.ends();
        int[] loopEnds = loops.ends();
        int size = statements.size();
        int[] nextCode = new int[size + 1];
        int[] nextItem = new int[size + 1];
        Arrays.fill(nextCode, size);
        Arrays.fill(nextItem, size);
        for (int i = size - 1; i >= 0; i--) {
            Statement statement = statements.get(i);
            nextCode[i] = statement.kind() == Kind.WORD ? i : nextCode[i + 1];
            nextItem[i] = statement.kind() == Kind.WORD || !nameAt(i).isEmpty() ? i : nextItem[i + 1];
            String name = nameAt(i);
            int first = nextCode[i];
            if (first == size || !(name.endsWith("loop") || name.equals("atomic")) || name.startsWith("end ")) {
                continue;
            }
            int last = loopEnds[first] == NONE && assignments.get(first) ? first : loopEnds[first];
            int second = nextItem[first + 1];
            if (name.equals("atomic")
                    && second < size
                    && second == nextCode[first + 1]
                    && nameAt(nextItem[second + 1]).equals("end atomic")) {
                last = second;
            }
            // The end directive is optional, and NVHPC takes "end parallel" for "end parallel loop".
            String following = last == NONE ? "" : nameAt(nextItem[last + 1]);
            boolean closed = following.equals("end " + name) || (following + " loop").equals("end " + name);
            ends[i] = closed ? nextItem[last + 1] : last;
        }
        return ends;
    }

    private String nameAt(int position) {
        DirectiveDraft site =
                position < statements.size() ? statements.get(position).site() : null;
        if (site == null || site.syntax == null) {
            return "";
        }
        return site.syntax.end() ? "end " + site.syntax.name() : site.syntax.name();
    }

    private void finishSites(int[] ends, Macros macros) {
        int computeEnd = NONE;
        Body body = Body.EMPTY;
        for (int i = 0; i < ends.length; i++) {
            DirectiveDraft site = statements.get(i).site();
            if (site == null || site.syntax == null || ends[i] < i) {
                continue;
            }
            site.endLine = statements.get(ends[i]).endLine();
            if (site.syntax.isCompute()) {
                if (i > computeEnd) {
                    // Another branch may hold another loop for the same directive.
                    boolean oneBranchOnly = statements.get(ends[i]).site() == null && conditionalStarts[ends[i]] > i;
                    body = FortranNameUse.of(
                            statements.subList(i, ends[i] + 1), units, unitAt[i], macros, oneBranchOnly);
                    computeEnd = ends[i];
                }
                site.body = ends[i] <= computeEnd ? body : Body.EMPTY;
            }
        }
    }
}
