package acct.formats.model;

import acct.formats.source.Directive;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;

/** The variables in a directive's data clauses. */
public final class ClauseNames {
    private static final Set<String> DATA_CLAUSES = Set.of(
            "copy",
            "copyin",
            "copyout",
            "create",
            "present",
            "no_create",
            "deviceptr",
            "delete",
            "self",
            "device",
            "device_resident",
            "link",
            "reduction");

    private ClauseNames() {}

    /** The name is interned, as the writers look up the same object fastest. */
    public record Argument(String name, Motion motion) {}

    /** The variables in the directive's data clauses. */
    public static Set<String> all(Directive directive) {
        return names(directive, motion -> true);
    }

    /** Those for which it can allocate without an upload. */
    public static Set<String> created(Directive directive) {
        return names(directive, motion -> motion == Motion.NEITHER || motion == Motion.FROM);
    }

    /** Those whose device memory it can end. */
    public static Set<String> released(Directive directive) {
        return names(directive, motion -> motion == Motion.NEITHER || motion.uploads() || motion.downloads());
    }

    private static Set<String> names(Directive directive, Predicate<Motion> wanted) {
        Set<String> names = new LinkedHashSet<>();
        for (Argument argument : arguments(directive, false)) {
            if (wanted.test(argument.motion())) {
                names.add(argument.name());
            }
        }
        return names;
    }

    /** The variables that the directive's clauses name with a section. */
    static List<String> sectioned(Directive directive) {
        return directive.clauses().stream()
                .flatMap(clause -> clause.arguments().stream())
                .filter(argument -> !Directive.variableName(argument).equals(argument))
                .map(Directive::variableName)
                .toList();
    }

    public static List<Argument> arguments(Directive directive, boolean reductionsLast) {
        List<Argument> arguments = new ArrayList<>();
        List<Argument> reductions = reductionsLast ? new ArrayList<>() : arguments;
        boolean update = directive.name().equals("update");
        for (Directive.Clause clause : directive.clauses()) {
            // Elsewhere, `self` takes a condition.
            if (DATA_CLAUSES.contains(clause.name())
                    && (update || !clause.name().equals("self"))) {
                for (String argument : clause.arguments()) {
                    (clause.name().equals("reduction") ? reductions : arguments)
                            .add(new Argument(Directive.variableName(argument).intern(), motion(clause.name())));
                }
            }
        }
        if (reductionsLast) {
            arguments.addAll(reductions);
        }
        return arguments;
    }

    private static Motion motion(String clause) {
        return switch (clause) {
            case "copy", "reduction" -> Motion.BOTH;
            case "copyin", "device" -> Motion.TO;
            case "copyout", "self" -> Motion.FROM;
            case "present" -> Motion.PRESENT;
            case "no_create" -> Motion.IF_PRESENT;
            case "deviceptr" -> Motion.DEVICE_POINTER;
            default -> Motion.NEITHER;
        };
    }

    /**
     * Whether an update names a section that can have gaps, such as a matrix row in Fortran. GCC copies the whole span,
     * and other compilers only the elements.
     */
    static boolean mayHaveGaps(Site site) {
        Directive directive = site.directive();
        if (directive == null || !directive.name().equals("update")) {
            return false;
        }
        for (Directive.Clause clause : directive.clauses()) {
            for (String argument : clause.arguments()) {
                String section = argument.substring(Math.min(
                                argument.length(),
                                Directive.variableName(argument).length()))
                        .replace(" ", "");
                boolean gaps = site.isFortran()
                        ? section.replaceFirst("^\\((:,)*", "").matches(".*,.*:.*")
                        : section.matches(".*:.*]\\[.*");
                if (gaps) {
                    return true;
                }
            }
        }
        return false;
    }
}
