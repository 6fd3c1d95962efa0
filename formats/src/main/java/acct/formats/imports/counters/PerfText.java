package acct.formats.imports.counters;

import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The lines of perf stat's text format, whose numbers follow the locale. */
final class PerfText {
    /** Between digits: marks, apostrophes, blanks that do not break, and what those become in another encoding. */
    private static final String MARK = "[.,'\u2019\u00a0\u202f\u2009\u066b\u066c\ufffd]";

    private static final String NUMBER = "-?\\d{1,30}(?:" + MARK + "\\d{1,12}| \\d{3}(?!\\d)){0,12}";
    private static final String DECIMAL = "\\d{1,12}(?:[.,\u066b]\\d{1,12})?";
    private static final Pattern HEADING =
            Pattern.compile("Performance counter stats for '?(.*?)'?(?: \\(\\d+ runs\\))?:\\s*$");
    private static final Pattern COUNT = Pattern.compile("(?:(?<time>\\d{1,9}\\.\\d{9})\\s++)?"
            + "(?:(?<part>" + PerfLine.CPUS + "|[^\\s\\d]\\S{0,31}-\\d+)\\s++(?:\\d+\\s\\s++)?)?"
            + "(?<value>" + NUMBER + "|" + PerfLine.NO_VALUE + ")"
            + "(?:\\s(?<unit>\\d*[A-Za-z]+)(?=\\s++[A-Za-z]))?(?<gap>\\s++)"
            + "(?<event>[A-Za-z_][^\\s#]*+(?: [^\\s#(/][^\\s#]*+)*+)(?<old>\\s\\(msec\\))?"
            + "(?:\\s++(?<cgroup>[^\\s#(\\[]\\S*+))?\\s*+(?<rest>[#(\\[].*)?");
    private static final Pattern USUAL_EVENT = Pattern.compile(
            "(?:task|cpu)-clock|cycles|instructions|branch(?:es|-misses)|cache-|L1-|LLC-|page-faults|context-switches|cpu\\w*/");

    /** A remark that stops after its sign or within its figure, or a bracket that is still open. */
    private static final Pattern UNFINISHED = Pattern.compile("#\\s*[\\d.,]*$|[(\\[][^)\\]]*$");

    private static final Pattern RUNNING = Pattern.compile("[(\\[]\\s*(" + DECIMAL + ")%[)\\]]");
    private static final Pattern SPREAD = Pattern.compile("\\(\\s*\\+-\\s*(" + DECIMAL + ")%\\s*\\)");
    private static final Pattern SECONDS =
            Pattern.compile("(" + DECIMAL + ")(?:\\s+\\+-\\s+\\S+)?\\s+seconds (time elapsed|user|sys).*");

    private PerfText() {}

    /** What was counted, if the line starts a run. The program's last output may come before it. */
    static @Nullable String heading(String line) {
        Matcher heading = HEADING.matcher(line);
        return heading.find() ? heading.group(1) : null;
    }

    static @Nullable PerfLine count(String line) {
        Matcher parts = COUNT.matcher(line);
        if (!parts.matches()) {
            return null;
        }
        Matcher spread = SPREAD.matcher(line);
        String unit = parts.group("old") != null ? "msec" : Objects.requireNonNullElse(parts.group("unit"), "");
        return new PerfLine(
                PerfLine.decimal(parts.group("time")),
                parts.group("part"),
                plain(parts.group("value")),
                unit,
                PerfLine.name(parts.group("event"), parts.group("cgroup")),
                null,
                percent(line),
                spread.find() ? PerfLine.decimal(spread.group(1)) : null);
    }

    /** Whether a count is so plainly perf's that it needs no heading. */
    static boolean isUnmistakable(String line) {
        Matcher parts = COUNT.matcher(line);
        return parts.matches()
                && (line.contains("<not ")
                        || (USUAL_EVENT.matcher(parts.group("event")).lookingAt()
                                && (parts.group("rest") != null
                                        ? line.contains("#") || percent(line) != null
                                        : parts.group("gap").length() > 3)));
    }

    /** Whether it was wrapped, so that the next line belongs to it. */
    static boolean isUnfinished(String line) {
        return UNFINISHED.matcher(line).find();
    }

    /** It ends a counter's last line, which may be one that holds only a second rate. */
    static @Nullable Double percent(String line) {
        Matcher running = RUNNING.matcher(line);
        return running.find() ? PerfLine.decimal(running.group(1)) : null;
    }

    /** @param what "time elapsed", "user" or "sys" */
    record Seconds(String what, long ns) {}

    static @Nullable Seconds seconds(String line) {
        Matcher seconds = SECONDS.matcher(line);
        return seconds.matches()
                ? new Seconds(
                        seconds.group(2), Math.round(Objects.requireNonNull(PerfLine.decimal(seconds.group(1))) * 1e9))
                : null;
    }

    /** perf prints two or six decimals, and no locale ends a number with a group of that size. */
    private static String plain(String value) {
        if (value.startsWith("<")) {
            return value;
        }
        String[] groups = value.split("[^-\\d]");
        String last = groups[groups.length - 1];
        String digits = String.join("", groups);
        boolean hasFraction = groups.length > 1 && last.length() != 3 && last.length() != 4;
        return hasFraction ? digits.substring(0, digits.length() - last.length()) + "." + last : digits;
    }
}
