package acct.formats.place;

import acct.formats.dataset.SiteRow;
import acct.formats.source.Directive;
import acct.formats.symbols.CodePlace;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Where a site really is.
 *
 * @param place the best that is known; its line is 0 if there are several candidates
 * @param found its directive, if that is known
 */
public record Placement(
        CodePlace place,
        @Nullable FoundDirective found,
        SiteRow.Status status,
        SiteRow.@Nullable Reason reason,
        List<FoundDirective> candidates) {

    public static final int MOST_CANDIDATES = 100;

    public static Placement at(FoundDirective found, SiteRow.Status status, SiteRow.@Nullable Reason reason) {
        Directive directive = found.directive();
        CodePlace place = new CodePlace(found.source().path(), directive.line(), directive.function());
        return new Placement(place, found, status, reason, List.of());
    }

    static Placement without(CodePlace place, SiteRow.Status status, SiteRow.@Nullable Reason reason) {
        return new Placement(place, null, status, reason, List.of());
    }

    /** One candidate is the place; of several, none is chosen; and of very many, none is listed. */
    static Placement among(List<FoundDirective> candidates, SiteRow.Status status, SiteRow.Reason reason, Claim claim) {
        if (candidates.size() == 1) {
            return at(candidates.get(0), status, reason);
        }
        if (candidates.size() > MOST_CANDIDATES) {
            return without(new CodePlace(null, 0, claim.function()), SiteRow.Status.UNKNOWN, SiteRow.Reason.AMBIGUOUS);
        }
        Source first = candidates.get(0).source();
        boolean oneFile =
                candidates.stream().allMatch(candidate -> candidate.source().equals(first));
        CodePlace place = new CodePlace(oneFile ? first.path() : null, 0, claim.function());
        return status == SiteRow.Status.WRONG
                ? new Placement(place, null, status, reason, candidates)
                : new Placement(place, null, SiteRow.Status.UNKNOWN, SiteRow.Reason.AMBIGUOUS, candidates);
    }

    Placement because(SiteRow.Reason other) {
        return new Placement(place, found, status, other, candidates);
    }

    public @Nullable Directive directive() {
        return found == null ? null : found.directive();
    }
}
