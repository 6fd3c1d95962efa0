package acct.formats.convert;

import static acct.formats.parquet.Column.NULL;

import acct.formats.dataset.WaitRow;
import acct.formats.dataset.WaitRow.Evidence;
import acct.formats.place.Clauses;
import acct.formats.place.Fit;
import acct.formats.place.Found;
import acct.formats.source.Directive;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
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
        // No log shows whether NVHPC reports a bare wait, so that is believed only if this run did.
        boolean bareIsHeard = heard.stream().anyMatch(found -> isBareWait(found.directive()));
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

    static boolean isBareWait(Directive directive) {
        List<String> awaited = Clauses.arguments(directive, "wait");
        return directive.name().equals("wait") && (awaited == null || awaited.isEmpty());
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

    /** Writes the waits that can run at any time. */
    void writeUnseen(ProcessTables tables) throws IOException {
        for (Site site : anywhere) {
            site.used = true;
            writeDirective(tables, site, Evidence.UNSEEN);
        }
    }

    /** Writes a wait directive's edges; {@code evidence} applies if its queues are constant and it has no condition. */
    static void writeDirective(ProcessTables tables, Site site, Evidence evidence) throws IOException {
        Directive directive = Objects.requireNonNull(site.directive());
        List<String> async = Clauses.arguments(directive, "async");
        Long queue = async == null ? Long.valueOf(NULL) : Clauses.queue(async);
        WaitRow.Waiter waiter = async == null ? WaitRow.Waiter.HOST : WaitRow.Waiter.QUEUE;
        boolean sure = queue != null && !Clauses.has(directive, "if");
        write(tables, site, waiter, queue == null ? NULL : queue, sure ? evidence : unsure(evidence));
    }

    /** Writes the edges of a directive's wait list. */
    static void write(ProcessTables tables, Site site, WaitRow.Waiter waiter, long queue, Evidence evidence)
            throws IOException {
        Directive directive = Objects.requireNonNull(site.directive());
        List<Long> awaited =
                Clauses.constants(Objects.requireNonNullElse(Clauses.arguments(directive, "wait"), List.of()));
        Found found = site.placement.found();
        // A file that was saved after the build may hold a wait that the program lacks.
        boolean sure = awaited != null && found != null && !found.source().isNewer();
        for (long each : awaited == null || awaited.isEmpty() ? List.of(NULL) : awaited) {
            tables.await(each, waiter, queue, sure ? evidence : unsure(evidence), site);
        }
    }

    private static Evidence unsure(Evidence evidence) {
        return evidence == Evidence.UNSEEN ? evidence : Evidence.POSSIBLE;
    }
}
