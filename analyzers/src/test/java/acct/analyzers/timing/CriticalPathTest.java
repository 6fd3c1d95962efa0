package acct.analyzers.timing;

import static org.assertj.core.api.Assertions.assertThat;

import acct.analyzers.Run;
import acct.analyzers.waits.Trial;
import acct.formats.dataset.Dataset;
import acct.formats.dataset.DatasetBuilder;
import acct.formats.dataset.DeviceWorkRow;
import acct.formats.dataset.EventRow;
import acct.formats.dataset.Kind;
import acct.formats.dataset.Manifest;
import acct.formats.dataset.ProcessRow;
import acct.formats.dataset.Tables;
import acct.formats.dataset.WaitRow;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Runs that a simple device model makes up: random launches on some queues, and random waits. */
class CriticalPathTest {
    private static final int QUEUES = 3;
    private static final long LAUNCH_NS = 5_000;

    private final List<EventRow> events = new ArrayList<>();
    private final List<WaitRow> waits = new ArrayList<>();
    private final List<DeviceWorkRow> work = new ArrayList<>();
    private final long[] queueEnds = new long[QUEUES];

    /** The kernel time on the longest chain to the host's present, and to the end of each queue. */
    private final long[] queueKernelNs = new long[QUEUES];

    private long hostKernelNs;
    private long now;

    private void launch(int queue, long durationNs) {
        long seq = events.size();
        long start = Math.max(now, queueEnds[queue]);
        queueKernelNs[queue] = (queueEnds[queue] > now ? queueKernelNs[queue] : hostKernelNs) + durationNs;
        queueEnds[queue] = start + durationNs;
        work.add(new DeviceWorkRow(
                0,
                seq,
                0L,
                DeviceWorkRow.Kind.KERNEL,
                start,
                durationNs,
                0,
                (long) queue,
                queue,
                now,
                LAUNCH_NS,
                null,
                null,
                "k",
                1L,
                100L));
        event(Kind.COMPUTE, (long) queue, LAUNCH_NS);
    }

    private void await(int queue) {
        waits.add(
                new WaitRow(0, events.size(), (long) queue, WaitRow.Waiter.HOST, null, WaitRow.Evidence.RECORDED, 0L));
        hostKernelNs = queueEnds[queue] > now ? queueKernelNs[queue] : hostKernelNs;
        event(Kind.WAIT, null, Math.max(0, queueEnds[queue] - now));
    }

    private void event(Kind kind, @Nullable Long queue, long durationNs) {
        events.add(new EventRow(
                0, events.size(), 0L, kind, now, durationNs, "nvidia", 0L, queue, 0, null, null, null, null));
        now += durationNs;
    }

    private Run store(Path folder) throws IOException {
        try (DatasetBuilder builder = new DatasetBuilder(folder)) {
            builder.write(
                    Tables.PROCESSES,
                    List.of(new ProcessRow(
                            0, null, null, null, null, "gcc", false, null, now, 0, 1, events.size(), 0)));
            builder.write(Tables.EVENTS, 0, events);
            builder.write(Tables.WAITS, 0, waits);
            builder.write(Tables.DEVICE_WORK, 0, work);
            builder.publish(new Manifest("test", List.of(), null, Tables.names(), List.of(), Map.of()));
        }
        return new Run(Dataset.open(folder));
    }

    /** The long run is handed over in parts. Times are so far apart that no two ends can be taken for each other. */
    @ParameterizedTest
    @CsvSource({"1, 10", "2, 300", "3, 300", "4, 60000"})
    void isTheLongestChainWithoutGaps(long seed, int count, @TempDir Path folder) throws IOException {
        Random random = new Random(seed);
        launch(0, 1_000_000);
        for (int i = 0; i < count; i++) {
            now += random.nextLong(1_000_000_000_000L);
            if (random.nextInt(4) == 0) {
                await(random.nextInt(QUEUES));
            } else {
                launch(random.nextInt(QUEUES), 1 + random.nextLong(4_000_000_000_000L));
            }
        }
        IntStream.range(0, QUEUES).forEach(this::await);
        Run run = store(folder.resolve("run.acct"));
        List<CriticalPath.Step> steps = new ArrayList<>();

        CriticalPath.walk(run, 0, steps::add);

        long end = 0;
        long kernelNs = 0;
        for (CriticalPath.Step step : steps) {
            assertThat(step.startNs()).isEqualTo(end);
            end = step.endNs();
            kernelNs += step.part() == CriticalPath.Part.KERNEL ? step.endNs() - step.startNs() : 0;
        }
        assertThat(end).isEqualTo(now);
        assertThat(kernelNs).isEqualTo(hostKernelNs);
        assertThat(Forecast.spanNs(run, run.processes().get(0), Trial.UNCHANGED, site -> false))
                .isEqualTo(now);
    }
}
