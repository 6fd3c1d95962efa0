package acct.formats.place;

import acct.formats.dataset.SiteRow.Reason;
import acct.formats.dataset.SiteRow.Status;
import acct.formats.symbols.CodePlace;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Puts each site on its directive, from three witnesses: the runtime, the debug information and the source. */
public final class Placer {
    private static final Pattern MACRO_USE = Pattern.compile("_Pragma|\\b[A-Z][A-Z0-9_]{2,}\\b");

    private final SourceTree tree;
    private final List<Claim> claims;
    private final Placement[] placements;
    private final LineMarkers markers;
    private final TailCalls tailCalls;
    private final Declarations declarations;
    private final Candidates candidates;

    /** For each event, the directives that have a site of it, with that site's line. */
    private final Map<Integer, Map<FoundDirective, Integer>> taken = new HashMap<>();

    private Placer(SourceTree tree, List<Claim> claims) {
        this.tree = tree;
        this.claims = claims;
        this.placements = new Placement[claims.size()];
        this.markers = new LineMarkers(tree);
        this.tailCalls = new TailCalls(tree);
        this.declarations = new Declarations(tree);
        this.candidates = new Candidates(tree.directives());
    }

    /** One placement for each claim. Files that turn out not to be the compiled ones are marked, and not used. */
    public static List<Placement> place(SourceTree tree, List<Claim> claims) {
        List<Placement> placements = new Placer(tree, claims).placeAll();
        return ChangedSources.mark(tree, claims, placements) ? new Placer(tree, claims).placeAll() : placements;
    }

    private List<Placement> placeAll() {
        // From the bottom up: a runtime that reports the next statement would else take the next directive's place.
        List<Integer> order =
                new ArrayList<>(IntStream.range(0, claims.size()).boxed().toList());
        order.sort(Comparator.comparingInt(i -> -claims.get(i).witness().line()));
        List<Integer> open = new ArrayList<>();
        for (int i : order) {
            Placement placement = byWitnesses(claims.get(i));
            if (placement == null) {
                open.add(i);
            } else {
                settle(i, placement);
            }
        }
        for (int i : open) {
            Claim claim = claims.get(i);
            Placement declared = declarations.place(claim, candidates.local(claim), found -> isTaken(found, claim));
            if (declared != null) {
                settle(i, declared);
            }
        }
        open.removeIf(i -> placements[i] != null);
        undoShifts(open);
        for (int i : open) {
            if (placements[i] == null) {
                settle(i, bySearch(claims.get(i)));
            }
        }
        MergedCalls.separate(claims, placements);
        LocationFaults.nameSharedCauses(claims, placements);
        return List.of(placements);
    }

    private void settle(int i, Placement placement) {
        placements[i] = placement;
        Claim claim = claims.get(i);
        if (placement.found() != null && claim.fit().isPrimary()) {
            taken.computeIfAbsent(claim.fit().event(), event -> new HashMap<>())
                    .put(placement.found(), claim.witness().line());
        }
    }

    private boolean isTaken(FoundDirective found, Claim claim) {
        Integer line = taken.getOrDefault(claim.fit().event(), Map.of()).get(found);
        return line != null && line != claim.witness().line();
    }

    /** Null if no witness points at or near a fitting directive. */
    private @Nullable Placement byWitnesses(Claim claim) {
        if (claim.fit().isRoutine()) {
            return routine(claim);
        } else if (claim.isTailCall()) {
            return tailCall(claim);
        }
        Placement marked = markers.place(claim);
        if (marked != null) {
            return marked;
        }
        Conventions.Hit debug = near(claim.debug(), claim, false);
        Conventions.Hit kernel = near(claim.kernel(), claim, false);
        // The optimizer can merge the calls of two constructs, but not their kernels.
        if (kernel.distance() == 0 && kernel.only() != null && !kernel.only().equals(debug.only())) {
            debug = new Conventions.Hit(kernel.directives(), 0, Reason.CONSTRUCT_LINE);
        }
        if (!claim.reported().hasLine()) {
            return debug.isEmpty() ? null : resolved(debug, claim);
        }
        Conventions.Hit reported = near(claim.reported(), claim, true);
        FoundDirective truth = debug.only();
        if (truth == null) {
            return reported.isEmpty() ? null : resolved(reported, claim);
        }
        Source named = tree.usable(claim.reported().file());
        Conventions.Hit same = truth.source().equals(named)
                ? Conventions.read(truth, claim.reported().line(), claim.fit())
                : Conventions.Hit.NONE;
        if (!same.isEmpty() && (debug.distance() == 0 || reported.directives().contains(truth))) {
            return resolved(same, claim);
        } else if (debug.distance() > 0 && !reported.isEmpty()) {
            return resolved(reported, claim);
        }
        return Placement.at(
                truth, Status.WRONG, LocationFaults.kind(named, claim.reported().line(), truth.source()));
    }

    private Conventions.Hit near(CodePlace place, Claim claim, boolean avoidTaken) {
        return Conventions.nearest(
                tree.usable(place.file()), place.line(), claim.fit(), found -> avoidTaken && isTaken(found, claim));
    }

    private static Placement resolved(Conventions.Hit hit, Claim claim) {
        FoundDirective found = hit.only();
        if (found == null) {
            return Placement.among(hit.directives(), Status.UNKNOWN, Reason.AMBIGUOUS, claim);
        }
        return Placement.at(found, hit.reason() == null ? Status.EXACT : Status.RESOLVED, hit.reason());
    }

