package acct.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import com.google.gson.JsonObject;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.HashMap;
import java.util.Map;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Recordings that testdata/device/record.sh made on a GPU, of slow programs and of the same after acct's advice. */
class DeviceRecordingsIT {
    private static final Map<String, Findings> ANALYZED = new HashMap<>();

    @TempDir
    static Path folder;

    @BeforeAll
    static void unpack() throws IOException {
        new Workspace(folder)
                .run(
                        "jar",
                        "xf",
                        Workspace.TESTDATA.resolve("device/datasets.zip").toString())
                .succeeded();
    }

    private static Findings analyze(String name) throws IOException {
        if (!ANALYZED.containsKey(name)) {
            ANALYZED.put(name, new Workspace(folder).analyze("--waits", "--data", name + ".acct"));
        }
        return ANALYZED.get(name);
    }

    @Test
    void aLibrarysKernelOnMappedDataIsAGap() throws IOException {
        assertThat(analyze("library_kernel").skipped("waits"))
                .anyMatch(gap -> gap.startsWith("queue-race") && gap.contains("square_all.cu:10"));
    }

    private static long spanNs(Findings findings) {
        return findings.summary("waits")
                .getAsJsonObject("critical_path")
                .get("total_ns")
                .getAsLong();
    }

    private static long evidence(JsonObject finding, String key) {
        return finding.getAsJsonObject("evidence").get(key).getAsLong();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            pipeline    | pipeline_fixed | lost-overlap | write `async(1 + pass % 3)`
            synchronous | pipeline_fixed | lost-overlap | inside the loop, of which only `acct cc` can make sure
            whole       | whole_fixed    | lost-overlap | keeps to its own pass's block, of which only `acct cc`
            joined      | joined_fixed   | costly-wait  | wait(1)`, and add `#pragma acc wait` before line 42
            wait_all    | wait_all_fixed | costly-wait  | wait(2)`, and add `#pragma acc wait` before the end of the data region
            series      | series_fixed   | lost-overlap | write `async(2)` on this kernel
            pageable    | pageable_fixed | lost-overlap | pin the host memory
            """)
    void theAdviceGainsWhatWasPredictedAndAddsNoRace(String slow, String fixed, String check, String fix)
            throws IOException {
        JsonObject advice = analyze(slow).only(check);

        assertThat(Findings.text(advice, "severity")).isEqualTo("note");
        assertThat(Findings.text(advice, "fix")).contains(fix);
        assertThat(spanNs(analyze(slow)) - spanNs(analyze(fixed)))
                .isCloseTo(evidence(advice, "predicted_gain_ns"), withinPercentage(25));
        assertThat(analyze(fixed).brief())
                .noneMatch(finding -> finding.matches("(error|warning) .*|.* (costly-wait|lost-overlap) .*"));
    }

    @Test
    void aDataRegionGainsWhatTheCopiesTook() throws IOException {
        Findings slow = analyze("time_loop");
        Findings fixed = analyze("time_loop_fixed");
        long predictedNs = evidence(slow.only("round-trip"), "measured_ns")
                + evidence(slow.only("repeated-allocation"), "measured_ns");

        assertThat(slow.all()).hasSize(2);
        assertThat(spanNs(slow) - spanNs(fixed)).isCloseTo(predictedNs, withinPercentage(25));
        assertThat(fixed.all())
                .noneMatch(finding -> Findings.text(finding, "analyzer").equals("data"));
    }

    @ParameterizedTest
    @ValueSource(strings = {"dependent", "one_buffer", "stateful", "checkpoints", "library"})
    void givesNoAdviceThatCouldAddARace(String name) throws IOException {
        Findings findings = analyze(name);

        assertThat(findings.brief()).noneMatch(finding -> finding.matches(".* (costly-wait|lost-overlap) .*"));
        assertThat(findings.skipped("waits").toString().contains("outside OpenACC"))
                .isEqualTo(name.equals("library"));
    }

    @Test
    void dropsNoQueueIfTheHostCanReachItsData() throws IOException {
        Findings findings = new Workspace(folder).analyze("--waits", "--memory", "unified", "wait_all.acct");

        assertThat(findings.of("costly-wait")).isEmpty();
        assertThat(findings.skipped("waits")).anyMatch(entry -> entry.matches("costly-wait: .*unified memory"));
    }

    @Test
    void findsALoopThatIsBoundByItsLaunches() throws IOException {
        assertThat(evidence(analyze("launches").only("lost-overlap"), "launches"))
                .isEqualTo(500);
    }

    @Test
    void theCriticalPathLeavesOutWhatOverlaps() throws IOException {
        JsonObject slow = analyze("wait_all").summary("waits").getAsJsonObject("critical_path");
        JsonObject fixed = analyze("wait_all_fixed").summary("waits").getAsJsonObject("critical_path");

        // The host works 3 ms in each of 40 steps.
        assertThat(slow.get("host_code_ns").getAsLong()).isCloseTo(120_000_000, withinPercentage(5));
        assertThat(fixed.get("host_code_ns").getAsLong()).isLessThan(6_000_000);
        assertThat(fixed.get("kernel_ns").getAsLong())
                .isCloseTo(slow.get("kernel_ns").getAsLong(), withinPercentage(5));
    }

    @Test
    void aRawRecordingPutsEachKernelAfterItsLaunchAndBeforeItsWait() throws IOException, SQLException {
        Workspace workspace = new Workspace(folder);
        workspace
                .acct("convert", workspace.copy("device/joined.bin"), "-o", "raw.acct")
                .succeeded();

        assertThat(workspace.query("""
                        SELECT w.queue, count(*), min(w.blocks), bool_and(w.name LIKE 'joined%'),
                          bool_and(e.kind = 'compute' AND e.queue = w.queue AND e.start_ns < w.start_ns),
                          bool_and(w.start_ns + w.duration_ns < (SELECT min(start_ns + duration_ns) FROM {events} WHERE kind = 'wait' AND seq > w.seq))
                        FROM {device_work} w JOIN {events} e USING (seq) WHERE w.kind = 'kernel' GROUP BY 1 ORDER BY 1""")).containsExactly("1 20 32 true true true", "2 20 32 true true true");
        assertThat(workspace.query("SELECT count(*) FROM {stream_waits}")).containsExactly("20");
    }
}
