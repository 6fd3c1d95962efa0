package acct.formats.counters;

import acct.formats.dataset.DatasetBuilder;
import acct.formats.dataset.ProcessRow;
import acct.formats.imports.ImportLimits;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Path;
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
    private final Set<String> seen = new HashSet<>();
    private @Nullable String command;
    private @Nullable Double time;
    private long startNs;
    private long spanNs;
    private @Nullable Long elapsedNs;
    private @Nullable Long userAndSystemNs;

    PerfRun(Path file, DatasetBuilder dataset, int process) throws IOException {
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

    void add(PerfLine line) throws IOException {
        if (!Objects.equals(line.time(), time)) {
            flush();
            time = line.time();
        }
        // An event that is in several groups is printed for each.
        if (!seen.add(line.part() + " " + line.event())) {
            return;
        }
        events.add(line.event());
        ImportLimits.COUNTERS.check(events.size(), file);
        ImportLimits.COUNTS.check(seen.size(), file);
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
            pass.startNs = time == null ? 0 : startNs;
            pass.durationNs = endNs == null ? null : endNs - pass.startNs;
            if (pass.cpuNs == null && time == null && scope() == Counter.Scope.PROCESS) {
                pass.cpuNs = userAndSystemNs;
            }
            writer.add(pass);
        }
        startNs = endNs == null ? startNs : endNs;
        spanNs = Math.max(spanNs, startNs);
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
