package acct.formats.source;

import acct.formats.source.SourceFile.Function;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Follows Fortran's program units, and the names that each one shows to be arrays and not functions. */
final class FortranUnits {
    private static final Set<String> TYPES =
            Syntax.words("real integer logical complex character double doubleprecision type class dimension common");
    private static final Set<String> PREFIXES =
            Syntax.words("pure impure elemental recursive non_recursive module attributes precision");
    private static final Set<String> ENDS = Syntax.words("end endprogram endmodule endsubmodule endsubroutine"
            + " endfunction endprocedure endblockdata endinterface");
    private static final int DEEPEST_HOST = 4;

    /** @param name null for an interface block */
    private record Unit(@Nullable String name, boolean definition, Set<String> arrays) {}

    final Nesting nesting;
    private final List<Statement> statements;
    private final Map<Integer, Unit> units = new HashMap<>();

    FortranUnits(List<Statement> statements) {
        this.statements = statements;
        nesting = new Nesting(statements.size());
        units.put(Nesting.NONE, new Unit(null, true, new HashSet<>()));
    }

    @Nullable
    String name() {
        return unit(nesting.top()).name();
    }

    void addArray(String name) {
        unit(nesting.top()).arrays().add(name);
    }

    /** Whether a name is an array in the unit that starts at {@code position} or in its hosts. */
    boolean isArray(int position, String name) {
        int at = position;
        for (int hosts = 0;
                hosts < DEEPEST_HOST && at != Nesting.NONE && !unit(at).arrays().contains(name);
                hosts++) {
            at = nesting.parent(at);
        }
        return unit(at).arrays().contains(name);
    }

    /** Reads a statement that is no assignment, and tells whether it ends a unit. */
    boolean accept(int position) {
        Statement statement = statements.get(position);
        if (ends(statement)) {
            nesting.close(position);
            return true;
        }
        boolean inInterface = nesting.top() != Nesting.NONE && name() == null;
        String name = nameOf(statement, inInterface);
        if (name != null
                || statement.token(statement.token(0).is("abstract") ? 1 : 0).is("interface")) {
            units.put(position, new Unit(name, name != null && !inInterface, new HashSet<>()));
            nesting.open(position);
        } else if (TYPES.contains(statement.text(0))) {
            declare(statement);
        }
        return false;
    }

    List<Function> functions() {
        List<Function> functions = new ArrayList<>();
        int[] ends = nesting.ends();
        for (int i = 0; i < ends.length; i++) {
            Unit unit = units.get(i);
            if (unit != null && unit.definition() && unit.name() != null) {
                Statement last = statements.get(ends[i] == Nesting.NONE ? ends.length - 1 : ends[i]);
                functions.add(new Function(unit.name(), statements.get(i).line(), last.endLine()));
            }
        }
        return functions;
    }

    private Unit unit(int position) {
        return Objects.requireNonNull(units.get(position));
    }

    private static boolean ends(Statement statement) {
        if (!statement.token(0).is("end")) {
            return ENDS.contains(statement.text(0));
        }
        String kind = statement.token(1).is("block") ? "block" + statement.text(2) : statement.text(1);
        return ENDS.contains("end" + kind);
    }

    private static @Nullable String nameOf(Statement statement, boolean inInterface) {
        String first = statement.text(0);
        int size = statement.tokens().size();
        if ((first.equals("program") || first.equals("module")) && size == 2) {
            return statement.text(1);
        } else if (first.equals("module") && statement.token(1).is("procedure")) {
            return inInterface ? null : statement.text(2);
        } else if (first.equals("submodule")) {
            return statement.text(size - 1);
        } else if (first.equals("blockdata")
                || (first.equals("block") && statement.token(1).is("data"))) {
            return statement.text(size - 1);
        }
        for (int at = 0; at < size; at = statement.after(at)) {
            Token token = statement.token(at);
            if ((token.is("subroutine") || token.is("function"))
                    && statement.token(at + 1).isWord()) {
                return statement.text(at + 1);
            }
            // The first word may be any macro that stands for a prefix or a type.
            boolean prefix = at == 0 || TYPES.contains(token.text()) || PREFIXES.contains(token.text());
            if (!(prefix && token.isWord()) && !token.is("(") && !token.is("*") && !token.isNumber()) {
                break;
            }
        }
        return null;
    }

    private void declare(Statement statement) {
        int colons = statement.find("::");
        boolean dimensioned = colons > 0 && statement.find("dimension") >= 0;
        for (int at = Math.max(1, colons); at < statement.tokens().size(); at = statement.after(at)) {
            boolean initializer =
                    statement.token(at - 1).is("=") || statement.token(at - 1).is("=>");
            if (statement.token(at).isWord()
                    && !initializer
                    && (dimensioned || statement.token(at + 1).is("("))) {
                addArray(statement.text(at));
            }
        }
    }
}
