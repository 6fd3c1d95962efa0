package acct.formats.place;

import acct.formats.dataset.SiteRow;
import acct.formats.source.SourceFile;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Places the calls for `declare`. A compiler makes one for all those of a scope, where that begins or ends. */
final class Declarations {
    private final SourceTree tree;
    private final List<Found> all;
    private final Candidates byFunction;

    Declarations(SourceTree tree) {
        this.tree = tree;
        this.all = tree.directives().stream().filter(Declarations::isDeclare).toList();
        this.byFunction = new Candidates(all);
    }

    static boolean isDeclare(Found found) {
        return found.directive().name().equals("declare");
    }

    boolean mayExplain(Claim claim) {
        return !all.isEmpty() && claim.fit().isPrimary() && claim.fit().heads().contains("declare");
    }

    /** For a site that lies at no directive; null if no `declare` explains it. */
    @Nullable
    Placement place(Claim claim) {
        boolean byRuntime = claim.reported().hasLine();
        Source source = tree.usable(claim.witness().file());
        if (source == null && !byRuntime) {
            return null;
        }
        List<Found> own = byFunction.local(claim).fitting();
        // Only the debug information's line is sure to lie in the scope.
        SourceFile.Function scope = source == null || byRuntime
                ? null
                : source.functionAt(claim.debug().line());
        if (own.isEmpty() && source != null && scope != null) {
            own = source.directivesOf(scope).stream()
                    .filter(Declarations::isDeclare)
                    .toList();
        }
        if (!own.isEmpty()) {
            return Placement.at(own.get(0), SiteRow.Status.RESOLVED, SiteRow.Reason.CONSTRUCT_LINE);
        }
        // gfortran maps a module's declared data in each procedure that uses the module.
        return scope == null
                ? null
                : Placement.without(
                        tree.located(claim.debug(), claim), SiteRow.Status.RESOLVED, SiteRow.Reason.GENERATED_SOURCE);
    }
}
