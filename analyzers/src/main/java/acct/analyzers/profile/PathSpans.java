package acct.analyzers.profile;

import acct.analyzers.Run;
import acct.analyzers.timing.CriticalPath;
import java.io.IOException;
import java.io.UncheckedIOException;

/** The steps of the critical path as spans; none without device times. */
final class PathSpans {
    private static final Track TRACK = new Track(Track.Type.CRITICAL_PATH, 0, 0);

    private PathSpans() {}

    static void play(Run run, int process, long offsetNs, Timeline.Sink sink) throws IOException {
        if (!CriticalPath.isKnown(run, process)) {
            return;
        }
        CriticalPath.walk(run, process, step -> {
            Span.Work work = switch (step.part()) {
                case HOST_CODE -> Span.Work.HOST_CODE;
                case RUNTIME -> Span.Work.OTHER;
                case KERNEL -> Span.Work.KERNEL;
                case COPY -> Span.Work.COPY;
            };
            try {
                sink.span(new Span(
                        TRACK,
                        step.seq(),
                        step.site(),
                        work,
                        offsetNs + step.startNs(),
                        offsetNs + step.endNs(),
                        0,
                        true,
                        null));
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        });
    }
}
