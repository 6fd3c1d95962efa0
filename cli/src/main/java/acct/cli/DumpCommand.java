package acct.cli;

import static acct.formats.parquet.Column.NULL;

import acct.analyzers.Run;
import acct.analyzers.Words;
import acct.formats.dataset.Dataset;
import acct.formats.dataset.ProcessRow;
import acct.formats.dataset.Rows;
import acct.formats.dataset.SiteRow;
import acct.formats.dataset.Tables;
import java.io.IOException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(description = "List a trace's events, each with its waits and copies.")
final class DumpCommand implements Callable<Integer> {
    private static final int LINES_BETWEEN_PIPE_CHECKS = 4096;

    private final Terminal terminal;

    @Parameters(arity = "0..1", paramLabel = "TRACE", description = Traces.PARAMETER)
    @Nullable
    Path trace;

    DumpCommand(Terminal terminal) {
        this.terminal = terminal;
    }

    @Override
    public Integer call() throws IOException {
        Run run = new Run(new Traces(terminal).open(trace, null));
        Map<Integer, String> sites = new HashMap<>();
        for (SiteRow site : run.sites()) {
            sites.put(site.site(), site.construct() + " at " + TextReport.where(run.place(site.site(), "", "")));
        }
        for (ProcessRow process : run.processes()) {
            terminal.line("process " + process.process() + (process.rank() == null ? "" : ", rank " + process.rank()));
            terminal.line("     seq thread      start_ns duration_ns queue  kind        site");
            dump(run.dataset(), process.process(), sites);
        }
        return 0;
    }

    private void dump(Dataset dataset, int process, Map<Integer, String> sites) throws IOException {
        try (Rows events = dataset.rows(
                        Tables.EVENTS, process, "seq", "thread", "start_ns", "duration_ns", "queue", "kind", "site");
                Rows waits =
                        dataset.rows(Tables.WAITS, process, "seq", "awaited", "waiter", "waiting_queue", "evidence");
                Rows copies =
                        dataset.rows(Tables.TRANSFERS, process, "seq", "direction", "bytes", "variable", "modelled")) {
            while (events.next()) {
                long seq = events.get(0);
                // A reader such as `head` may have gone.
                if (seq % LINES_BETWEEN_PIPE_CHECKS == 0 && terminal.out().checkError()) {
                    return;
                }
                String kind = String.valueOf(events.text(5));
                terminal.line(cell(seq, 8) + cell(events.get(1), 7) + cell(events.get(2), 14) + cell(events.get(3), 12)
                        + cell(events.get(4), 6) + "  " + kind + " ".repeat(Math.max(1, 12 - kind.length()))
                        + sites.get((int) events.get(6)));
                while (waits.nextUpTo(seq)) {
                    String waiter = waits.get(3) != NULL
                            ? Words.queue(waits.get(3))
                            : "host".equals(waits.text(2)) ? "the host" : "some queue";
                    detail(waiter + " waits for " + (waits.get(1) == NULL ? "all queues" : Words.queue(waits.get(1)))
                            + " (" + waits.text(4) + ")");
                }
                while (copies.nextUpTo(seq)) {
                    detail(copies.text(1) + " " + Words.count(copies.get(2), "byte")
                            + (copies.text(3) == null ? "" : " of " + copies.text(3))
                            + (copies.get(4) == 1 ? " (modelled)" : ""));
                }
            }
        }
    }

    private void detail(String text) {
        terminal.line(" ".repeat(51) + text);
    }

    private static String cell(long value, int width) {
        String text = value == NULL ? "-" : Long.toString(value);
        return " ".repeat(Math.max(1, width - text.length())) + text;
    }
}
