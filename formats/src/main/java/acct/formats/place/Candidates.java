package acct.formats.place;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Finds the directives that a site could be by its function, and narrows them by what else is known of it. */
final class Candidates {
    private static final List<String> QUALIFIER_ENDS = List.of("::", " ", "_mod_");

    private final Map<String, List<FoundDirective>> byFunction = new HashMap<>();
    private final Map<Question, Local> answers = new HashMap<>();

    private record Question(Set<String> names, DirectiveFilter fit) {}

    /**
     * The directives of a claim's function.
     *
     * @param fitting those that can send its event
     * @param agreeing those of them that agree with its call, if there are any, and else all of them
     */
    record Local(List<FoundDirective> fitting, List<FoundDirective> agreeing) {}

    Candidates(List<FoundDirective> directives) {
        for (FoundDirective found : directives) {
            String function = found.directive().function();
            if (function != null) {
                byFunction
                        .computeIfAbsent(function.toLowerCase(Locale.ROOT), any -> new ArrayList<>())
                        .add(found);
            }
        }
    }

    Local local(Claim claim) {
        Set<String> names = new TreeSet<>(names(claim.function()));
        names.addAll(names(claim.reported().function()));
        return answers.computeIfAbsent(new Question(names, claim.fit()), question -> {
            List<FoundDirective> fitting = names.stream()
                    .flatMap(name -> byFunction.getOrDefault(name, List.of()).stream())
                    .filter(found -> claim.fit().admits(found.directive()))
                    .toList();
            return new Local(fitting, agreeing(fitting, claim));
        });
    }

    /** Keeps those in the claim's function and those that agree with its call, each as long as some are left. */
    static List<FoundDirective> narrow(List<FoundDirective> candidates, Claim claim) {
        List<FoundDirective> local = new Candidates(candidates).local(claim).agreeing();
        return local.isEmpty() ? agreeing(candidates, claim) : local;
    }

    private static List<FoundDirective> agreeing(List<FoundDirective> candidates, Claim claim) {
        return prefer(candidates, found -> claim.fit().agreesWith(found.directive()));
    }

    /** Stops at more than a placement can list. */
    static List<FoundDirective> preferFew(List<FoundDirective> candidates, Predicate<FoundDirective> test) {
        List<FoundDirective> kept = candidates.stream()
                .filter(test)
                .limit(Placement.MOST_CANDIDATES + 1L)
                .toList();
        return kept.isEmpty() ? candidates : kept;
    }

    private static List<FoundDirective> prefer(List<FoundDirective> candidates, Predicate<FoundDirective> test) {
        List<FoundDirective> kept = candidates.stream().filter(test).toList();
        return kept.isEmpty() ? candidates : kept;
    }

    /** The functions' names, in lower case, for which a symbol can stand; it may be qualified or mangled. */
    static Set<String> names(@Nullable String symbol) {
        Set<String> names = new HashSet<>();
        if (symbol == null) {
            return names;
        }
        String name = symbol.toLowerCase(Locale.ROOT);
        int end = 0;
        while (end < name.length() && name.charAt(end) != '(' && name.charAt(end) != '<') {
            end++;
        }
        String bare = name.substring(0, end);
        names.add(bare);
        names.add(bare.endsWith("_") ? bare.substring(0, end - 1) : bare);
        for (String mark : QUALIFIER_ENDS) {
            for (int at = bare.indexOf(mark); at >= 0; at = bare.indexOf(mark, at + 1)) {
                names.add(bare.substring(at + mark.length()));
            }
        }
        if (name.startsWith("_z")) {
            addMangled(name, names);
        }
        return names;
    }

    /** Each part follows its length, and the part before it may end in digits. */
    private static void addMangled(String name, Set<String> names) {
        for (int start = 0; start < name.length(); start++) {
            int length = 0;
            int at = start;
            while (at < name.length() && length < name.length() && Character.isDigit(name.charAt(at))) {
                length = 10 * length + Character.digit(name.charAt(at++), 10);
            }
            if (length > 0 && length <= name.length() - at) {
                names.add(name.substring(at, at + length));
            }
        }
    }
}
