package acct.formats.place;

import acct.formats.dataset.SiteRow;
import acct.formats.source.Directive;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** The lines, other than its first, by which compilers are known to refer to a directive. */
final class Conventions {
    private Conventions() {}

    /**
     * The directives that a line may stand for, all equally well.
     *
     * @param distance 0 if the line is the directive's own; more, the weaker the convention
     * @param reason null if the line is the directive's first
     */
    record Hit(List<FoundDirective> directives, int distance, SiteRow.@Nullable Reason reason) {
        static final Hit NONE = new Hit(List.of(), Integer.MAX_VALUE, null);

        boolean isEmpty() {
            return directives.isEmpty();
        }

        @Nullable
        FoundDirective only() {
            return directives.size() == 1 ? directives.get(0) : null;
        }
    }

    /** The best readings of a line. Directives that disagree with the call, or are {@code taken}, come last. */
    static Hit nearest(@Nullable Source source, int line, DirectiveFilter fit, Predicate<FoundDirective> taken) {
        Hit best = Hit.NONE;
        int bestRank = Integer.MAX_VALUE;
        for (FoundDirective found : source == null ? List.<FoundDirective>of() : source.directivesNear(line)) {
            Hit hit = fit.admits(found.directive()) ? read(found, line, fit) : Hit.NONE;
            if (hit.isEmpty()) {
                continue;
            }
            int rank = 2 * hit.distance() + (taken.test(found) ? 3 : 0) + (fit.agreesWith(found.directive()) ? 0 : 3);
            if (rank < bestRank) {
                best = new Hit(new ArrayList<>(hit.directives()), hit.distance(), hit.reason());
                bestRank = rank;
            } else if (rank == bestRank) {
                best.directives().add(found);
            }
        }
        return best;
    }

    /** Whether and how well {@code line} stands for this directive. */
    static Hit read(FoundDirective found, int line, DirectiveFilter fit) {
        Directive directive = found.directive();
        Source source = found.source();
        boolean construct = directive.endLine() > directive.lastLine();
        if (line >= directive.line() && line <= directive.lastLine()) {
            return new Hit(List.of(found), 0, line == directive.line() ? null : SiteRow.Reason.CONTINUATION_LINE);
        } else if (construct && line == directive.endLine()) {
            return new Hit(List.of(found), fit.endsConstruct() ? 1 : 2, SiteRow.Reason.CONSTRUCT_LINE);
        } else if (source.areNeighbours(line, directive.line()) || source.areNeighbours(directive.lastLine(), line)) {
            return new Hit(List.of(found), fit.endsConstruct() && construct ? 2 : 1, SiteRow.Reason.NEIGHBOURING_LINE);
        }
        boolean inKernel = DirectiveFilter.COMPUTE.contains(Clauses.head(directive))
                && line > directive.line()
                && line < directive.endLine();
        boolean afterEnd = construct && source.areNeighbours(directive.endLine(), line);
        return inKernel || afterEnd ? new Hit(List.of(found), 3, SiteRow.Reason.CONSTRUCT_LINE) : Hit.NONE;
    }
}
