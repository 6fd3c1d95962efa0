package acct.formats.dialects.gcc;

import acct.formats.model.ClauseNames;
import acct.formats.model.ClauseNames.Argument;
import acct.formats.model.Motion;
import acct.formats.model.Site;
import acct.formats.place.Clauses;
import acct.formats.place.DirectiveFilter;
import acct.formats.raw.EntryCall;
import acct.formats.source.Directive;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Matches the entries of GCC's data lists with the variables in a directive, where that can be done for certain. */
final class EntryNames {
    private EntryNames() {}

    /** A name or null for each entry. */
    static @Nullable String[] of(Site site, EntryCall.Maps maps) {
        @Nullable String[] names = new String[maps.kinds().length];
        Directive directive = site.directive();
        if (directive == null || maps.truncated()) {
            return names;
        }
        List<Integer> entries = new ArrayList<>();
        for (int i = 0; i < names.length; i++) {
            if (MapKind.motion(maps.kinds()[i]) != Motion.NONE) {
                entries.add(i);
            }
        }
        boolean compute = DirectiveFilter.COMPUTE.contains(Clauses.head(directive));
        List<Argument> arguments = ClauseNames.arguments(directive, site.isFortran());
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
}
