package acct.formats.imports.counters;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The lines of `perf stat -x`. perf quotes nothing, and both event names and a locale's decimal marks may be commas, so
 * fields are known by their shape.
 */
final class PerfCsv {
    private static final List<Character> SEPARATORS = List.of(',', ';', '\t', '|', ':', ' ');
    private static final String DECIMAL = "\\d{1,30}(?:[.,]\\d{1,12})?";

    /** A tilde stands for the separator. */
    private static final String COUNT = "(?:(?:(?<time>\\d{1,9}[.,]\\d{1,9})|summary)~\\s*?)??"
            + "(?:(?<cpu>CPU\\d+)~|(?<cpus>" + PerfLine.CPUS + ")~\\d+~|(?<thread>[^\\s\\d~][^\\s~]{0,31}-\\d+)~)?"
            + "(?<value>-?" + DECIMAL + "|" + PerfLine.NO_VALUE + ")~(?<unit>(?:\\d*[A-Za-z]+)?)~"
            + "(?<event>[A-Za-z_][^/~]*+(?:/[^/]*+/[^~]*+)?)~(?:(?<cgroup>[A-Za-z/][^~]*+)?~)??"
            + "(?:(?<spread>" + DECIMAL + ")%~)?(?<running>\\d{1,18})~(?<percent>\\d{1,3}(?:[.,]\\d{1,2})?)(?:~.*)?";

    private static final Pattern PADDED = Pattern.compile(" ?([,;]) *");

    private final Map<Character, Pattern> bySeparator = new HashMap<>();

    /**
     * perf groups no digits here, but a spreadsheet may have; "1,234" could then be either number. A line's last number
     * is a rate, which can have three decimals.
     */
    private static final Pattern GROUPED =
            Pattern.compile("(?:^|[;\\t|\"]) *\\d{1,3}(?:[.,]\\d{3})++(?=[,;\\t|\"])(?=.*[,;\\t|\"] *\\d)");

    @Nullable
    PerfLine count(String line) {
        if (GROUPED.matcher(line).find()) {
            return null;
        }
        String unquoted = PADDED.matcher(line.replace("\"", "").strip()).replaceAll("$1");
        for (char separator : SEPARATORS) {
            if (unquoted.indexOf(separator) >= 0) {
                Matcher parts =
                        bySeparator.computeIfAbsent(separator, PerfCsv::pattern).matcher(unquoted);
                if (parts.matches()) {
                    return line(parts);
                }
            }
        }
        return null;
    }

    /** Whether a line has the fields of a count. One with only a second rate leaves the first ones empty. */
    static boolean hasFields(String line) {
        return !line.startsWith("#")
                && Stream.of(",", ";", "\t")
                        .anyMatch(separator ->
                                line.split(separator, -1).length > 6 && !line.contains(separator.repeat(4)));
    }

    private static Pattern pattern(char separator) {
        return Pattern.compile(COUNT.replace("~", "\\" + separator));
    }

    private static PerfLine line(Matcher parts) {
        String part = Stream.of("cpu", "cpus", "thread")
                .map(parts::group)
                .filter(Objects::nonNull)
                .findFirst()
                .orElse(null);
        return new PerfLine(
                PerfLine.decimal(parts.group("time")),
                part,
                parts.group("value").replace(',', '.'),
                parts.group("unit"),
                PerfLine.name(parts.group("event"), parts.group("cgroup")),
                Long.valueOf(parts.group("running")),
                PerfLine.decimal(parts.group("percent")),
                PerfLine.decimal(parts.group("spread")));
    }
}
