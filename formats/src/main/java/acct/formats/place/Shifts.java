package acct.formats.place;

import acct.formats.source.Directive;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** Detects that every line of a file, from some point on, is off by the same amount. */
final class Shifts {
    private Shifts() {}

    /**
     * The directives of {@code claims}, all of which name {@code source}, under the one shift that explains them all;
     * null if no shift does, or more than one.
     */
    static @Nullable IdentityHashMap<Claim, Found> explain(Source source, List<Claim> claims) {
        Claim first = claims.get(0);
        IdentityHashMap<Claim, Found> best = null;
        int bestDistance = Integer.MAX_VALUE;
        boolean tied = false;
        for (int shift : shiftsToTry(source, first)) {
            IdentityHashMap<Claim, Found> directives = new IdentityHashMap<>();
            int distance = apply(source, claims, shift, directives);
            if (distance < bestDistance) {
                best = directives;
                bestDistance = distance;
                tied = false;
            } else if (distance == bestDistance && best != null && !best.equals(directives)) {
                tied = true;
            }
        }
        return best == null || tied || new HashSet<>(best.values()).size() < 2 ? null : best;
    }

    private static Set<Integer> shiftsToTry(Source source, Claim claim) {
        Set<Integer> shifts = new TreeSet<>();
        for (Found found : source.directives()) {
            Directive directive = found.directive();
            if (claim.fit().admits(directive)) {
                for (int line : List.of(
                        directive.line() - 1,
                        directive.line(),
                        directive.lastLine(),
                        source.nextCode(directive.lastLine()))) {
                    shifts.add(claim.witness().line() - line);
                }
            }
        }
        shifts.remove(0);
        return shifts;
    }

    /** Fills in the directives, and says how far the conventions had to be stretched; the maximum if they fail. */
    private static int apply(Source source, List<Claim> claims, int shift, IdentityHashMap<Claim, Found> directives) {
        int distance = 0;
        for (Claim claim : claims) {
            Conventions.Hit hit =
                    Conventions.nearest(source, claim.witness().line() - shift, claim.fit(), taken -> false);
            Found found = hit.only();
            if (found == null || hit.distance() > 1 || !claim.fit().agreesWith(found.directive())) {
                return Integer.MAX_VALUE;
            }
            directives.put(claim, found);
            distance += hit.distance();
        }
        return distance;
    }
}