    private Placement routine(Claim claim) {
        if (!claim.isTailCall()) {
            return claim.debug().hasLine()
                    ? Placement.without(tree.located(claim.debug(), claim), Status.EXACT, null)
                    : Placement.without(
                            new CodePlace(null, 0, claim.debug().function()), Status.UNKNOWN, Reason.NO_DEBUG_INFO);
        }
        int line = tailCalls.routineLine(claim);
        CodePlace place = tree.located(new CodePlace(claim.callee().file(), line, null), claim);
        return Placement.without(place, line > 0 ? Status.RESOLVED : Status.UNKNOWN, Reason.TAIL_CALL);
    }

    private Placement tailCall(Claim claim) {
        List<FoundDirective> candidates = tailCalls.directives(claim);
        if (candidates.isEmpty()) {
            CodePlace callee = new CodePlace(claim.callee().file(), 0, null);
            return Placement.without(
                    tree.located(callee, claim),
                    Status.UNKNOWN,
                    callee.file() == null ? Reason.NO_DEBUG_INFO : Reason.TAIL_CALL);
        }
        return Placement.among(candidates, Status.RESOLVED, Reason.TAIL_CALL, claim);
    }

    /** Sites after the first unexplained one may sit on the wrong directive by chance, so they move too. */
    private void undoShifts(List<Integer> open) {
        Map<Source, TreeSet<Integer>> openLines = new LinkedHashMap<>();
        for (int i : open) {
            Claim claim = claims.get(i);
            Source source = tree.usable(claim.witness().file());
            if (source != null && claim.fit().isPrimary()) {
                openLines
                        .computeIfAbsent(source, any -> new TreeSet<>())
                        .add(claim.witness().line());
            }
        }
        // Some shift fits any one line.
        openLines.values().removeIf(lines -> lines.size() < 2);
        Map<Source, List<Integer>> later = new LinkedHashMap<>();
        for (int i = 0; i < placements.length; i++) {
            Claim claim = claims.get(i);
            Source source = tree.usable(claim.witness().file());
            TreeSet<Integer> lines = openLines.get(source);
            if (lines != null
                    && claim.fit().isPrimary()
                    && !claim.isTailCall()
                    && claim.witness().line() >= lines.first()) {
                later.computeIfAbsent(source, any -> new ArrayList<>()).add(i);
            }
        }
        later.forEach((source, sites) -> {
            List<FoundDirective> shifted =
                    Shifts.explain(source, sites.stream().map(claims::get).toList());
            for (int i = 0; i < shifted.size(); i++) {
                settle(sites.get(i), Placement.at(shifted.get(i), Status.WRONG, Reason.SHIFTED));
            }
        });
    }

    /** Looks through the whole program for a site whose witnesses lead nowhere. */
    private Placement bySearch(Claim claim) {
        CodePlace witness = claim.witness();
        Source named = tree.usable(witness.file());
        boolean byRuntime = claim.reported().hasLine();
        Candidates.Local local = candidates.local(claim);
        if (named == null && (!byRuntime || local.fitting().isEmpty() || tree.get(witness.file()) != null)) {
            Reason why = !witness.hasLine()
                    ? Reason.NO_DEBUG_INFO
                    : tree.get(witness.file()) == null ? Reason.NO_SOURCE : Reason.SOURCE_CHANGED;
            return Placement.without(
                    tree.located(claim.debug().hasLine() ? claim.debug() : witness, claim), Status.UNKNOWN, why);
        }
        if (!claim.fit().isPrimary()) {
            // An event that only accompanies a directive, such as the device's start, may come from anywhere.
            return Placement.without(
                    tree.located(claim.debug().hasLine() ? claim.debug() : witness, claim),
                    Status.UNKNOWN,
                    Reason.NO_FITTING_DIRECTIVE);
        }
        // A call through a pointer, or into a library, hides which function made the jump.
        List<FoundDirective> jumps =
                !byRuntime && claim.fit().canBeTailCall() ? tailCalls.directives(claim) : List.of();
        if (named != null
                && named.isCode(witness.line())
                && local.fitting().stream().allMatch(found -> isTaken(found, claim))) {
            if (MACRO_USE.matcher(named.text(witness.line())).find()
                    && (jumps.isEmpty() || named.text(witness.line()).matches("[A-Z_].*"))) {
                return Placement.without(tree.located(witness, claim), Status.RESOLVED, Reason.GENERATED_SOURCE);
            }
        }
        if (!jumps.isEmpty()) {
            return Placement.among(
                    Candidates.preferFew(jumps, found -> !isTaken(found, claim)),
                    Status.RESOLVED,
                    Reason.TAIL_CALL,
                    claim);
        }
        List<FoundDirective> left = Candidates.preferFew(local.agreeing(), found -> !isTaken(found, claim));
        if (!left.isEmpty()) {
            return Placement.among(
                    left,
                    Status.WRONG,
                    LocationFaults.kind(named, witness.line(), left.get(0).source()),
                    claim);
        }
        Reason fault = LocationFaults.kind(named, witness.line(), null);
        return fault == Reason.PAST_THE_END
                ? Placement.without(new CodePlace(null, 0, claim.function()), Status.WRONG, fault)
                : Placement.without(tree.located(witness, claim), Status.UNKNOWN, fault);
    }
}
