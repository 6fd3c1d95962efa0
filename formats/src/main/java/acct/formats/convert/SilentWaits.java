package acct.formats.convert;

import acct.formats.place.Clauses;
import acct.formats.place.Fit;
import acct.formats.place.Found;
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
final class SilentWaits {
    private final Map<Found, List<Site>> before = new HashMap<>();
    private final List<Site> anywhere = new ArrayList<>();

    SilentWaits(Program program) {
        Set<Found> heard = new HashSet<>();
        for (Site site : program.sites) {
            if (site.placement.found() != null) {
                heard.add(site.placement.found());
            }
        }
        // Only NVHPC is known to report a bare wait. Of another runtime, that is believed only if this run did.
        boolean bareIsHeard = program.clues.nvhpc
                || heard.stream()
                        .anyMatch(found -> found.directive().name().equals("wait") && isBareWait(found.directive()));
        Predicate<Found> silent = found -> found.directive().name().equals("wait")
                && !heard.contains(found)
                && (Clauses.has(found.directive(), "async") || (isBareWait(found.directive()) && !bareIsHeard));
        for (Found found : program.directives) {
            if (silent.test(found)) {
                Site site = program.sourceOnlySite(found);
                Found next = follower(found, silent);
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
    private static @Nullable Found follower(Found wait, Predicate<Found> silent) {
        Found current = wait;
        while (true) {
            Found next = current.sibling(1);
            if (next == null
                    || !wait.source()
                            .areNeighbours(
                                    current.directive().lastLine(),
                                    next.directive().line())) {
                return null;
            } else if (!silent.test(next)) {
                String head = Clauses.head(next.directive());
                boolean compute = Fit.COMPUTE.contains(head) && !Clauses.has(next.directive(), "self");
                boolean sendsEvents = compute || head.equals("update") || head.equals("wait");
                return sendsEvents && !Clauses.has(next.directive(), "if") ? next : null;
            }
            current = next;
        }
    }

    /** The silent waits that run right before a directive. */
    List<Site> before(@Nullable Found directive) {
        return before.getOrDefault(directive, List.of());
    }

    /** Those that can run at any time. */
    List<Site> anywhere() {
        return anywhere;
    }
}
