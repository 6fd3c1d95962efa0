package acct.formats.notes.counters;

import acct.formats.dataset.Counter;
import java.io.Serializable;
import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A counter's name, taken apart: {@code cpu_core/cycles/u} and {@code cycles:u} both name the event "cycles".
 *
 * @param pmu the unit that counts, if the name says; else empty
 * @param event in lower case, with one spelling for perf's synonyms and with dots between a native name's parts
 */
public record EventName(String pmu, String event, Counter.Mode mode) implements Serializable {
    private static final Pattern IN_SLASHES = Pattern.compile("([^/]+)/(.+?)(?::([a-zA-Z]+))?/([a-zA-Z]*)");
    private static final Pattern PLAIN = Pattern.compile("(?s)(?:([^:]+)::+)?(.*?)(?::([ukhIGHpPSDWeb]{1,6}))?");
    private static final Map<String, String> SYNONYMS = Map.of(
            "cpu-cycles", "cycles",
            "branch-instructions", "branches",
            "faults", "page-faults",
            "cs", "context-switches",
            "migrations", "cpu-migrations");

    /** perf puts a unit or a cgroup after the name, and acct the number of a repeat. */
    private static final Pattern QUALIFIED = Pattern.compile("(?s)(.+?)(?: \\[([^]]+)])?( \\(\\d+\\))?");

    public static EventName of(String name) {
        Matcher qualified = QUALIFIED.matcher(name);
        if (qualified.matches() && qualified.end(1) < name.length()) {
            EventName bare = of(qualified.group(1));
            String unit = qualified.group(2);
            return unit == null || unit.equals("cpu") ? bare : new EventName(bare.pmu + unit, bare.event, bare.mode);
        }
        Matcher slashes = IN_SLASHES.matcher(name);
        if (slashes.matches()) {
            return of(
                    slashes.group(1), slashes.group(2), Objects.requireNonNullElse(slashes.group(3), slashes.group(4)));
        }
        Matcher plain = PLAIN.matcher(name);
        return plain.matches() ? of(plain.group(1), plain.group(2), plain.group(3)) : of("", name, "");
    }

    private static EventName of(@Nullable String pmu, String event, @Nullable String modifiers) {
        String letters = Objects.requireNonNullElse(modifiers, "");
        boolean user = letters.contains("u");
        boolean kernel = letters.contains("k");
        Counter.Mode mode = user == kernel ? Counter.Mode.ALL : user ? Counter.Mode.USER : Counter.Mode.KERNEL;
        String lower = event.toLowerCase(Locale.ROOT).replace(':', '.');
        String unit = pmu == null || pmu.equals("cpu") || pmu.equals("perf") ? "" : pmu;
        return new EventName(unit, SYNONYMS.getOrDefault(lower, lower), mode);
    }

    /** Which of these counters a user means: the one spelt so, or else the only one that counts that event. */
    public static @Nullable String find(String wanted, Collection<String> names) {
        if (names.contains(wanted)) {
            return wanted;
        }
        EventName sought = of(wanted);
        List<String> found = names.stream()
                .filter(name -> sought.covers(of(name)) && !name.matches(".* \\(\\d+\\)"))
                .toList();
        return found.size() == 1 ? found.get(0) : null;
    }

    private boolean covers(EventName other) {
        return event.equals(other.event)
                && (pmu.isEmpty() || pmu.equals(other.pmu))
                && (mode == Counter.Mode.ALL || mode == other.mode);
    }

    /** Whether it counts on one of the two kinds of core of a hybrid CPU. */
    public boolean isHybrid() {
        return pmu.startsWith("cpu_");
    }
}
