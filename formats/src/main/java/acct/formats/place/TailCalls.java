package acct.formats.place;

import acct.formats.source.SourceFile;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Pattern;

/** Finds a call that the compiler turned into a jump, so that its return address belongs to another function. */
final class TailCalls {
    private static final Pattern LEAVES =
            Pattern.compile("(?i)(\\d+\\s+)?(}|#|return\\b|break\\b|else|end|contains\\b|case\\b|continue\\b|$).*");

    private final SourceTree tree;
    private final Map<DirectiveFilter, List<FoundDirective>> anywhere = new HashMap<>();

    TailCalls(SourceTree tree) {
        this.tree = tree;
    }

    /** The directives that can end the callee; if it has none, those that can end any function. */
    List<FoundDirective> directives(Claim claim) {
        Source source = tree.usable(claim.callee().file());
        SourceFile.Function callee =
                source == null ? null : source.functionAt(claim.callee().line());
        List<FoundDirective> inCallee =
                source == null || callee == null ? List.of() : endings(source.directivesOf(callee), claim.fit());
        // Without the callee's source, a directive elsewhere would be a guess.
        return !inCallee.isEmpty() || (claim.isTailCall() && source == null)
                ? inCallee
                : anywhere.computeIfAbsent(claim.fit(), fit -> endings(tree.directives(), fit));
    }

    private static List<FoundDirective> endings(List<FoundDirective> directives, DirectiveFilter fit) {
        return directives.stream()
                .filter(found -> fit.admits(found.directive())
                        && fit.agreesWith(found.directive())
                        && endsFunction(found.source(), found.directive().endLine()))
                .toList();
    }

    /** The line on which the callee ends by calling the routine; 0 unless there is exactly one. */
    int routineLine(Claim claim) {
        Source source = tree.usable(claim.callee().file());
        SourceFile.Function callee =
                source == null ? null : source.functionAt(claim.callee().line());
        if (source == null || callee == null) {
            return 0;
        }
        List<Integer> lines = new ArrayList<>();
        for (int line = callee.line(); line <= callee.endLine(); line++) {
            if (source.isCode(line)
                    && source.text(line).toLowerCase(Locale.ROOT).contains(claim.construct())
                    && (line == callee.endLine()
                            || source.text(line).startsWith("return")
                            || endsFunction(source, line))) {
                lines.add(line);
            }
        }
        return lines.size() == 1 ? lines.get(0) : 0;
    }

    private static boolean endsFunction(Source source, int line) {
        return LEAVES.matcher(source.text(source.nextCode(line))).matches();
    }
}
