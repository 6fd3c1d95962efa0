package acct.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.BufferedWriter;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.function.IntFunction;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Goes past the limits of docs/limits.md in a small heap. Workspace's time limit guards against a hang. */
class LimitsIT {
    private static final String PERF = "7,,cycles,9,100.00,,\n";
    private static final String PAPI = "{\"papi_version\":\"7\",\"threads\":{\"0\":{\"regions\":{";

    private final Workspace workspace;

    LimitsIT(@TempDir Path folder) {
        workspace = new Workspace(folder).env("ACCT_JAVA_OPTIONS", "-Xmx160m");
    }

    private static String launch(String function, int line, int device, int thread) {
        return "launch CUDA kernel  file=a.c function=" + function + " line=" + line + " device=" + device
                + " threadid=" + thread + "\n";
    }

    private static String enter(int line) {
        return "Enter compute region file=a.c function=f line=" + line + " device=0\n";
    }

    private void write(String name, String head, int count, IntFunction<String> piece) throws IOException {
        try (BufferedWriter out = Files.newBufferedWriter(workspace.write(name, ""))) {
            out.write(head);
            for (int i = 1; i <= count; i++) {
                out.write(piece.apply(i));
            }
        }
    }

    /** Makes a file longer than the heap, with zeros that take no room on the disk. */
    private void lengthen(String name) throws IOException {
        try (RandomAccessFile file =
                new RandomAccessFile(workspace.folder.resolve(name).toFile(), "rw")) {
            file.setLength(200 << 20);
        }
    }

    private String refusal(String... arguments) throws IOException {
        Workspace.Result result = workspace.acct(arguments);
        assertThat(result.status()).as(result.err()).isEqualTo(2);
        return result.err();
    }

    private record Excess(String limit, String head, int count, IntFunction<String> piece) {
        @Override
        public String toString() {
            return limit;
        }
    }

    static Stream<Excess> imports() {
        return Stream.of(
                new Excess("16,384 processes", "", 17_000, i -> i + ": " + launch("f", 1, 0, 1)),
                new Excess("65,536 threads", "", 70_000, i -> launch("f", 1, 0, i)),
                new Excess("1,024 devices", "", 2000, i -> launch("f", 1, i, 1)),
                new Excess("200,000 different sites", "", 210_000, i -> launch("f", i, 0, 1)),
                new Excess("64,000,000 characters", "", 9000, i -> launch("f".repeat(8000), i, 0, 1)),
                new Excess(
                        "unfinished operations",
                        "",
                        220_000,
                        i -> i / 1000 + ": " + (i % 1000 == 0 ? enter(1) : launch("f", 1, 0, 1))),
                new Excess("10,000 different counters", "", 11_000, i -> "7,,event" + i + ",9,100.00,,\n"),
                new Excess("200,000 counts", "", 210_000, i -> "CPU" + i / 100 + ",7,,e" + i % 100 + ",9,100.00,,\n"),
                new Excess(
                        "10,000 different counters in one",
                        PAPI,
                        11_000,
                        i -> "\"0\":{\"e" + i + "\":\"1\"}" + (i < 11_000 ? "," : "}}}}")),
                new Excess("1 MiB", PAPI + "\"0\":{\"a\":[", 1_000_000, i -> i < 1_000_000 ? "1," : "1]}}}}}"),
                new Excess("not as PAPI writes it", PAPI + "\"0\":", 100_000, i -> "["));
    }

    @ParameterizedTest
    @MethodSource("imports")
    void anImportPastALimitIsRefused(Excess excess) throws IOException {
        write("job.out", excess.head(), excess.count(), excess.piece());

        assertThat(refusal("convert", "job.out")).contains("job.out", excess.limit());
        assertThat(workspace.folder).isDirectoryNotContaining("glob:**.acct*");
    }

    static Stream<Excess> printedTraces() {
        String region = "REGION 1  Name: \"acc_compute@a.c:4\" <1> , Paradigm: OPENACC\n";
        String thread = "LOCATION 0  Name: \"main\" <1>, Type: CPU_THREAD, Group: \"rank\" <0>\n";
        return Stream.of(
                new Excess("500,000 definitions", "", 510_000, i -> thread.replace("LOCATION 0", "LOCATION " + i)),
                new Excess(
                        "10,000 OpenACC regions open",
                        thread + region,
                        11_000,
                        i -> "ENTER 0 " + i + " Region: \"r\" <1>\n"));
    }

    @ParameterizedTest
    @MethodSource("printedTraces")
    void aScorePTracePastALimitIsRefused(Excess excess) throws IOException {
        write("printed", excess.head(), excess.count(), excess.piece());
        workspace.write("traces.otf2", "..OTF2\0");
        assertThat(workspace
                        .write("bin/otf2-print", "#!/bin/sh\nexec cat printed\n")
                        .toFile()
                        .setExecutable(true))
                .isTrue();
        workspace.env("PATH", workspace.folder.resolve("bin") + ":" + System.getenv("PATH"));

        assertThat(refusal("convert", "traces.otf2")).contains("traces.otf2", excess.limit());
    }

