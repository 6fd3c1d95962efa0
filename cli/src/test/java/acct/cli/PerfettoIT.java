package acct.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class PerfettoIT {
    private Workspace workspace;

    @BeforeEach
    void enter(@TempDir Path folder) {
        workspace = new Workspace(folder);
    }

    private void recordForkAndJoin() throws IOException {
        workspace.build(workspace.copy("scenarios/fork_join.c"));
        workspace.record().succeeded();
    }

    private Workspace.Result tryExport(String... arguments) throws IOException {
        return workspace.acct(
                Stream.concat(Stream.of("export", "--format", "perfetto", "-o", "trace"), Stream.of(arguments))
                        .toArray(String[]::new));
    }

    private PerfettoTrace export(String... arguments) throws IOException {
        tryExport(arguments).succeeded();
        return new PerfettoTrace(workspace.folder.resolve("trace"));
    }

    private static List<String> times(List<PerfettoTrace.Slice> slices) {
        return slices.stream()
                .map(slice -> slice.startNs() + " " + slice.durationNs())
                .toList();
    }

    @Test
    void queuesAreTracksAndWaitsAreFlows() throws IOException, SQLException {
        recordForkAndJoin();

        PerfettoTrace trace = export();

        assertThat(times(trace.on("host")))
                .isEqualTo(workspace.query("SELECT start_ns, duration_ns FROM {events} ORDER BY seq"));
        assertThat(trace.on("queue 1"))
                .extracting(PerfettoTrace.Slice::name, PerfettoTrace.Slice::durationNs)
                .as("a run on the CPU claims no device time")
                .containsExactly(tuple("enqueued: parallel loop fork_join.c:10", -1L));
        assertThat(trace.flows)
                .containsExactlyInAnyOrder(
                        "queue 1 > queue 2", "queue 1 > queue 3", "queue 2 > host", "queue 3 > host");
        assertThat(trace.counters.get("device memory (modelled)"))
                .contains(65536.0)
                .endsWith(0.0);
    }

    @Test
    void deviceTimesAreThoseThatTheGpuGave() throws IOException, SQLException {
        workspace
                .run(
                        "jar",
                        "xf",
                        Workspace.TESTDATA.resolve("device/datasets.zip").toString(),
                        "joined.acct")
                .succeeded();
        Files.move(workspace.folder.resolve("joined.acct"), workspace.folder.resolve("raw.acct"));

        PerfettoTrace trace = export();

        assertThat(times(trace.on("queue 1")))
                .isEqualTo(
                        workspace.query("SELECT start_ns, duration_ns FROM {device_work} WHERE queue = 1 ORDER BY 1"));
        assertThat(trace.flows).filteredOn("queue 1 > queue 2"::equals).hasSize(20);
        List<PerfettoTrace.Slice> path = trace.on("critical path");
        assertThat(path).hasSizeGreaterThan(40);
        for (int i = 1; i < path.size(); i++) {
            assertThat(path.get(i).startNs())
                    .isEqualTo(path.get(i - 1).startNs() + path.get(i - 1).durationNs());
        }
    }

    @Test
    void rangesThatOverlapGetTracksOfTheirOwnAndCountersAreShown() throws IOException, SQLException {
        workspace.build(workspace.copy("device/ranges.c"));
        workspace
                .acct("record", "--device-times", "--counters", "task-clock", "--", "./app")
                .succeeded();

        PerfettoTrace trace = export();

        assertThat(trace.slices)
                .filteredOn(slice -> slice.track().startsWith("ranges"))
                .extracting(slice -> slice.name() + " on " + slice.track())
                .containsExactlyInAnyOrder(
                        "solve on ranges",
                        "inner on ranges, level 2",
                        "across on ranges, level 3",
                        "unended on ranges");
        assertThat(trace.counters.getOrDefault("task-clock in constructs", List.of()).stream()
                        .filter(value -> value > 0)
                        .map(value -> Long.toString(Math.round(value))))
                .isEqualTo(workspace.query(
                        "SELECT value FROM {counters} WHERE kind = 'construct' AND value > 0 ORDER BY start_ns"));
    }

    @Test
    void aWindowKeepsWhatOverlapsItAndTheMemoryAtItsStart() throws IOException, SQLException {
        recordForkAndJoin();
        List<PerfettoTrace.Slice> all = export().on("host");
        PerfettoTrace.Slice wait = all.get(all.size() - 2);

        PerfettoTrace part =
                export("--from", wait.startNs() + "ns", "--to", (wait.startNs() + wait.durationNs()) / 1e3 + "US");

        assertThat(part.slices).containsExactly(wait);
        assertThat(part.flows).isEmpty();
        assertThat(part.counters.get("device memory (modelled)")).containsExactly(65536.0);
    }

    @Test
    void aBadSelectionIsRefused() throws IOException {
        recordForkAndJoin();

        assertThat(tryExport("--from", "soon").err()).contains("'soon' is no time such as");
        assertThat(tryExport("--from", "2s", "--to", "1s").err()).contains("--from must be before --to");
        assertThat(tryExport("--process", "1").err()).contains("there is no process 1");
        assertThat(tryExport("--from", "900s").status()).isEqualTo(2);
        assertThat(workspace.folder).isDirectoryNotContaining("regex:.*/(trace|\\.acct-.*)");
    }
}
