package acct.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Counts live. CPU counters are a stand-in that counts page faults, but for the one test that needs hardware. */
class CountersIT {
    private static final Path COLLECTOR = Workspace.HOME.resolve("native-collector");

    @TempDir
    Path folder;

    private Workspace work;

    @BeforeEach
    void createWorkspace() {
        work = new Workspace(folder);
    }

    private void build(String source) throws IOException {
        work.build(work.copy("counters/" + source), "-I" + COLLECTOR.resolve("include"), "-pthread", "-lm");
    }

    private Workspace.Result record(String counters, String... rest) throws IOException {
        Workspace.Result result = work.acct(Stream.concat(Stream.of("record", "--counters", counters), Stream.of(rest))
                .toArray(String[]::new));
        assumeTrue(
                !result.err().contains("forbids it") && !result.err().contains("no perf_event"),
                "needs hardware: perf_event is not allowed here");
        return result.succeeded();
    }

    private void standInForCounters() throws IOException {
        work.run("gcc", "-shared", "-fPIC", work.copy("counters/standin_pmu.c"), "-o", "pmu.so")
                .succeeded();
        work.env("LD_PRELOAD", work.folder + "/pmu.so");
    }

    @Test
    void pageFaultsMatchTheirKnownCountInEveryThread() throws Exception {
        build("faults.c");
        record("faults,task-clock,r99999999999999999", "--interval", "1ms", "--", "./app");

        assertThat(work.analyze("--counters").all()).isEmpty();
        assertThat(
                        work.query(
                                "SELECT region, value, expected::INT, line FROM {counters} WHERE kind = 'region' AND name = 'faults' ORDER BY value"))
                .containsExactly("worker 700 700 15", "touch 1000 1000 15", "touch 2000 2000 15", "touch 4000 4000 15");
        assertThat(work.query(
                        "SELECT count(*) FROM {counters} WHERE kind = 'thread' AND name = 'faults' AND value >= 700"))
                .containsExactly("3");
        assertThat(
                        work.query(
                                "SELECT sum(value) FILTER (kind = 'interval') = sum(value) FILTER (kind = 'thread') FROM {counters} WHERE name = 'faults'"))
                .containsExactly("true");
        assertThat(work.query("SELECT DISTINCT value, reason IS NOT NULL FROM {counters} WHERE name LIKE 'r9%'"))
                .containsExactly("null true");
    }

    @Test
    void checkRecordsAndComparesAndCalibrates() throws IOException {
        build("faults.c");
        record("page-faults", "--", "true");
        work.acct("calibrate", "--counters", "page-faults").succeeded();

        Workspace.Result result = work.acct(
                "check",
                "--counters",
                "page-faults",
                "--interval",
                "1s",
                "--expect",
                "faults@worker=600",
                "--calibration",
                "calibration.json",
                "--fail-on",
                "warning",
                "--",
                "./app",
                "0.5");

        assertThat(result.status()).isOne();
        assertThat(result.out().replaceAll("\\s+", " "))
                .contains("a systematic 2x", "same at 3 sizes", "where 600 was expected", "corrected 7,000");
    }

    @Test
    void constructsAreCountedAndGpuCountersSayWhyTheyAreNot() throws Exception {
        work.copy("counters/gpu_fma.c");
        work.run("sed", "-i", "s/300000/3/", "gpu_fma.c").succeeded();
        work.build("gpu_fma.c", "-I" + COLLECTOR.resolve("include"), "-lm");
        record("task-clock,gpu-fma", "--", "./app");

        assertThat(work.analyze().skipped("counters")).anyMatch(reason -> reason.contains("gpu-fma: no kernel ran"));
        assertThat(
                        work.query(
                                "SELECT e.line FROM {counters} c JOIN {events} e USING (process, seq) WHERE e.kind = 'compute' AND value > 0 ORDER BY seq"))
                .containsExactly("13", "13", "29");
    }

    @Test
    void withoutCountersTheAnalyzerIsSkipped() throws IOException {
        assertThat(work.check("app.c", "int main(void) {\n#pragma acc parallel\n;\n}\n")
                        .skipped("counters"))
                .containsExactly("all: none were recorded (add --counters to acct record)");
    }

    @Test
    void anAwkwardProgramRunsAsWithoutCounters() throws Exception {
        build("awkward.c");

        assertThat(record("page-faults", "--interval", "5ms", "--", "./app").out())
                .isEqualTo("done\n");
        assertThat(work.analyze("--counters").all()).isEmpty();
        assertThat(work.query(
                        "SELECT region, count(value) FROM {counters} WHERE kind = 'region' GROUP BY 1 ORDER BY 1"))
                .containsExactly(" 1", "child 1", "closed 0", "deep 32");
    }

    @Test
    void eventsThatDoNotFitOneGroupAreAllCounted() throws Exception {
        build("faults.c");
        standInForCounters();
        record("cycles,instructions:u,ref-cycles,r00c0,LLC-loads", "--", "./app");

        assertThat(work.analyze("--counters").brief())
                .allMatch(finding -> finding.matches("(warning|error) dead-counter .*|note known-erratum .*"))
                .anyMatch(finding -> finding.contains("dead"));
        assertThat(work.query("SELECT value FROM {counters} WHERE region = 'worker' AND value IS NOT NULL"))
                .containsExactly("700", "700", "0", "700", "700");
    }

