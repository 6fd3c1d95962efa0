package acct.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import acct.formats.dataset.Basis;
import acct.formats.dataset.Dataset;
import acct.formats.dataset.DatasetBuilder;
import acct.formats.dataset.MappingRow;
import acct.formats.dataset.Table;
import acct.formats.dataset.Tables;
import acct.formats.dataset.TransferRow;
import com.google.gson.JsonObject;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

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
                .noneMatch(finding -> finding.matches(".* (queue-race|costly-wait|lost-overlap) .*"));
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

    @Test
    void movesAWaitThatTheNextStepNeeds() throws IOException {
        assertThat(Findings.text(analyze("joined").only("costly-wait"), "fix"))
                .contains("wait(1)`, and add `#pragma acc wait` before line 52");
    }

    /** Analyzes a recording with one table's rows replaced, as if its program had differed in that alone. */
    private static <R extends Record> Findings changed(String name, Table<R> table, Function<List<R>, Stream<R>> change)
            throws IOException {
        Dataset recorded = Dataset.open(folder.resolve(name + ".acct"));
        Path target = Files.createTempDirectory(folder, name);
        try (DatasetBuilder builder = new DatasetBuilder(target)) {
            builder.write(table, change.apply(recorded.all(table)).toList());
            for (Table<?> other : Tables.ALL) {
                if (!other.equals(table) && recorded.manifest().tables().contains(other.name())) {
                    copy(recorded, other, builder);
                }
            }
            builder.publish(recorded.manifest());
        }
        return new Workspace(folder).analyze("--waits", target.toString());
    }

    private static <R extends Record> void copy(Dataset from, Table<R> table, DatasetBuilder to) throws IOException {
        to.write(table, from.all(table));
    }

    private static MappingRow use(MappingRow row, long mapping, long offset) {
        return row.action() != MappingRow.Action.USE
                ? row
                : new MappingRow(
                        0,
                        row.seq(),
                        row.action(),
                        mapping,
                        offset,
                        row.bytes(),
                        row.hostAddress(),
                        row.variable(),
                        row.basis(),
                        row.access());
    }

    private static TransferRow download(long seq, long mapping) {
        return new TransferRow(0, seq, TransferRow.Direction.DOWNLOAD, 8, 64L, mapping, 0L, null, false, Basis.CERTAIN);
    }

    @Test
    void leavesKernelsThatShareDataOnOneQueue() throws IOException {
        assertThat(changed("series", Tables.MAPPINGS, rows -> rows.stream().map(row -> use(row, 0, 0)))
                        .brief())
                .isEmpty();
    }

    @Test
    void makesNoPipelineOfOneBuffer() throws IOException {
        assertThat(changed("pipeline", Tables.TRANSFERS, rows -> rows.stream().map(row -> download(row.seq(), 0)))
                        .brief())
                .isEmpty();
    }

    @Test
    void makesNoPipelineOfKernelsThatCarryState() throws IOException {
        assertThat(changed("pipeline", Tables.MAPPINGS, rows -> rows.stream().map(row -> use(row, 99, 0)))
                        .all()
                        .toString())
                .doesNotContain("as a pipeline");
    }

    @Test
    void saysWhenOnlyAnExactBuildCanMakeSure() throws IOException {
        Findings overlapping = changed(
                "pipeline",
                Tables.MAPPINGS,
                rows -> rows.stream()
                        .map(row -> row.action() != MappingRow.Action.USE
                                ? row
                                : new MappingRow(
                                        0,
                                        row.seq(),
                                        row.action(),
                                        row.mapping(),
                                        0,
                                        rows.get(0).bytes(),
                                        null,
                                        null,
                                        row.basis(),
                                        row.access())));

        assertThat(Findings.text(overlapping.only("lost-overlap"), "fix"))
                .endsWith("own pass's block, of which only `acct cc` can make sure");
    }

    @Test
    void dropsNoQueueThatCopies() throws IOException {
        // Event 1 is the first kernel of queue 1.
        Findings findings = changed(
                "wait_all",
                Tables.TRANSFERS,
                rows -> Stream.concat(rows.stream(), Stream.of(download(1, 99)))
                        .sorted(Comparator.comparingLong(TransferRow::seq)));

        assertThat(findings.brief()).isEmpty();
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
