package acct.analyzers.counters;

import static org.assertj.core.api.Assertions.assertThat;

import acct.analyzers.Baseline;
import acct.analyzers.Check;
import acct.analyzers.Finding;
import acct.analyzers.Report;
import acct.analyzers.Run;
import acct.analyzers.Skipped;
import acct.formats.dataset.Counter;
import acct.formats.dataset.Names;
import acct.formats.imports.Import;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Each case goes through an importer, as a user's file does. */
class CountersAnalyzerTest {
    private static final String NEHALEM = "Intel(R) Xeon(R) CPU           E5530  @ 2.40GHz";

    @TempDir
    Path folder;

    private Report analyze(String text, @Nullable Calibration calibration, String... expectations) throws IOException {
        Path file = Files.writeString(folder.resolve("counts"), text);
        Run run = new Run(Import.of(List.of(file)).convert(Files.createTempDirectory(folder, "out"), null));
        List<Expectation> given =
                Stream.of(expectations).map(Expectation::parse).toList();
        return Report.of(run, List.of(new CountersAnalyzer(given, null, calibration)), Baseline.empty());
    }

    private static String papiFile(String cpu, long ns, String counts) {
        return """
                {"papi_version":"7.0","cpu_info":"%s","max_cpu_rate_mhz":"2250","threads":{"0":{"regions":{"0":
                {"name":"loop","parent_region_id":"-1","cycles":"180924135","real_time_nsec":"%d",%s}}}}}
                """.formatted(cpu, ns, counts.replaceAll("(\\w+)=(-?\\d+)", "\"$1\":\"$2\""));
    }

    private Report papi(String cpu, long ns, String counts, String... expectations) throws IOException {
        return analyze(papiFile(cpu, ns, counts), null, expectations);
    }

    /** One second of a command; semicolons part the lines. */
    private Report perf(String lines, String... expectations) throws IOException {
        return analyze(
                "Performance counter stats for 'app':\n1000.00 msec task-clock\n" + lines.replace(';', '\n')
                        + "\n1.0 seconds time elapsed\n",
                null,
                expectations);
    }

    private static String brief(Report report) {
        return report.findings().stream()
                .map(finding ->
                        Names.of(finding.severity()) + " " + finding.check().id())
                .collect(Collectors.joining(", "));
    }

