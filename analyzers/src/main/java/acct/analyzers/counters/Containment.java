package acct.analyzers.counters;

import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * An event that is a part of another, and so cannot be the more frequent.
 *
 * @param certain by the events' definitions on every CPU
 */
record Containment(String whole, String noun, boolean certain) {
    private static final Pattern PAPI_MISSES = Pattern.compile("(papi_l[123]_[dit]c)m");

    /** Null if it is a part of none. TLB events are left out, as their misses and accesses often count different levels. */
    static @Nullable Containment of(CountedEvent part) {
        String event = part.parts().event();
        Matcher papi = PAPI_MISSES.matcher(event);
        if (papi.matches()) {
            return new Containment(papi.group(1) + "a", "accesses", false);
        }
        return switch (event) {
            case "branch-misses" -> new Containment("branches", "branches", true);
            case "cache-misses" -> new Containment("cache-references", "accesses", true);
            case "llc-load-misses" -> new Containment("llc-loads", "loads", true);
            case "llc-store-misses" -> new Containment("llc-stores", "stores", true);
            case "l1-dcache-load-misses" -> new Containment("l1-dcache-loads", "loads", false);
            case "branches" -> new Containment("instructions", "instructions", true);
            case "papi_br_msp" -> new Containment("papi_br_ins", "branches", false);
            case "papi_br_ins" -> new Containment("papi_tot_ins", "instructions", false);
            default -> null;
        };
    }

    boolean isWhole(CountedEvent event) {
        return event.parts().event().equals(whole);
    }
}
