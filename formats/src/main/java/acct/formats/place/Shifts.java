package acct.formats.place;

import acct.formats.source.Directive;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;

/** Detects that every line of a file, from some point on, is off by the same amount. */
final class Shifts {
    /** Regular code can fit a great many shifts for a long way; the search then ends without a result. */
    private static final int MOST_LOOKUPS_PER_CLAIM = 50;

    private static final int SPARE_LOOKUPS = 200_000;
    private static final int UNFIT = Integer.MAX_VALUE;

    private final Source source;
    private final List<Claim> claims;
    private final Claim lastInFile;
    private final Claim firstInFile;
    private long lookupsLeft;

    private Shifts(Source source, List<Claim> claims) {
        this.source = source;
        this.claims = claims;
        Comparator<Claim> byLine =
                Comparator.comparingInt(claim -> claim.witness().line());
        firstInFile = Collections.min(claims, byLine);
        lastInFile = Collections.max(claims, byLine);
        lookupsLeft = SPARE_LOOKUPS + (long) MOST_LOOKUPS_PER_CLAIM * claims.size();
    }

    /**
     * The directives of {@code claims}, all of which name {@code source}, under the one shift that explains them all;
     * empty if no shift does, or more than one.
     */
    static List<FoundDirective> explain(Source source, List<Claim> claims) {
        return new Shifts(source, claims).search();
    }

    private List<FoundDirective> search() {
        List<FoundDirective> best = List.of();
        int bestDistance = UNFIT;
        boolean tied = false;
        for (int shift : shiftsToTry(source, claims.get(0))) {
            List<FoundDirective> directives = new ArrayList<>();
            int distance = apply(shift, directives);
            if (lookupsLeft < 0) {
                return List.of();
            } else if (distance < bestDistance) {
                best = directives;
                bestDistance = distance;
                tied = false;
            } else if (distance == bestDistance && distance != UNFIT && !best.equals(directives)) {
                tied = true;
            }
        }
        return tied || new HashSet<>(best).size() < 2 ? List.of() : best;
    }

    private static Set<Integer> shiftsToTry(Source source, Claim claim) {
        Set<Integer> shifts = new TreeSet<>();
        for (FoundDirective found : source.directives()) {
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

    /** Fills in the directives, and says how far the conventions had to be stretched. */
    private int apply(int shift, List<FoundDirective> directives) {
        // In regular code, a wrong shift shows only at the ends.
        if (hit(firstInFile, shift).isEmpty() || hit(lastInFile, shift).isEmpty()) {
            return UNFIT;
        }
        int distance = 0;
        for (Claim claim : claims) {
            lookupsLeft--;
            Conventions.Hit hit = hit(claim, shift);
            if (hit.isEmpty()) {
                return UNFIT;
            }
            directives.addAll(hit.directives());
            distance += hit.distance();
        }
        return distance;
    }

    /** Empty unless one directive fits closely. */
    private Conventions.Hit hit(Claim claim, int shift) {
        Conventions.Hit hit = Conventions.nearest(source, claim.witness().line() - shift, claim.fit(), taken -> false);
        FoundDirective found = hit.only();
        return found != null && hit.distance() <= 1 && claim.fit().agreesWith(found.directive())
                ? hit
                : Conventions.Hit.NONE;
    }
}
