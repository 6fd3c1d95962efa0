package acct.analyzers.counters;

import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The figure that is usually derived from a count. */
final class Rates {
    private static final List<String> PREFIXES = List.of("", "k", "M", "G", "T", "P");

    private Rates() {}

    /** @param trust that of the worse of its two counts */
    record Rate(double value, String unit, Trust trust) {
        String text() {
            if (!unit.endsWith("/s")) {
                return Figures.rough(value) + (unit.startsWith("%") ? "" : " ") + unit;
            }
            int step = Math.max(0, Math.min(PREFIXES.size() - 1, (int) (Math.log10(Math.max(1, value)) / 3)));
            return Figures.rough(value / Math.pow(1000, step)) + " " + PREFIXES.get(step) + unit;
        }
    }

    /** Null if none can be made from counts that mean something. */
    static @Nullable Rate of(Tally tally) {
        CountedEvent event = tally.event;
        Region region = tally.region;
        if (!tally.trust().isUsable() || event.counter().level()) {
            return null;
        }
        Containment nesting = Containment.of(event);
        Tally whole = nesting == null ? null : region.partner(event, nesting::isWhole);
        Tally cycles = event.meaning() == Meaning.INSTRUCTIONS
                ? region.partner(event, other -> other.meaning() == Meaning.CYCLES)
                : null;
        if (nesting != null && isDivisor(whole, tally) && whole != null) {
            return new Rate(
                    100 * tally.total / whole.total,
                    nesting.noun().equals("instructions") ? "% of instr." : "% missed",
                    worse(tally, whole));
        } else if (isDivisor(cycles, tally) && cycles != null) {
            return new Rate(tally.total / cycles.total, "a cycle", worse(tally, cycles));
        } else if (region.durationNs <= 0 || region.partlyTimed || event.isOfGpu()) {
            return null; // A profiled kernel's time is mostly the profiler's.
        }
        double perNs = tally.total / region.durationNs;
        if ("ns".equals(event.counter().unit())) {
            return new Rate(perNs, "CPUs", tally.trust());
        }
        return event.meaning() == Meaning.CYCLES || event.meaning() == Meaning.REFERENCE_CYCLES
                ? new Rate(perNs, "GHz", tally.trust())
                : new Rate(perNs * 1e9, "/s", tally.trust());
    }

    /** An excerpt can hold more intervals of one counter than of another. */
    private static boolean isDivisor(@Nullable Tally tally, Tally dividend) {
        return tally != null
                && tally.counted == dividend.counted
                && tally.trust().isUsable()
                && tally.total > 0;
    }

    private static Trust worse(Tally one, Tally other) {
        return Collections.min(List.of(one.trust(), other.trust()));
    }
}