    private static List<String> skipped(Report report, @Nullable Check check) {
        return report.skipped().stream()
                .filter(entry -> entry.check() == check)
                .map(Skipped::reason)
                .toList();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            <not counted>  cpu_core/cycles/;5  TSC                         | warning low-coverage
            <not counted>  cpu_core/cycles/;900000  cpu_core/instructions/ | warning low-coverage
            <not counted>  cpu_atom/cycles/;900000  cpu_core/cycles/       | ''
            """)
    void aCounterThatNeverRanIsFineOnlyOnACoreThatWasNotVisited(String lines, String expected) throws IOException {
        assertThat(brief(perf(lines))).isEqualTo(expected);
    }

    @Test
    void withoutATimeNoCountIsTooLarge() throws IOException {
        Report untimed = analyze("6.000000000  4,295,000,000,000  cycles\n", null);

        assertThat(brief(untimed)).isEmpty();
        assertThat(skipped(untimed, Check.IMPOSSIBLE_COUNT))
                .singleElement()
                .asString()
                .contains("task-clock");
        assertThat(skipped(untimed, Check.COUNTER_WRAP)).hasSize(1);
        assertThat(skipped(perf("900000  cycles"), Check.COUNTER_WRAP)).isEmpty();
    }

    @Test
    void aCountThatNoCheckCanJudgeIsAGap() throws IOException {
        Report report = perf("900000  cycles;0  cache-misses;7  r01c7");

        assertThat(skipped(report, Check.DEAD_COUNTER))
                .satisfiesExactly(
                        gap -> assertThat(gap).endsWith(": r01c7"),
                        gap -> assertThat(gap).endsWith(": cache-misses"));
        assertThat(skipped(report, Check.KNOWN_ERRATUM)).anyMatch(gap -> gap.endsWith(": r01c7"));
        assertThat(skipped(perf("900000  cycles;7  r01c7", "r01c7=7"), Check.DEAD_COUNTER))
                .isEmpty();
    }

    @Test
    void nehalemsOvercountIsSystematicAndTurboIsFine() throws IOException {
        Report report =
                papi(NEHALEM, 75_385_056, "PAPI_FP_INS=59999989,PAPI_TOT_CYC=200020342", "PAPI_FP_INS=40,000,000");

        assertThat(brief(report)).isEqualTo("warning count-mismatch, warning known-erratum");
        Finding mismatch = report.findings().get(0);
        assertThat(mismatch.message()).endsWith("a systematic 1.5x");
        assertThat(mismatch.why())
                .contains(
                        "not a broken install",
                        "good for comparing",
                        "Other processes cannot",
                        "loads and stores are suspected");
        assertThat(mismatch.fix()).contains("more arithmetic per load");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "Xeon E5530|PAPI_TOT_CYC=200020342,PAPI_REF_CYC=0||error dead-counter",
                "AMD EPYC 7742 64-Core Processor|PAPI_TOT_CYC=319000000||",
                "AMD EPYC 7742 64-Core Processor|PAPI_TOT_CYC=620000000||warning impossible-count",
                "AMD EPYC 7742 64-Core Processor|PAPI_TOT_CYC=5000000000||error impossible-count",
                "Xeon X5680|PAPI_BR_PRC=-41234||error impossible-count",
                "Xeon X5680|PAPI_TOT_INS=281474977720397||error counter-wrap",
                "Xeon X5680|PAPI_TOT_INS=-281474975700915||error counter-wrap",
                "Xeon E5-2680 v3|PAPI_TOT_INS=805032704|PAPI_TOT_INS=5e9|warning count-mismatch",
                "Xeon X5680|PAPI_L2_DCM=9000,PAPI_L2_DCA=3000||warning impossible-count",
                "Xeon X5680|PAPI_L2_DCM=0,PAPI_TOT_CYC=200000000||",
                "Xeon E5530|PAPI_FP_INS=40000000||note known-erratum",
                "Xeon E5530|PAPI_FP_INS=40300000|PAPI_FP_INS=4e7|",
                "Xeon E5-2680 v3|PAPI_FP_INS=40000000||",
                "Xeon E5-2680 v3|PAPI_FP_INS=0|PAPI_FP_INS=4e7|warning dead-counter",
                "Xeon E5-2680 v3|PAPI_TOT_INS=705032704|PAPI_TOT_INS=5e9|warning counter-wrap",
                "AMD EPYC 9655 96-Core Processor|PAPI_FP_OPS=128817446704|PAPI_FP_OPS=257698037760|warning count-mismatch, warning known-erratum"
            })
    void papiCases(String cpu, String counts, @Nullable String expectation, @Nullable String findings)
            throws IOException {
        Report report =
                papi(cpu, 100_000_000, counts, Stream.ofNullable(expectation).toArray(String[]::new));

        assertThat(brief(report)).isEqualTo(Objects.requireNonNullElse(findings, ""));
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "900000000  instructions;0  cache-references|warning dead-counter",
                "900000000  instructions;0  cache-misses;0  context-switches:u;0  cycles:k|",
                "1000000000  cycles;5190000000  instructions|",
                "1000000000  cycles;12000000000  instructions|warning impossible-count",
                "1000000000  cycles;40000000000  instructions|error impossible-count",
                "1000000  cycles:k;900000000  instructions:u|",
                "1000000  branches;1400000  branch-misses|error impossible-count",
                "1000000  branches  (60.00%);1400000  branch-misses  (60.00%)|warning impossible-count",
                "1000000  iTLB-loads;1400000  iTLB-load-misses|",
                "1000000  cpu_atom/branches/;1400000  cpu_core/branch-misses/|",
                "3642649330  cpu_atom/cycles/  (0.68%);4963414681  cpu_core/cycles/  (78.79%)|warning low-coverage",
                "<not counted>  cpu_atom/cycles/  (0.00%);4963414681  cpu_core/cycles/|",
                "<not counted>  cycles  (0.00%)|warning low-coverage",
                "1000000  cycles  (33.00%)|note low-coverage",
                "1000000  cycles  (50.00%)|",
                "281474977720397  some.event|warning counter-wrap",
                "<not supported>  cycles|"
            })
    void perfCases(String lines, @Nullable String findings) throws IOException {
        assertThat(brief(perf(lines))).isEqualTo(Objects.requireNonNullElse(findings, ""));
    }

    @Test
    void findingsGiveTheRightAnswer() throws IOException {
        assertThat(perf("281,474,977,720,397  cycles").findings().get(0).message())
                .endsWith("2^48: the true count is 1,009,741");
        assertThat(perf("36  cpu_atom/cycles/  (0.68%)").findings().get(0).why())
                .contains("Never add it to the count of cpu_core");
        assertThat(perf("128817446704  fp_ret_sse_avx_ops.all", "fp_ret_sse_avx_ops.all=257.7e9")
                        .findings()
                        .get(0)
                        .why())
                .contains("pairing");
        assertThat(papi(NEHALEM, 1000, "PAPI_BR_PRC=-7").findings().get(0).fix())
                .contains("without multiplexing");
        assertThat(analyze("CPU0,900,,faults,9,100.00,,", null, "page-faults=500")
                        .findings()
                        .get(0)
                        .why())
                .contains("Other processes could");
    }

    @Test
    void missingEvidenceIsSaid() throws IOException {
        assertThat(skipped(analyze("<not supported>,,cycles,0,100.00,,", null), null))
                .singleElement()
                .asString()
                .contains("cycles", "does not support");
        assertThat(skipped(perf("<not supported>  cycles"), Check.DEAD_COUNTER)).hasSize(1);
        assertThat(skipped(perf("5  cycles"), Check.KNOWN_ERRATUM))
                .singleElement()
                .asString()
                .contains("--cpu");
        assertThat(skipped(perf("5  cycles"), Check.COUNT_MISMATCH))
                .singleElement()
                .asString()
                .contains("--expect");
        assertThat(skipped(perf("5  cycles", "cycels=5"), Check.COUNT_MISMATCH))
                .singleElement()
                .asString()
                .contains("cycels");
        assertThat(skipped(papi(NEHALEM, 9, "PAPI_TOT_CYC=5", "PAPI_TOT_CYC@other=5"), Check.COUNT_MISMATCH))
                .singleElement()
                .asString()
                .contains("there is loop");
        assertThat(skipped(papi(NEHALEM, 9, "PAPI_TOT_CYC=5"), Check.LOW_COVERAGE))
                .hasSize(1);
    }

    @ParameterizedTest
    @CsvSource({
        "1000:1500 2000:3001 4000:5999, RATIO", "1000:1300 2000:2301 4000:4299, OFFSET",
                "1000:2500 2000:4000 4000:7000, LINEAR",
        "1000:800 1000:1300 1000:1010, NOISE", "1000:1010 2000:6000 4000:4500, IRREGULAR", "1000:1372, UNDETERMINED",
        "1000:1372 1000:1373, UNDETERMINED", "1000:2000, RATIO", "0:50, OFFSET"
    })
    void tellsRatioFromOffsetFromNoise(String pairs, Deviation.Shape shape) {
        Samples samples = new Samples(
                CountedEvent.of(new Counter("instructions", null, Counter.Scope.THREAD, Counter.Mode.USER, false)));
        Stream.of(pairs.split(" "))
                .map(pair -> pair.split(":"))
                .forEach(pair -> samples.add(0, Double.parseDouble(pair[0]), Double.parseDouble(pair[1]), 0));

        assertThat(Deviation.of(samples).shape()).isEqualTo(shape);
    }

    @ParameterizedTest
    @CsvSource({
        "Intel(R) Xeon(R) CPU E5-2670 0 @ 2.60GHz, Sandy Bridge",
        "Intel(R) Xeon(R) CPU E5-2670 v2 @ 2.50GHz, Ivy Bridge",
        "Intel(R) Xeon(R) Gold 6148 CPU @ 2.40GHz, Skylake",
        "AMD EPYC 7H12 64-Core Processor, Zen 2",
        "AMD EPYC 9654, Zen 4",
        "zen5, Zen 5",
        "GenuineIntel-6-26, Nehalem",
        "Intel(R) Xeon(R) Gold 6338 CPU, ",
        "AMD EPYC, "
    })
    void knowsCpusByBrand(String brand, @Nullable String design) {
        assertThat(Optional.ofNullable(Cpu.find(brand, brand)).map(Cpu::name).orElse(null))
                .isEqualTo(design);
    }

    @Test
    void everyErratumNamesKnownCpusAndASource() {
        assertThat(Erratum.ALL).isNotEmpty().allSatisfy(erratum -> {
            assertThat(Cpu.ALL).extracting(Cpu::name).containsAll(erratum.cpus());
            assertThat(erratum.source()).startsWith("https://");
            assertThat("page-faults").doesNotMatch(erratum.events());
        });
    }

    /** A made-up counter: so many for each operation, load and store, and 30 for each reading. */
    private static Calibration.Result calibrate(double perFlop, double perLoad, double perStore) {
        List<CalibrationFit.Reading> readings = new ArrayList<>();
        for (double[] mix : new double[][] {{0, 4, 0}, {0, 0, 4}, {8, 0, 0}, {1, 2, 1}, {4, 2, 1}}) {
            for (double size = 1e5; size < 1e6; size *= 2) {
                readings.add(new CalibrationFit.Reading(
                        Arrays.toString(mix),
                        size,
                        Map.of(
                                CalibrationFit.Quantity.FLOPS,
                                mix[0],
                                CalibrationFit.Quantity.LOADS,
                                mix[1],
                                CalibrationFit.Quantity.STORES,
                                mix[2]),
                        30 + size * (perFlop * mix[0] + perLoad * mix[1] + perStore * mix[2])));
            }
        }
        return CalibrationFit.of("PAPI_FP_INS", readings);
    }

    @ParameterizedTest
    @CsvSource({
        "1, 0, 0, within 1%; slope 1",
        "0.5, 0, 0, steady 0.5x",
        "1, 1, 0, follows loads,",
        "1, 1, 1, follows loads and stores",
        "0, 0, 0, dead"
    })
    void calibrationShowsWhatAnErrorFollows(double perFlop, double perLoad, double perStore, String words) {
        assertThat(calibrate(perFlop, perLoad, perStore).describe()).contains(words);
    }

    @Test
    void aSavedCalibrationCorrectsCountsOfItsOwnCpu() throws IOException {
        Path saved = folder.resolve("calibration.json");
        CalibrationFile.write(new Calibration(NEHALEM, null, List.of(calibrate(1, 1, 0))), saved);
        Calibration calibration = CalibrationFile.read(saved);
        String counts = "PAPI_FP_INS=60000000,PAPI_LD_INS=20000000";

        assertThat(analyze(papiFile(NEHALEM, 100_000_000, counts), calibration)
                        .summaries()
                        .get(0)
                        .lines())
                .anyMatch(line -> line.matches(" *corrected +40,000,000 +by calibration"));
        assertThat(skipped(analyze(papiFile("EPYC 7742", 100_000_000, counts), calibration), Check.COUNT_MISMATCH))
                .anyMatch(reason -> reason.contains("another CPU"));
    }
}
