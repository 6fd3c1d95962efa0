package acct.formats.convert;

import acct.formats.place.Clauses;
import acct.formats.place.Fit;
import acct.formats.raw.EntryCall;
import acct.formats.source.Directive;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Matches the entries of GCC's data lists with the variables in a directive, where that can be done for certain. */
final class ClauseNames {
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

    private record Argument(String name, MapKind.Motion motion) {}

    /** The variables in the directive's data clauses. */
    static Set<String> all(Directive directive) {
        return names(directive, motion -> true);
    }

    /** Those for which it can allocate without an upload. */
    static Set<String> created(Directive directive) {
        return names(directive, motion -> motion == MapKind.Motion.NEITHER || motion == MapKind.Motion.FROM);
    }

    /** Those whose device memory it can end. */
    static Set<String> released(Directive directive) {
        return names(directive, motion -> motion == MapKind.Motion.NEITHER || motion.uploads() || motion.downloads());
    }

    private static Set<String> names(Directive directive, Predicate<MapKind.Motion> wanted) {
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

    /** A name or null for each entry. */
    static @Nullable String[] of(Site site, EntryCall.Maps maps) {
        @Nullable String[] names = new String[maps.kinds().length];
        Directive directive = site.directive();
        if (directive == null || maps.truncated()) {
            return names;
        }
        List<Integer> entries = new ArrayList<>();
        for (int i = 0; i < names.length; i++) {
            if (MapKind.motion(maps.kinds()[i]) != MapKind.Motion.NONE) {
                entries.add(i);
            }
        }
        boolean compute = Fit.COMPUTE.contains(Clauses.head(directive));
        List<Argument> arguments = arguments(directive, site.isFortran());
        // GCC 12 to 16 list C's and C++'s clauses backwards; splitting a combined construct turns them round again.
        if (!site.isFortran() && !directive.name().endsWith(" loop")) {
            Collections.reverse(arguments);
        }
        boolean counted = compute ? entries.size() >= arguments.size() : entries.size() == arguments.size();
        if (counted && keepsOrder(directive, arguments) && motionsAgree(arguments, entries, maps)) {
            for (int i = 0; i < arguments.size(); i++) {
                names[entries.get(i)] = arguments.get(i).name();
            }
        } else if (!Clauses.has(directive, "firstprivate")) {
            nameSingles(arguments, entries, maps, compute, names);
        }
        return names;
    }

    /** GCC regroups structure members and merges repeated variables, and firstprivate looks like copyin. */
    private static boolean keepsOrder(Directive directive, List<Argument> arguments) {
        Set<String> seen = new HashSet<>();
        return !Clauses.has(directive, "firstprivate")
                && arguments.stream()
                        .allMatch(argument -> argument.name().matches("\\w+") && seen.add(argument.name()));
    }

    private static boolean motionsAgree(List<Argument> arguments, List<Integer> entries, EntryCall.Maps maps) {
        return IntStream.range(0, arguments.size())
                .allMatch(i -> arguments.get(i).motion() == MapKind.motion(maps.kinds()[entries.get(i)]));
    }

    /** Names an entry if it is the only one of its kind, and so is the argument. */
    private static void nameSingles(
            List<Argument> arguments,
            List<Integer> entries,
            EntryCall.Maps maps,
            boolean compute,
            @Nullable String[] names) {
        for (Argument argument : arguments) {
            List<Integer> same = entries.stream()
                    .filter(i -> MapKind.motion(maps.kinds()[i]) == argument.motion())
                    .filter(i -> !(compute && MapKind.isCaptured(maps.kinds()[i], maps.sizes()[i])))
                    .toList();
            if (same.size() == 1
                    && arguments.stream()
                                    .filter(other -> other.motion() == argument.motion())
                                    .count()
                            == 1) {
                names[same.get(0)] = argument.name();
            }
        }
    }

    private static List<Argument> arguments(Directive directive, boolean reductionsLast) {
        List<Argument> arguments = new ArrayList<>();
        List<Argument> reductions = reductionsLast ? new ArrayList<>() : arguments;
        boolean update = directive.name().equals("update");
        for (Directive.Clause clause : directive.clauses()) {
            // Elsewhere, `self` takes a condition.
            if (DATA_CLAUSES.contains(clause.name())
                    && (update || !clause.name().equals("self"))) {
                for (String argument : clause.arguments()) {
                    (clause.name().equals("reduction") ? reductions : arguments)
                            .add(new Argument(Directive.variableName(argument), motion(clause.name())));
                }
            }
        }
        if (reductionsLast) {
            arguments.addAll(reductions);
        }
        return arguments;
    }

    private static MapKind.Motion motion(String clause) {
        return switch (clause) {
            case "copy", "reduction" -> MapKind.Motion.BOTH;
            case "copyin", "device" -> MapKind.Motion.TO;
            case "copyout", "self" -> MapKind.Motion.FROM;
            case "present" -> MapKind.Motion.PRESENT;
            case "no_create" -> MapKind.Motion.IF_PRESENT;
            case "deviceptr" -> MapKind.Motion.DEVICE_POINTER;
            default -> MapKind.Motion.NEITHER;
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
