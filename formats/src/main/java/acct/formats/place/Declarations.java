package acct.formats.place;

import acct.formats.dataset.SiteRow;
import acct.formats.source.SourceFile;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Places the calls for `declare`. A compiler makes one for all those of a scope, where that begins or ends. */
final class Declarations {
    private final SourceTree tree;
    private final List<FoundDirective> all;

    Declarations(SourceTree tree) {
        this.tree = tree;
        this.all = tree.directives().stream().filter(Declarations::isDeclare).toList();
    }

    static boolean isDeclare(FoundDirective found) {
        return found.directive().name().equals("declare");
    }

    /** For a site that lies at no directive; null if no `declare` explains it. */
    @Nullable
    Placement place(Claim claim, Candidates.Local local, Predicate<FoundDirective> taken) {
        boolean byRuntime = claim.reported().hasLine();
        Source source = tree.usable(claim.witness().file());
        // A runtime's line may as well be wrong, so there the function must have no other directive left.
        boolean possible =
                byRuntime ? local.agreeing().stream().allMatch(taken.or(Declarations::isDeclare)) : source != null;
        if (!possible
                || all.isEmpty()
                || !claim.fit().isPrimary()
                || !claim.fit().heads().contains("declare")) {
            return null;
        }
        List<FoundDirective> own =
                local.fitting().stream().filter(Declarations::isDeclare).toList();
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
