package acct.cli.report;

import acct.analyzers.Words;
import acct.analyzers.profile.CounterCursor;
import acct.analyzers.profile.Profile;
import acct.analyzers.profile.SpanStream;
import acct.analyzers.profile.Window;
import acct.formats.dataset.ProcessRow;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Objects;
import java.util.Optional;

/** A run as a trace for ui.perfetto.dev. */
public final class PerfettoExport {
    /** At about 100 bytes each, more than this is slow to load in a browser, or fails to. */
    private static final long MANY_EVENTS = 3_000_000;

    private PerfettoExport() {}

    /** What to tell the user before a very large file is written. */
    public static Optional<String> warning(TimelineSelection selection) {
        long events =
                selection.processes().stream().mapToLong(ProcessRow::events).sum();
        return events > MANY_EVENTS && selection.window().equals(Window.ALL)
                ? Optional.of(Words.count(events, "event")
                        + " may be too many for a browser; --from, --to and --process choose a part")
                : Optional.empty();
    }

    public static void write(TimelineSelection selection, Path path) throws IOException {
        OutputFile file = new OutputFile(path, PerfettoPackets.start(), "Perfetto trace");
        Profile profile = new Profile(selection.run());
        // Perfetto merges processes with one id, and ids can repeat from one machine to the next.
        boolean ownPids = selection.processes().stream()
                        .map(ProcessRow::pid)
                        .filter(Objects::nonNull)
                        .distinct()
                        .count()
                == selection.processes().size();
        file.write(out -> {
            PerfettoPackets packets = new PerfettoPackets(out);
            long spans = 0;
            for (ProcessRow process : selection.processes()) {
                Long pid = ownPids ? process.pid() : null;
                long id =
                        packets.process(pid == null ? process.process() + 1 : pid.intValue(), selection.name(process));
                PerfettoTracks tracks = new PerfettoTracks(packets, profile, id);
                SpanStream.play(selection.run(), process, selection.window(), tracks);
                try (CounterCursor counter = new CounterCursor(selection.run().dataset(), process.process())) {
                    long offsetNs = SpanStream.offsetNs(selection.run(), process);
                    while (counter.next()) {
                        tracks.count(counter, offsetNs, selection.window());
                    }
                }
                spans += tracks.finish();
            }
            selection.requireEvents(spans);
        });
    }
}
