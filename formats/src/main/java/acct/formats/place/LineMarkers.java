package acct.formats.place;

import acct.formats.UserPaths;
import acct.formats.dataset.SiteRow;
import acct.formats.source.Directive;
import acct.formats.symbols.CodePlace;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Reads a place that came from {@code #line} markers back to the directive in the file that was compiled. */
final class LineMarkers {
    private final SourceTree tree;
    private final Map<String, Spans<FoundDirective>> byPresumedFile = new HashMap<>();

    LineMarkers(SourceTree tree) {
        this.tree = tree;
        Map<String, List<FoundDirective>> marked = new HashMap<>();
        for (FoundDirective found : tree.directives()) {
            Directive.Presumed presumed = found.directive().presumed();
            if (presumed != null) {
                marked.computeIfAbsent(UserPaths.baseName(presumed.file()), name -> new ArrayList<>())
                        .add(found);
            }
        }
        marked.forEach((file, directives) ->
                byPresumedFile.put(file, new Spans<>(directives, LineMarkers::firstLine, LineMarkers::lastLine)));
    }

    private static int firstLine(FoundDirective found) {
        return Objects.requireNonNull(found.directive().presumed()).line();
    }

    private static int lastLine(FoundDirective found) {
        return firstLine(found)
                + found.directive().lastLine()
                - found.directive().line();
    }

    /** Null unless markers put a fitting directive at the claim's line. */
    @Nullable
    Placement place(Claim claim) {
        CodePlace witness = claim.debug().hasLine() ? claim.debug() : claim.reported();
        List<FoundDirective> marked = markedAt(witness, claim.fit());
        if (marked.isEmpty()) {
            return null;
        } else if (marked.size() > 1) {
            List<FoundDirective> narrowed = Candidates.narrow(marked, claim);
            return Placement.among(narrowed, SiteRow.Status.WRONG, SiteRow.Reason.COLLAPSED, claim);
        }
        FoundDirective compiled = marked.get(0);
        Source named = tree.usable(witness.file());
        if (named == null) {
            return Placement.at(compiled, SiteRow.Status.RESOLVED, SiteRow.Reason.GENERATED_SOURCE);
        }
        // The file that the markers name is the one that the user edits, so a place in it is preferred.
        Conventions.Hit there = Conventions.nearest(named, witness.line(), claim.fit(), found -> false);
        FoundDirective twin = there.only();
        boolean generated = !named.equals(compiled.source());
        if (twin != null
                && there.distance() == 0
                && (generated
                        ? sameText(twin, compiled) || twins(named, compiled).isEmpty()
                        : twin.equals(compiled))) {
            return Placement.at(
                    twin, there.reason() == null ? SiteRow.Status.EXACT : SiteRow.Status.RESOLVED, there.reason());
        }
        List<FoundDirective> twins = generated ? twins(named, compiled) : List.of();
        if (generated && twins.isEmpty() && named.isCode(witness.line())) {
            CodePlace macroCall = new CodePlace(
                    named.path(), witness.line(), compiled.directive().function());
            return new Placement(
                    macroCall, compiled, SiteRow.Status.RESOLVED, SiteRow.Reason.GENERATED_SOURCE, List.of());
        }
        FoundDirective truth = twins.size() == 1 ? twins.get(0) : compiled;
        return Placement.at(truth, SiteRow.Status.WRONG, LocationFaults.kind(named, witness.line(), truth.source()));
    }

    private List<FoundDirective> markedAt(CodePlace witness, DirectiveFilter fit) {
        String file = witness.file();
        Spans<FoundDirective> marked = byPresumedFile.get(file == null ? "" : UserPaths.baseName(file));
        return marked == null
                ? List.of()
                : marked.touching(witness.line(), witness.line()).stream()
                        .filter(found -> fit.admits(found.directive()))
                        .toList();
    }

    private static List<FoundDirective> twins(Source original, FoundDirective compiled) {
        return original.directivesIn(compiled.directive().function()).stream()
                .filter(found -> sameText(found, compiled))
                .toList();
    }

    private static boolean sameText(FoundDirective one, FoundDirective other) {
        return one.directive().text().equals(other.directive().text())
                && Objects.equals(one.directive().function(), other.directive().function());
    }
}
