package acct.formats.imports.counters;

import acct.formats.dataset.Count;
import acct.formats.dataset.Counter;
import acct.formats.dataset.DatasetBuilder;
import acct.formats.dataset.Pass;
import acct.formats.dataset.PassWriter;
import acct.formats.dataset.ProcessRow;
import acct.formats.imports.input.ImportLimits;
import acct.formats.notes.counters.EventName;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Gathers the lines of one run of perf stat into passes, and writes them as one process. */
final class PerfRun implements Closeable {
    private final Path file;
    private final PassWriter writer;
    private final Set<String> events = new HashSet<>();
    private final Map<String, Pass> open = new LinkedHashMap<>();
    private final Map<String, Integer> seen = new HashMap<>();
    private @Nullable String command;
    private @Nullable Double time;

    /** Null in the first interval of what may be an excerpt. */
    private @Nullable Long startNs;

    private long spanNs;
    private long openCounts;
    private @Nullable Long elapsedNs;
    private @Nullable Long userAndSystemNs;

    /** @param whole whether the text is known to begin where the run did */
    PerfRun(Path file, DatasetBuilder dataset, int process, boolean whole) throws IOException {
        startNs = whole ? Long.valueOf(0) : null;
        this.file = file;
        writer = new PassWriter(dataset, process);
    }

    void name(@Nullable String heading) {
        command = heading;
    }

    /** Whether the last line was of an interval, so that a heading can only start this run's summary. */
    boolean isInIntervals() {
        return time != null;
    }

    /** Runs that were appended to one file without a heading show only by starting over. */
    boolean isRestartedBy(PerfLine line) {
        if (line.time() != null) {
            return time == null ? !seen.isEmpty() : line.time() < time;
        }
        Pass first = open.isEmpty() ? null : open.values().iterator().next();
        return time == null
                && command == null
                && first != null
                && Objects.equals(first.region, line.part())
                && first.counts.get(0).counter().name().equals(line.event());
    }

    void add(PerfLine printed) throws IOException {
        if (!Objects.equals(printed.time(), time)) {
            // Intervals are equally long, so a first one that ends about as late as the next lasts began with the run.
            if (startNs == null && time != null && printed.time() != null && time < 1.5 * (printed.time() - time)) {
                startNs = 0L;
            }
            flush();
            time = printed.time();
        }
        // An event that is in several groups is counted and printed for each.
        int repeat = seen.merge(printed.part() + " " + printed.event(), 1, Integer::sum);
        PerfLine line = repeat == 1 ? printed : printed.withEvent(printed.event() + " (" + repeat + ")");
        events.add(line.event());
        ImportLimits.COUNTERS.check(events.size(), file);
        ImportLimits.COUNTS.check(++openCounts, file);
        Pass pass = open.computeIfAbsent(
                String.valueOf(line.part()),
                any -> new Pass(
                        time == null ? Pass.Kind.RUN : Pass.Kind.INTERVAL,
                        line.part() != null ? line.part() : command));
        Count count = line.toCount(scope());
        pass.counts.add(count);
        EventName name = EventName.of(line.event());
        String event = name.event();
        Long busyNs = event.equals("task-clock") || event.equals("cpu-clock") ? count.value() : line.enabledNs();
        if (busyNs != null && (pass.cpuNs == null || busyNs > pass.cpuNs)) {
            pass.cpuNs = busyNs;
        }
        if (name.mode() != Counter.Mode.USER) {
            pass.contextSwitches = event.equals("context-switches") ? count.value() : pass.contextSwitches;
            pass.migrations = event.equals("cpu-migrations") ? count.value() : pass.migrations;
        }
    }

    void add(PerfText.Seconds seconds) {
        if (seconds.what().equals("time elapsed")) {
            elapsedNs = seconds.ns();
        } else {
            userAndSystemNs = seconds.ns() + (userAndSystemNs == null ? 0 : userAndSystemNs);
        }
    }

    private Counter.Scope scope() {
        if (command == null) {
            return Counter.Scope.UNKNOWN;
        }
        return command.equals("system wide") || command.startsWith("CPU(s) ")
                ? Counter.Scope.SYSTEM
                : Counter.Scope.PROCESS;
    }

    private void flush() throws IOException {
        Long endNs = time == null ? elapsedNs : Long.valueOf(Math.round(time * 1e9));
        for (Pass pass : open.values()) {
            pass.startNs = time == null ? Long.valueOf(0) : startNs;
            pass.durationNs = endNs == null || pass.startNs == null ? null : endNs - pass.startNs;
            if (pass.cpuNs == null && time == null && scope() == Counter.Scope.PROCESS) {
                pass.cpuNs = userAndSystemNs;
            }
            writer.add(pass);
        }
        startNs = endNs == null ? startNs : endNs;
        spanNs = Math.max(spanNs, endNs == null ? 0 : endNs);
        openCounts = 0;
        open.clear();
        seen.clear();
    }

    ProcessRow finish(int process) throws IOException {
        flush();
        return CounterImports.process(process, null, command, spanNs, 0);
    }

    @Override
    public void close() throws IOException {
        writer.close();
    }
}
