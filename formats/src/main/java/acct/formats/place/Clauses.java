package acct.formats.place;

import acct.formats.dataset.EventRow;
import acct.formats.source.Directive;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Questions about a directive's clauses. */
public final class Clauses {
    private static final Pattern DECIMAL = Pattern.compile("0|[1-9]\\d{0,8}");

    private Clauses() {}

    /** The directive's name without the "loop" of a combined construct. */
    public static String head(Directive directive) {
        String name = directive.name();
        return name.endsWith(" loop") ? name.substring(0, name.length() - " loop".length()) : name;
    }

    /** The arguments of all clauses so named; null if there is no such clause. */
    public static @Nullable List<String> arguments(Directive directive, String clauseName) {
        List<String> arguments = null;
        for (Directive.Clause clause : directive.clauses()) {
            if (clause.name().equals(clauseName)) {
                arguments = arguments == null ? new ArrayList<>() : arguments;
                arguments.addAll(clause.arguments());
            }
        }
        return arguments;
    }

    public static boolean has(Directive directive, String clauseName) {
        return arguments(directive, clauseName) != null;
    }

    public static boolean waits(Directive directive) {
        return directive.name().equals("wait") || has(directive, "wait");
    }

    /** The queue that an async clause's arguments name; null if they are not constant. */
    public static @Nullable Long queue(List<String> asyncArguments) {
        List<Long> constants = constants(asyncArguments);
        return constants == null ? null : constants.isEmpty() ? EventRow.DEFAULT_QUEUE : constants.get(0);
    }

    /** The arguments' values; null unless all are plain decimal numbers. */
    public static @Nullable List<Long> constants(List<String> arguments) {
        List<Long> values = new ArrayList<>();
        for (String argument : arguments) {
            if (!DECIMAL.matcher(argument).matches()) {
                return null;
            }
            values.add(Long.parseLong(argument));
        }
        return values;
    }
}
