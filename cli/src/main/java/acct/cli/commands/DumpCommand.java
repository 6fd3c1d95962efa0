package acct.cli.commands;

import static acct.formats.parquet.Column.NULL;

import acct.analyzers.Run;
import acct.analyzers.Words;
import acct.analyzers.replay.DataRange;
import acct.analyzers.replay.Event;
import acct.analyzers.replay.EventTimes;
import acct.analyzers.replay.Replay;
import acct.analyzers.replay.Wait;
import acct.cli.batch.Traces;
import acct.cli.render.Terminal;
import acct.cli.render.TextReport;
import acct.formats.dataset.Dataset;
import acct.formats.dataset.Kind;
import acct.formats.dataset.Names;
import acct.formats.dataset.ProcessRow;
import acct.formats.dataset.SiteRow;
import com.carrotsearch.hppc.IntObjectHashMap;
import java.io.IOException;
import java.nio.file.Path;
import java.util.concurrent.Callable;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(description = "List a trace's events, each with its waits and copies.")
final class DumpCommand implements Callable<Integer> {
    private static final int CHUNK = 1 << 16;
    private static final int INDENT = 51;
    private static final String[] BLANKS =
            IntStream.rangeClosed(0, INDENT).mapToObj(" "::repeat).toArray(String[]::new);

    private static final String[] KINDS =
            Stream.of(Kind.values()).map(Names::of).toArray(String[]::new);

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
                if (!dump(run.dataset(), process, sites)) {
                    break;
                }
            }
        } finally {
            writeText();
        }
        return 0;
    }

    /** False if the reader, such as `head`, has gone. */
    private boolean dump(Dataset dataset, ProcessRow process, IntObjectHashMap<String> sites) throws IOException {
        try (Replay replay = new Replay(dataset, process)) {
            for (Event event = replay.event; replay.next(); ) {
                EventTimes time = event.time();
                cell(event.seq, 8);
                cell(time.thread, 7);
                cell(time.startNs, 14);
                cell(time.durationNs, 12);
                cell(event.queueNumber, 6);
                String kind = KINDS[event.kind.ordinal()];
                text.append("  ").append(kind).append(BLANKS[Math.max(1, 12 - kind.length())]);
                text.append(sites.get(event.site)).append('\n');
                event.waits.forEach(this::waitLine);
                event.transfers.forEach(this::copyLine);
                if (text.length() >= CHUNK && !writeText()) {
                    return false;
                }
            }
        }
        return true;
    }

    private void waitLine(Wait wait) {
        String waiter =
                wait.waitingQueue != NULL ? Words.queue(wait.waitingQueue) : wait.byHost ? "the host" : "some queue";
        text.append(BLANKS[INDENT]).append(waiter).append(" waits for ");
        text.append(wait.awaited == NULL ? "all queues" : Words.queue(wait.awaited));
        text.append(" (").append(Names.of(wait.evidence)).append(")\n");
    }

    private void copyLine(DataRange copy) {
        text.append(BLANKS[INDENT])
                .append(copy.isUpload() ? "upload " : "download ")
                .append(Words.count(copy.bytes, "byte"));
        if (copy.variable != null) {
            text.append(" of ").append(Terminal.safe(copy.variable));
        }
        text.append(copy.modelled ? " (modelled)\n" : "\n");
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
