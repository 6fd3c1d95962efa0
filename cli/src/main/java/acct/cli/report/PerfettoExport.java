package acct.cli.report;

import acct.analyzers.profile.CounterCursor;
import acct.analyzers.profile.Profile;
import acct.analyzers.profile.Timeline;
import acct.formats.dataset.ProcessRow;
import java.io.IOException;
import java.nio.file.Path;

/** A run as a trace for ui.perfetto.dev. */
public final class PerfettoExport {
    private PerfettoExport() {}

    public static void write(Selection selection, Path path) throws IOException {
        OutputFile file = new OutputFile(path, PerfettoPackets.start(), "Perfetto trace");
        Profile profile = new Profile(selection.run());
        file.write(out -> {
            PerfettoPackets packets = new PerfettoPackets(out);
            long spans = 0;
            for (ProcessRow process : selection.processes()) {
                // Real process ids can repeat from one machine to the next.
                long id = packets.process(process.process() + 1, selection.name(process));
                PerfettoTracks tracks = new PerfettoTracks(packets, profile, id);
                Timeline.play(selection.run(), process, selection.window(), tracks);
                try (CounterCursor counter = new CounterCursor(selection.run().dataset(), process.process())) {
                    long offsetNs = Timeline.offsetNs(selection.run(), process);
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