    @ParameterizedTest
    @ValueSource(strings = {"--", "--interval=1ms"})
    void papiPresetsAreCountedThroughLibpapi(String option) throws Exception {
        build("faults.c");
        standInForCounters();
        work.env("LIBPFM_FORCE_PMU", "nhm");
        assumeTrue(System.getProperty("os.arch").equals("amd64"), "needs hardware: x86-64");
        assumeTrue(
                !record("PAPI_TOT_INS,PAPI_FP_INS", option, "./app").err().contains("libpapi was not found"),
                "PAPI is not installed");

        work.analyze("--counters");
        assertThat(
                        work.query(
                                "SELECT name, value BETWEEN 700 AND 704 FROM {counters} WHERE region = 'worker' AND name LIKE 'PAPI%'"))
                .containsExactly("PAPI_TOT_INS true", "PAPI_FP_INS true");
    }

    @Test
    void realCountersCountTheKernelsInstructions() throws IOException {
        String said = record("instructions", "--", "true").err();
        assumeTrue(
                !said.contains("the machine has no such counter"), "needs hardware: this machine has no CPU counters");
        assertThat(said).isEmpty();

        assertThat(work.acct("calibrate", "--counters", "instructions")
                        .succeeded()
                        .out())
                .contains("to within 1%");
    }

    @Test
    void anEventsPageIsReadWithItsSign() throws IOException {
        work.build(work.copy("counters/read_page.c"), "-I" + COLLECTOR.resolve("src"));

        assertThat(work.run("./app").out()).isEqualTo("1 1009741 1125 1075 0\n");
    }

    @Test
    void theProfilersDeclarationsAreTheToolkits() throws IOException {
        work.assumeInstalled("g++");

        work.run(
                        "g++",
                        "-fsyntax-only",
                        "-x",
                        "c++",
                        Workspace.cudaIncludes("cupti_range_profiler.h"),
                        "-I" + COLLECTOR.resolve("src"),
                        work.copy("counters/profiler_abi.c"))
                .succeeded();
    }

    @Test
    void aRealGpusFusedMultiplyAddsMatchExactly() throws Exception {
        String metric = "smsp__sass_thread_inst_executed_op_dfma_pred_on.sum";
        work.acct("convert", work.copy("counters/h200_fma.bin"), "-o", "raw.acct")
                .succeeded();

        assertThat(work.query(
                        "SELECT value FROM {counters} WHERE kind = 'kernel' AND name = '" + metric + "' ORDER BY pass"))
                .containsExactly("6144000", "614400000", "0");
        assertThat(work.query(
                        "SELECT value FROM {counters} WHERE kind = 'kernel' AND name = 'gpu-flops-dp' ORDER BY pass"))
                .containsExactly("12288000", "1228800000", "2048");
        assertThat(work.analyze("--counters", "raw.acct").all()).isEmpty();
        assertThat(work.query("SELECT count(*) FROM {health} WHERE problem = 'serialized'"))
                .containsExactly("1");
    }

    @Test
    void valgrindConfirmsTheCalibrationKernelsCounts() throws IOException {
        work.assumeInstalled("valgrind");
        assumeTrue(System.getProperty("os.arch").equals("amd64"), "needs hardware: x86-64");
        work.acct("record", "--", "true");
        String kernels = COLLECTOR.resolve("build/acct-calibrate").toString();
        String stated = work.run(
                        "valgrind",
                        "--tool=cachegrind",
                        "--vex-iropt-level=0",
                        "--cache-sim=yes",
                        "--branch-sim=yes",
                        "--cachegrind-out-file=counts",
                        kernels,
                        "100000")
                .succeeded()
                .out();
        String table = work.run(
                        "awk",
                        "/^fn=/ {f = substr($0, 4)} /^[0-9]/ && f ~ /^kernel_/ {i[f] += $2; l[f] += $5; s[f] += $8; b[f] += $11}"
                                + " END {for (f in i) printf \"%s %.0f %.0f %.0f %.0f\\n\", substr(f, 8), i[f] / 1e5, l[f] / 1e5, s[f] / 1e5, b[f] / 1e5}",
                        "counts")
                .out();

        assertThat(table.lines())
                .hasSize(9)
                .containsExactlyInAnyOrderElementsOf(stated.lines()
                        .map(line -> line.replaceFirst("\\d+$", "1"))
                        .toList());
        long flops = stated.lines()
                .mapToLong(line -> Long.parseLong(line.substring(line.lastIndexOf(' ') + 1)))
                .sum();
        assertThat(additions(kernels, "2000") - additions(kernels, "1000")).isEqualTo(1000 * flops);
    }

    /** Valgrind shows an addition of doubles as one operation on a vector. */
    private long additions(String kernels, String iterations) throws IOException {
        String report = work.run(
                        "valgrind",
                        "--tool=lackey",
                        "--detailed-counts=yes",
                        "--vex-iropt-level=0",
                        kernels,
                        iterations)
                .succeeded()
                .err();
        return Pattern.compile("V128 +\\S+ +\\S+ +(\\S+)")
                .matcher(report)
                .results()
                .mapToLong(row -> Long.parseLong(row.group(1).replace(",", "")))
                .sum();
    }

    @Test
    void realPerfOutputIsATraceAndLeavesNothingBehind() throws IOException {
        work.assumeInstalled("perf");
        for (String format : List.of("-B", "-x,", "-j")) {
            assumeTrue(
                    work.run("perf", "stat", format, "-r2", "-o", "perf.out", "-e", "page-faults", "true")
                                    .status()
                            == 0,
                    "needs hardware: perf cannot count here");

            assertThat(work.analyze("perf.out", "--expect", "page-faults=1e6").brief())
                    .containsExactly("warning count-mismatch null");
        }
        assertThat(folder.toFile().list()).containsExactly("perf.out");
    }
}
