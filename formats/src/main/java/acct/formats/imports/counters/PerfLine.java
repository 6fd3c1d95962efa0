package acct.formats.imports.counters;

import acct.formats.dataset.Count;
import acct.formats.dataset.Counter;
import acct.formats.notes.counters.EventName;
import java.math.BigDecimal;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * One counter's line of `perf stat`, in whichever of its formats.
 *
 * @param time the end of its interval, in seconds; null for a whole run
 * @param part the CPU, core, socket or thread, if perf did not add them up
 * @param value as printed, but with a decimal point and no grouping
 * @param percent of the time for which it ran; null if that is not printed
 * @param spreadPercent from repeated runs
 */
record PerfLine(
        @Nullable Double time,
        @Nullable String part,
        String value,
        String unit,
        String event,
        @Nullable Long runningNs,
        @Nullable Double percent,
        @Nullable Double spreadPercent) {

    /** CPU3, S0-D0-C1, N0 and the like. */
    static final String CPUS = "CPU\\d+|[SN]\\d+(?:-[A-Z]+\\d+)*";

    static final String NO_VALUE = "<not (?:counted|supported)>";

    private static final Pattern IS_CPUS = Pattern.compile(CPUS);
    private static final Pattern DECIMAL_MARK = Pattern.compile("[^-\\d]");

    /** A number that has a decimal mark, whichever that is, and no grouping. */
    static @Nullable Double decimal(@Nullable String text) {
        return text == null ? null : Double.valueOf(DECIMAL_MARK.matcher(text).replaceFirst("."));
    }

    /** The counts of one event in several cgroups are several counters. */
    static String name(String event, @Nullable String cgroup) {
        return cgroup == null || cgroup.isEmpty() ? event : event + " [" + cgroup + "]";
    }

    PerfLine withEvent(String name) {
        return new PerfLine(time, part, value, unit, name, runningNs, percent, spreadPercent);
    }

    PerfLine withPercent(@Nullable Double running) {
        return new PerfLine(time, part, value, unit, event, runningNs, running, spreadPercent);
    }

    Count toCount(Counter.Scope scope) {
        boolean milliseconds = unit.equalsIgnoreCase("msec");
        Counter counter = new Counter(
                event,
                milliseconds ? "ns" : unit.isEmpty() ? null : unit,
                part == null ? scope : IS_CPUS.matcher(part).matches() ? Counter.Scope.SYSTEM : Counter.Scope.THREAD,
                EventName.of(event).mode(),
                false);
        if (value.equals("<not supported>")) {
            return Count.missing(
                    counter,
                    null,
                    "perf says that the machine does not support it; virtual machines mostly have no CPU counters, so count on a real one");
        } else if (value.equals("<not counted>")) {
            boolean slept = (time != null || part != null) && (percent == null || percent == 100);
            return slept
                    ? Count.missing(counter, null, "nothing ran in that time")
                    : Count.missing(counter, 0.0, Count.NEVER_SCHEDULED);
        }
        BigDecimal number = new BigDecimal(value).movePointRight(milliseconds ? 6 : 0);
        double coverage = percent == null ? 1 : Math.min(1, percent / 100);
        // Whole counts are unsigned 64-bit numbers, so that one that went below zero shows as negative here.
        Count count = number.stripTrailingZeros().scale() <= 0
                        && number.toBigInteger().bitLength() <= Long.SIZE
                ? Count.of(counter, Math.max(-Long.MAX_VALUE, number.longValue()), coverage)
                : Count.real(counter, number.doubleValue(), coverage);
        return count.withSpread(spreadPercent == null ? null : spreadPercent / 100);
    }

    /** For how long it was enabled, which is the time that the counted work spent on CPUs. */
    @Nullable
    Long enabledNs() {
        if (runningNs == null || percent == null || percent < 1 || event.endsWith("_time")) {
            return null;
        }
        return (long) (runningNs * 100.0 / percent);
    }
}
