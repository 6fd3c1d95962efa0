package acct.formats.place;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Narrows the directives that a site could be by what else is known of it. */
final class Candidates {
    private Candidates() {}

    /** Keeps those in the claim's function and those that agree with its call, each as long as some are left. */
    static List<Found> narrow(List<Found> candidates, Claim claim) {
        List<Found> inFunction = inFunction(candidates, claim);
        return prefer(
                inFunction.isEmpty() ? candidates : inFunction,
                found -> claim.fit().agreesWith(found.directive()));
    }

    static List<Found> prefer(List<Found> candidates, Predicate<Found> test) {
        List<Found> kept = candidates.stream().filter(test).toList();
        return kept.isEmpty() ? candidates : kept;
    }

    static List<Found> inFunction(List<Found> candidates, Claim claim) {
        List<Found> kept = new ArrayList<>();
        for (Found found : candidates) {
            String function = found.directive().function();
            if (function != null
                    && (names(claim.function(), function)
                            || names(claim.reported().function(), function))) {
                kept.add(found);
            }
        }
        return kept;
    }

    /** Whether a symbol, perhaps qualified or mangled, stands for the function so named in the source. */
    static boolean names(@Nullable String symbol, String function) {
        if (symbol == null) {
            return false;
        }
        String name = symbol.toLowerCase(Locale.ROOT);
        String wanted = function.toLowerCase(Locale.ROOT);
        String bare = name.split("[(<]", 2)[0];
        return bare.equals(wanted)
                || bare.equals(wanted + "_")
                || bare.endsWith("::" + wanted)
                || bare.endsWith(" " + wanted)
                || bare.endsWith("_mod_" + wanted)
                || (name.startsWith("_z") && name.contains(wanted.length() + wanted));
    }
}
