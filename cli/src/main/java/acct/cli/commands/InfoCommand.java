package acct.cli.commands;

import acct.analyzers.Words;
import acct.cli.batch.Traces;
import acct.cli.render.Terminal;
import acct.formats.dataset.Dataset;
import acct.formats.dataset.HealthRow;
import acct.formats.dataset.Manifest;
import acct.formats.dataset.Names;
import acct.formats.dataset.ProcessRow;
import acct.formats.dataset.Tables;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.Callable;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(description = "Say what a trace holds and what it lacks.")
final class InfoCommand implements Callable<Integer> {
    private static final int MOST_PROCESSES = 16;

    private final Terminal terminal;

    @Parameters(arity = "0..1", paramLabel = "TRACE", description = Traces.PARAMETER)
    @Nullable
    Path trace;

    InfoCommand(Terminal terminal) {
        this.terminal = terminal;
    }

    @Override
    public Integer call() throws IOException {
        Dataset dataset = new Traces(terminal).openQuietly(trace, null);
        List<ProcessRow> processes = dataset.all(Tables.PROCESSES);
        List<Manifest.Input> inputs = dataset.manifest().inputs();
        field("dataset", dataset.folder().toString());
        field(
                "from",
                Words.count(inputs.size(), "file") + ", "
                        + Words.bytes(
                                inputs.stream().mapToLong(Manifest.Input::bytes).sum()));
        field("program", distinct(processes, process -> Objects.requireNonNullElse(process.program(), "unknown")));
        field(
                "runtime",
                distinct(
                        processes,
                        process -> process.runtime()
                                + (process.modelled() ? " on the CPU (transfers are modelled)" : "")));
        processes.stream()
                .map(ProcessRow::startEpochNs)
                .filter(Objects::nonNull)
                .min(Long::compare)
                .ifPresent(ns -> field(
                        "started", Instant.ofEpochSecond(ns / 1_000_000_000).toString()));
        field(
                "events",
                Words.number(processes.stream().mapToLong(ProcessRow::events).sum()));
        field(
                "transfers",
                Words.number(processes.stream().mapToLong(ProcessRow::transfers).sum()));
        field("sites", Words.number(dataset.all(Tables.SITES).size()));
        field("processes", Words.number(processes.size()));
        processes.stream().limit(MOST_PROCESSES).forEach(process -> terminal.line("  " + describe(process)));
        if (processes.size() > MOST_PROCESSES) {
            terminal.line("  and " + (processes.size() - MOST_PROCESSES) + " more, in the `processes` table");
        }
        for (HealthRow row : dataset.all(Tables.HEALTH)) {
            String label = Names.of(row.problem()).replace('_', ' ') + ": ";
            terminal.line(row.message().startsWith(label) ? row.message() : label + row.message());
        }
        return 0;
    }

    private void field(String name, String value) {
        terminal.line(name + " ".repeat(11 - name.length()) + value);
    }

    private static String distinct(List<ProcessRow> processes, Function<ProcessRow, String> property) {
        return processes.stream().map(property).distinct().collect(Collectors.joining(", "));
    }

    private static String describe(ProcessRow process) {
        return process.process() + ": " + (process.rank() == null ? "" : "rank " + process.rank() + ", ")
                + (process.pid() == null ? "" : "pid " + process.pid() + (process.host() == null ? ", " : " "))
                + (process.host() == null ? "" : "on " + process.host() + ", ")
                + Words.count(process.threads(), "thread")
                + ", "
                + Words.count(process.events(), "event")
                + (process.spanNs() == 0 ? "" : " in " + Words.duration(process.spanNs())) + ", "
                + (process.exitStatus() == null ? "no exit recorded" : "exit status " + process.exitStatus());
    }
}