    @Test
    void moreOpenRangesThanAreHeldAreAllStoredWithoutAnEnd() throws IOException, SQLException {
        try (Connection export = DriverManager.getConnection("jdbc:sqlite:" + workspace.folder.resolve("a.sqlite"));
                Statement statement = export.createStatement()) {
            statement.executeUpdate(Files.readString(Workspace.TESTDATA.resolve("imports/nsys_schema.sql")));
            statement.executeUpdate("WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < 110000)"
                    + " INSERT INTO NVTX_EVENTS SELECT i, NULL, 59, 'step', 1, NULL FROM n");
        }

        workspace.acct("convert", "a.sqlite", "-o", "raw.acct").succeeded();

        assertThat(workspace.query("SELECT count(DISTINCT start_ns), count(*), count(duration_ns) FROM {nvtx_ranges}"))
                .containsExactly("110000 110000 0");
    }

    @Test
    void aLineLongerThanTheHeapIsPassedOver() throws IOException {
        workspace.write("perf.csv", PERF + "#".repeat(600));
        lengthen("perf.csv");

        assertThat(workspace.acct("convert", "perf.csv").succeeded().err()).contains("the counters of 1 process");
    }

    static Stream<Excess> sources() {
        return Stream.of(
                new Excess("1,000,000 lines", "a.c", 5_000_000, i -> "\n"),
                new Excess("2,000,000 tokens", "a.c", 10_000_000, i -> ";"),
                new Excess("2,000,000 tokens", "a.f90", 10_000, i -> "a=" + "-".repeat(1000) + "\n"),
                new Excess("100,000 directives", "a.c", 110_000, i -> "#pragma acc wait\n"),
                new Excess("1,000 nested conditionals", "a.f90", 2000, i -> "#if A\n"),
                new Excess("100,000,000 steps of macro expansion", "a.c", 300_000, LimitsIT::doublingMacros));
    }

    private static String doublingMacros(int line) {
        String half = line == 1 ? "_Pragma(\"acc " + "x".repeat(500) + "\")" : "M" + (line - 1);
        return line <= 40 ? "#define M" + line + " " + half + " " + half + "\n" : "M40\n";
    }

    @ParameterizedTest
    @MethodSource("sources")
    void aSourceFilePastALimitIsLeftOutAndNamed(Excess excess) throws IOException {
        workspace.env("ACCT_JAVA_OPTIONS", "-Xmx320m");
        write(excess.head(), "", excess.count(), excess.piece());

        assertThat(whyLinesAreSkipped(excess.head())).contains(excess.head() + " has more than " + excess.limit());
    }

    @Test
    void aSourceFileLongerThanTheHeapIsLeftOutAndNamed() throws IOException {
        lengthen("a.c");

        assertThat(whyLinesAreSkipped("a.c")).contains("a.c has more than 64 MiB");
    }

    @Test
    void aLongMacroIsNotRereadForEachOfItsRivals() throws IOException {
        write(
                "a.c",
                "#define M _Pragma(\"acc kernels\") " + "a ".repeat(300_000) + "\nM;\n",
                200_000,
                i -> "#define M acc\n");
        workspace.env("ACCT_JAVA_OPTIONS", "-Xmx320m").write("job.out", enter(2));

        assertThat(workspace
                        .analyze("job.out", "--lines")
                        .summary("lines")
                        .get("exact")
                        .getAsInt())
                .isOne();
    }

    private String whyLinesAreSkipped(String source) throws IOException {
        workspace.write("job.out", launch("f", 1, 0, 1).replace("a.c", source));
        return String.join("\n", workspace.analyze("job.out", "--lines").skipped("lines"));
    }

    @Test
    void ofVeryManyCandidatesNoneIsListed() throws IOException {
        write("a.c", "void f(void) {\n", 5000, i -> "#pragma acc parallel\n{}\n");
        write("job.out", "", 5000, i -> enter(20_000 + 7 * i));

        assertThat(workspace.acct("analyze", "job.out", "--lines").succeeded().out())
                .contains("any of more than 100 directives");
    }

    @Test
    void aBaselineOrACalibrationPastALimitIsRefused() throws IOException {
        workspace.write("perf.csv", PERF);
        write("many.json", "{\"findings\":[", 510_000, i -> "{\"fingerprint\":\"" + i + "\",\"severity\":\"note\"},");
        workspace.write("long.json", "{\"findings\":[{\"fingerprint\":\"");
        lengthen("long.json");

        assertThat(refusal("analyze", "perf.csv", "--baseline", "many.json")).contains("500,000 findings");
        assertThat(refusal("analyze", "perf.csv", "--baseline", "long.json")).contains("long.json", "1 MiB");
        assertThat(refusal("analyze", "perf.csv", "--calibration", "long.json")).contains("long.json", "1 MiB");
    }

    @Test
    void aManifestPastItsLimitIsRefused() throws IOException {
        workspace.write("run.acct/_manifest.json", "{");
        lengthen("run.acct/_manifest.json");

        assertThat(refusal("info", "run.acct")).contains("_manifest.json", "32 MiB");
    }

    @Test
    void anInputWithinTheLimitsThatOutgrowsTheHeapSaysHowToAllowMore() throws IOException {
        write("a.c", "", 1_900_000, i -> "name" + i + " ");
        workspace.write("job.out", enter(1));

        assertThat(refusal("convert", "job.out")).contains("ACCT_JAVA_OPTIONS").doesNotContain("\tat ");
    }
}
