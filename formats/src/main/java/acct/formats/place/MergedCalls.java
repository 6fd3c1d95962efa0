package acct.formats.place;

import acct.formats.dataset.SiteRow;
import acct.formats.source.Directive;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;

/** Parts data directives whose calls the optimizer has merged into one, which has the line of only one of them. */
final class MergedCalls {
    /** Any other word may be a macro that hides a clause. */
    private static final Set<String> PLAIN_CLAUSES = Set.of(
            "async",
            "wait",
            "if",
            "if_present",
            "finalize",
            "copyin",
            "copyout",
            "create",
            "delete",
            "self",
            "device",
            "attach",
            "detach");

    private MergedCalls() {}

    static void separate(List<Claim> claims, Placement[] placements) {
        Map<String, List<Integer>> byInstruction = new HashMap<>();
        Set<FoundDirective> withOwnCall = new HashSet<>();
        for (int i = 0; i < placements.length; i++) {
            Claim.DataCall call = claims.get(i).data();
            if (call != null && placements[i].found() != null) {
                byInstruction
                        .computeIfAbsent(call.instruction(), any -> new ArrayList<>())
                        .add(i);
                withOwnCall.add(placements[i].found());
            }
        }
        for (List<Integer> sites : byInstruction.values()) {
            for (int i : sites) {
                FoundDirective named = Objects.requireNonNull(placements[i].found());
                if (sites.size() > 1 || isContradicted(named, claims.get(i))) {
                    List<FoundDirective> candidates = candidates(named, claims.get(i), withOwnCall);
                    if (!candidates.isEmpty()) {
                        placements[i] = Placement.among(
                                candidates, SiteRow.Status.RESOLVED, SiteRow.Reason.MERGED_CALL, claims.get(i));
                    }
                }
            }
        }
    }

    /** In a file that may have been edited, a contradiction shows the edit instead. */
    private static boolean isContradicted(FoundDirective named, Claim claim) {
        return !fits(named, claim)
                && !named.source().needsProof()
                && named.directive().clauses().stream().allMatch(clause -> PLAIN_CLAUSES.contains(clause.name()));
    }

    private static List<FoundDirective> candidates(FoundDirective named, Claim claim, Set<FoundDirective> withOwnCall) {
        return named.source().directivesIn(named.directive().function()).stream()
                .filter(found -> (found.equals(named) || !withOwnCall.contains(found)) && fits(found, claim))
                .limit(Placement.MOST_CANDIDATES + 1L)
                .toList();
    }

    private static boolean fits(FoundDirective found, Claim claim) {
        Directive directive = found.directive();
        return claim.fit().admits(directive)
                && claim.fit().agreesWith(directive)
                && Objects.requireNonNull(claim.data()).canComeFrom(directive);
    }
}
