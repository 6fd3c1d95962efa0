package acct.analyzers.timing;

import static org.assertj.core.api.Assertions.assertThat;

import acct.analyzers.Run;
import acct.analyzers.TraceBuilder;
import acct.analyzers.replay.Edit;
import acct.analyzers.replay.Replay;
import acct.formats.dataset.DeviceWorkRow;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Runs that a simple device model makes up: random launches on some queues, and random waits. */
class CriticalPathTest {
    private static final int QUEUES = 3;
    private static final long LAUNCH_NS = 5_000;

    private final TraceBuilder trace = new TraceBuilder().onGpu("gcc");
    private final long[] queueEnds = new long[QUEUES];

    /** The kernel time on the longest chain to the host's present, and to the end of each queue. */
    private final long[] queueKernelNs = new long[QUEUES];

    private long hostKernelNs;

    private void launch(int queue, long durationNs) {
        long start = Math.max(trace.nowNs(), queueEnds[queue]);
        queueKernelNs[queue] = (queueEnds[queue] > trace.nowNs() ? queueKernelNs[queue] : hostKernelNs) + durationNs;
        queueEnds[queue] = start + durationNs;
        trace.kernel(1).async(queue).takes(LAUNCH_NS).timed(DeviceWorkRow.Kind.KERNEL, start, durationNs, null);
    }

    private void await(int queue) {
        long now = trace.nowNs();
        hostKernelNs = queueEnds[queue] > now ? queueKernelNs[queue] : hostKernelNs;
        trace.await(2).waitsFor(queue).takes(Math.max(0, queueEnds[queue] - now));
    }

    /** The long run is handed over in parts. Times are so far apart that no two ends can be taken for each other. */
    @ParameterizedTest
    @CsvSource({"1, 10", "2, 300", "3, 300", "4, 60000"})
    void isTheLongestChainWithoutGaps(long seed, int count) throws IOException {
        Random random = new Random(seed);
        launch(0, 1_000_000);
        for (int i = 0; i < count; i++) {
            trace.pause(random.nextLong(1_000_000_000_000L));
            if (random.nextInt(4) == 0) {
                await(random.nextInt(QUEUES));
            } else {
                launch(random.nextInt(QUEUES), 1 + random.nextLong(4_000_000_000_000L));
            }
        }
        IntStream.range(0, QUEUES).forEach(this::await);
        Run run = trace.run();
        List<CriticalPath.Step> steps = new ArrayList<>();

        try (Replay replay = new Replay(run.dataset(), run.processes().get(0))) {
            CriticalPath path = CriticalPath.listen(replay, steps::add);
            replay.play();
            path.finish();
        }

        long end = 0;
        long kernelNs = 0;
        for (CriticalPath.Step step : steps) {
            assertThat(step.startNs()).isEqualTo(end);
            end = step.endNs();
            kernelNs += step.part() == CriticalPath.Part.KERNEL ? step.endNs() - step.startNs() : 0;
        }
        assertThat(end).isEqualTo(trace.nowNs());
        assertThat(kernelNs).isEqualTo(hostKernelNs);
        assertThat(Forecast.spanNs(run, run.processes().get(0), Edit.NONE, site -> false))
                .isEqualTo(trace.nowNs());
    }
}
