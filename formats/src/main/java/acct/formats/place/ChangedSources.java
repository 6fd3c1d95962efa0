package acct.formats.place;

import acct.formats.dataset.SiteRow;
import acct.formats.symbols.CodePlace;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Compilers store no checksum of a source, so one that may have been edited must fit every site in it. */
final class ChangedSources {
    private ChangedSources() {}

    /** Marks the files that do not fit, and says whether there were any. */
    static boolean mark(SourceTree tree, List<Claim> claims, List<Placement> placements) {
        boolean any = false;
        for (int i = 0; i < claims.size(); i++) {
            Claim claim = claims.get(i);
            CodePlace witness = claim.debug().hasLine() ? claim.debug() : claim.reported();
            Source source = claim.isTailCall() ? null : tree.usable(witness.file());
            String misfit = source == null || !source.needsProof()
                    ? null
                    : misfit(claim, placements.get(i), source, witness.line());
            if (source != null && misfit != null) {
                source.markChanged(misfit);
                any = true;
            }
        }
        return any;
    }

    private static @Nullable String misfit(Claim claim, Placement placement, Source source, int line) {
        String gone = "line " + line + " no longer holds the `" + claim.construct() + "` that ran";
        if (claim.fit().isRoutine()) {
            return source.isCode(line) ? null : gone;
        } else if (!claim.fit().isPrimary()
                || placement.reason() == SiteRow.Reason.GENERATED_SOURCE
                || placement.reason() == SiteRow.Reason.TAIL_CALL
                || placement.reason() == SiteRow.Reason.MERGED_CALL) {
            return null;
        }
        FoundDirective found = placement.found();
        if (found != null && found.directive().presumed() != null) {
            return null;
        }
        Conventions.Hit hit = Conventions.nearest(source, line, claim.fit(), taken -> false);
        // GCC's lines are exact, so there a neighbouring line shows an edit.
        boolean exactLines = !claim.reported().hasLine();
        if (hit.isEmpty() || (exactLines && hit.reason() == SiteRow.Reason.NEIGHBOURING_LINE)) {
            return found != null && Declarations.isDeclare(found) ? null : gone;
        }
        return hit.directives().stream().anyMatch(near -> claim.fit().agreesWith(near.directive()))
                ? null
                : "the `async` and `wait` clauses at line " + line + " are not those that ran";
    }
}
