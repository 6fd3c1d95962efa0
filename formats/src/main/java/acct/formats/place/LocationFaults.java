package acct.formats.place;

import acct.formats.dataset.SiteRow;
import acct.formats.symbols.CodePlace;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.ToIntFunction;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Tells apart the ways in which places go wrong. */
final class LocationFaults {
    /** How far a runtime's usual few lines of inaccuracy can blur a constant shift. */
    private static final int BLUR = 3;

    private LocationFaults() {}

    /** What is wrong with a line of {@code named}, given the file in which the directive really is. */
    static SiteRow.Reason kind(@Nullable Source named, int line, @Nullable Source truth) {
        if (named == null || (truth != null && !truth.equals(named))) {
            return SiteRow.Reason.WRONG_FILE;
        }
        return line > named.length() ? SiteRow.Reason.PAST_THE_END : SiteRow.Reason.NO_FITTING_DIRECTIVE;
    }

    /** Gives wrong sites that have one cause the name of that cause. */
    static void nameSharedCauses(List<Claim> claims, Placement[] placements) {
        if (Stream.of(placements).noneMatch(placement -> placement.status() == SiteRow.Status.WRONG)) {
            return;
        }
        Map<String, List<Integer>> byWitness = new HashMap<>();
        Map<String, List<Integer>> byFile = new HashMap<>();
        for (int i = 0; i < placements.length; i++) {
            CodePlace witness = claims.get(i).witness();
            byWitness
                    .computeIfAbsent(witness.file() + ":" + witness.line(), key -> new ArrayList<>())
                    .add(i);
            if (placements[i].status() == SiteRow.Status.WRONG && placements[i].found() != null) {
                byFile.computeIfAbsent(
                                witness.file() + ":" + placements[i].place().file(), key -> new ArrayList<>())
                        .add(i);
            }
        }
        for (List<Integer> sites : byFile.values()) {
            ToIntFunction<Integer> shift =
                    i -> claims.get(i).witness().line() - placements[i].place().line();
            sites.sort(Comparator.comparingInt(shift));
            int median = shift.applyAsInt(sites.get(sites.size() / 2));
            sites.removeIf(i -> Math.abs(shift.applyAsInt(i) - median) > BLUR
                    || placements[i].reason() == SiteRow.Reason.COLLAPSED
                    || placements[i].reason() == SiteRow.Reason.WRONG_FILE);
            rename(sites, placements, SiteRow.Reason.SHIFTED);
        }
        for (List<Integer> sites : byWitness.values()) {
            rename(sites, placements, SiteRow.Reason.COLLAPSED);
        }
    }

    /** Renames the wrong ones' fault if the sites are those of more than one directive. */
    private static void rename(List<Integer> sites, Placement[] placements, SiteRow.Reason cause) {
        Set<FoundDirective> directives = new HashSet<>();
        for (int i : sites) {
            if (placements[i].found() != null) {
                directives.add(placements[i].found());
            }
        }
        for (int i : sites) {
            if (directives.size() > 1 && placements[i].status() == SiteRow.Status.WRONG) {
                placements[i] = placements[i].because(cause);
            }
        }
    }
}
