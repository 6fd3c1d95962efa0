package acct.formats.place;

import acct.formats.source.Directive;
import acct.formats.source.SourceFile;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;

/** Finds a call that the compiler turned into a jump, so that its return address belongs to another function. */
final class TailCalls {
    private static final Pattern LEAVES =
            Pattern.compile("(?i)(\\d+\\s+)?(}|#|return\\b|break\\b|else|end|contains\\b|case\\b|continue\\b|$).*");

    private final SourceTree tree;

    TailCalls(SourceTree tree) {
        this.tree = tree;
    }

    /** The directives that can end the callee; if it has none, those that can end any function. */
    List<Found> directives(Claim claim) {
        List<Found> anywhere = new ArrayList<>();
        List<Found> inCallee = new ArrayList<>();
        Source calleeSource = tree.usable(claim.callee().file());
        SourceFile.Function callee = calleeSource == null
                ? null
                : calleeSource.functionAt(claim.callee().line());
        for (Found found : tree.directives()) {
            Directive directive = found.directive();
            if (claim.fit().admits(directive)
                    && claim.fit().agreesWith(directive)
                    && endsFunction(found.source(), directive.endLine())) {
                anywhere.add(found);
                if (callee != null
                        && found.source().equals(calleeSource)
                        && callee.equals(found.source().functionAt(directive.line()))) {
                    inCallee.add(found);
                }
            }
        }
        // Without the callee's source, a directive elsewhere would be a guess.
        return !inCallee.isEmpty() || (claim.isTailCall() && calleeSource == null) ? inCallee : anywhere;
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
