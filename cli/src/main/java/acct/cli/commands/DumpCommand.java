package acct.cli.commands;

import static acct.formats.parquet.Column.NULL;

import acct.analyzers.Run;
import acct.analyzers.Words;
import acct.cli.batch.Traces;
import acct.cli.render.Terminal;
import acct.cli.render.TextReport;
import acct.formats.dataset.Dataset;
import acct.formats.dataset.ProcessRow;
import acct.formats.dataset.Rows;
import acct.formats.dataset.SiteRow;
import acct.formats.dataset.Tables;
import com.carrotsearch.hppc.IntObjectHashMap;
import java.io.IOException;
import java.nio.file.Path;
import java.util.concurrent.Callable;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(description = "List a trace's events, each with its waits and copies.")
final class DumpCommand implements Callable<Integer> {
    private static final int CHUNK = 1 << 16;
    private static final int[] WIDTHS = {8, 7, 14, 12, 6};
    private static final int INDENT = 51;
    private static final String[] BLANKS =
            IntStream.rangeClosed(0, INDENT).mapToObj(" "::repeat).toArray(String[]::new);

    private final Terminal terminal;
    /** Lines gather here, as a string for each would take most of the time. */
    private final StringBuilder text = new StringBuilder();

    @Parameters(arity = "0..1", paramLabel = "TRACE", description = Traces.PARAMETER)
    @Nullable
    Path trace;

    DumpCommand(Terminal terminal) {
        this.terminal = terminal;
    }

    @Override
    public Integer call() throws IOException {
        Run run = new Run(new Traces(terminal).open(trace, null));
        IntObjectHashMap<String> sites = new IntObjectHashMap<>();
        for (SiteRow site : run.sites()) {
            String place = TextReport.where(run.place(site.site(), "", ""));
            sites.put(site.site(), Terminal.safe(site.construct() + " at " + place));
        }
        try {
            for (ProcessRow process : run.processes()) {
                text.append(
                        "process " + process.process() + (process.rank() == null ? "" : ", rank " + process.rank()));
                text.append("\n     seq thread      start_ns duration_ns queue  kind        site\n");
                if (!dump(run.dataset(), process.process(), sites)) {
                    break;
                }
            }
        } finally {
            writeText();
        }
        return 0;
    }

    /** False if the reader, such as `head`, has gone. */
    private boolean dump(Dataset dataset, int process, IntObjectHashMap<String> sites) throws IOException {
        try (Rows events = dataset.rows(
                        Tables.EVENTS, process, "seq", "thread", "start_ns", "duration_ns", "queue", "kind", "site");
                Rows waits =
                        dataset.rows(Tables.WAITS, process, "seq", "awaited", "waiter", "waiting_queue", "evidence");
                Rows copies =
                        dataset.rows(Tables.TRANSFERS, process, "seq", "direction", "bytes", "variable", "modelled")) {
            while (events.next()) {
                for (int column = 0; column < WIDTHS.length; column++) {
                    cell(events.get(column), WIDTHS[column]);
                }
                String kind = word(events, 5);
                text.append("  ").append(kind).append(BLANKS[Math.max(1, 12 - kind.length())]);
                text.append(sites.get((int) events.get(6))).append('\n');
                while (waits.nextUpTo(events.get(0))) {
                    waitLine(waits);
                }
                while (copies.nextUpTo(events.get(0))) {
                    copyLine(copies);
                }
                if (text.length() >= CHUNK && !writeText()) {
                    return false;
                }
            }
        }
        return true;
    }

    private void waitLine(Rows wait) {
        String waiter = wait.get(3) != NULL
                ? Words.queue(wait.get(3))
                : "host".equals(wait.text(2)) ? "the host" : "some queue";
        text.append(BLANKS[INDENT]).append(waiter).append(" waits for ");
        text.append(wait.get(1) == NULL ? "all queues" : Words.queue(wait.get(1)));
        text.append(" (").append(word(wait, 4)).append(")\n");
    }

    private void copyLine(Rows copy) {
        text.append(BLANKS[INDENT]).append(word(copy, 1)).append(' ').append(Words.count(copy.get(2), "byte"));
        if (copy.get(3) != NULL) {
            text.append(" of ").append(word(copy, 3));
        }
        text.append(copy.get(4) == 1 ? " (modelled)\n" : "\n");
    }

    private static String word(Rows rows, int column) {
        return Terminal.safe(String.valueOf(rows.text(column)));
    }

    private void cell(long value, int width) {
        if (value == NULL) {
            text.append(BLANKS[width - 1]).append('-');
            return;
        }
        int length = value < 0 ? 2 : 1;
        for (long rest = value / 10; rest != 0; rest /= 10) {
            length++;
        }
        text.append(BLANKS[Math.max(1, width - length)]).append(value);
    }

    private boolean writeText() {
        terminal.out().append(text);
        text.setLength(0);
        return !terminal.out().checkError();
    }
}
