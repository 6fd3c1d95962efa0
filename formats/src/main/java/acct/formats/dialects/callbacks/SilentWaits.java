package acct.formats.dialects.callbacks;

import acct.formats.model.Program;
import acct.formats.model.Site;
import acct.formats.place.Clauses;
import acct.formats.place.DirectiveFilter;
import acct.formats.place.FoundDirective;
import acct.formats.source.Directive;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** The waits for which a runtime that offers only callbacks may send no event, taken from the source. */
public final class SilentWaits {
    private final Map<FoundDirective, List<Site>> before = new HashMap<>();
    private final List<Site> anywhere = new ArrayList<>();

    public SilentWaits(Program program) {
        Set<FoundDirective> heard = new HashSet<>();
        for (Site site : program.sites) {
            if (site.placement.found() != null) {
                heard.add(site.placement.found());
            }
        }
        // Only NVHPC is known to report a bare wait. Of another runtime, that is believed only if this run did.
        boolean bareIsHeard = program.recordedCode.nvhpc
                || heard.stream()
                        .anyMatch(found -> found.directive().name().equals("wait") && isBareWait(found.directive()));
        Predicate<FoundDirective> silent = found -> found.directive().name().equals("wait")
                && !heard.contains(found)
                && (Clauses.has(found.directive(), "async") || (isBareWait(found.directive()) && !bareIsHeard));
        for (FoundDirective found : program.directives) {
            if (silent.test(found)) {
                Site site = program.sourceOnlySite(found);
                FoundDirective next = follower(found, silent);
                if (next == null) {
                    anywhere.add(site);
                } else {
                    before.computeIfAbsent(next, any -> new ArrayList<>()).add(site);
                }
            }
        }
    }

    /** Whether it waits for all queues. */
    static boolean isBareWait(Directive directive) {
        List<String> awaited = Clauses.arguments(directive, "wait");
        return Clauses.waits(directive) && (awaited == null || awaited.isEmpty());
    }

    /** The directive that runs whenever this one has: no statement lies between them, and it always sends events. */
    private static @Nullable FoundDirective follower(FoundDirective wait, Predicate<FoundDirective> silent) {
        FoundDirective current = wait;
        while (true) {
            FoundDirective next = current.sibling(1);
            if (next == null
                    || !wait.source()
                            .areNeighbours(
                                    current.directive().lastLine(),
                                    next.directive().line())) {
                return null;
            } else if (!silent.test(next)) {
                String head = Clauses.head(next.directive());
                boolean compute = DirectiveFilter.COMPUTE.contains(head) && !Clauses.has(next.directive(), "self");
                boolean sendsEvents = compute || head.equals("update") || head.equals("wait");
                return sendsEvents && !Clauses.has(next.directive(), "if") ? next : null;
            }
            current = next;
        }
    }

    /** The silent waits that run right before a directive. */
    List<Site> before(@Nullable FoundDirective directive) {
        return before.getOrDefault(directive, List.of());
    }

    /** Those that can run at any time. */
    List<Site> anywhere() {
        return anywhere;
    }
}
