package acct.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonParser;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.jar.JarFile;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** A job of many ranks on the command line, whole and with one rank's files damaged. */
class ManyRanksIT {
    private static final int RANKS = 32;

    @TempDir
    static Path job;

    @TempDir
    Path folder;

    private Workspace work;

    @BeforeAll
    static void record() throws IOException {
        Workspace work = new Workspace(job);
        String include = "-I" + Workspace.HOME.resolve("native-collector/include");
        work.acct(
                        "cc",
                        "gcc",
                        "-O1",
                        "-g",
                        "-fopenacc",
                        "-foffload=disable",
                        include,
                        work.copy("ranks/job.c"),
                        "-o",
                        "app")
                .succeeded();
        work.run(
                        Workspace.TESTDATA.resolve("ranks/record").toString(),
                        Workspace.HOME.resolve("acct").toString(),
                        String.valueOf(RANKS),
                        "--counters",
                        "page-faults",
                        "--",
                        "./app")
                .succeeded();
        work.acct("convert", "-o", "whole.acct").succeeded();
    }

    @BeforeEach
    void copy() throws IOException {
        work = new Workspace(folder);
        work.run("cp", "-a", job + "/.", ".").succeeded();
    }

    private static int processesOf(Findings findings, String check) {
        return findings.only(check).getAsJsonArray("processes").size();
    }

    @Test
    void givesEachFindingOnceWithinFewOpenFilesOnManyCores() throws IOException {
        work.env("ACCT_JAVA_OPTIONS", "-XX:ActiveProcessorCount=64 -Xmx8g");
        String script = "ulimit -n 100 && exec \"$0\" analyze --format json";
        Workspace.Result result =
                work.run("sh", "-c", script, Workspace.HOME.resolve("acct").toString());
        Findings findings = new Findings(JsonParser.parseString(result.out()).getAsJsonObject());

        for (String check : List.of("queue-race", "stale-read", "round-trip")) {
            assertThat(processesOf(findings, check)).as(check).isEqualTo(RANKS);
        }
        assertThat(findings.only("queue-race").get("count").getAsInt()).isEqualTo(RANKS / 2 * (2 + 3));
        assertThat(findings.only("stale-read").get("count").getAsInt()).isEqualTo(RANKS);
        assertThat(processesOf(findings, "error-origin")).isEqualTo(RANKS / 2);
        assertThat(findings.of("redundant-wait")).isEmpty();
        assertThat(result.out()).doesNotContain("could not be read");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                ": >raw.2.bin",
                "echo Killed >raw.2.bin",
                "truncate -s 50 raw.2.bin",
                "truncate -s 600 raw.2.bin",
                "printf XXXX | dd of=raw.2.bin bs=1 seek=100 conv=notrunc"
            })
    void convertsTheRestIfOneRawFileIsDamaged(String damage) throws IOException {
        work.run("sh", "-c", damage).succeeded();
        assertThat(work.acct("convert").succeeded().err()).contains("raw.2.bin");
        Findings findings = work.analyze();

        assertTheRestWasAnalyzed(findings);
        for (String analyzer : List.of("waits", "data", "errors")) {
            assertThat(findings.skipped(analyzer)).as(analyzer).anyMatch(entry -> entry.contains("raw.2.bin"));
        }
    }

    @Test
    void convertsARankWhoseHeaderHasLostItsRuntime() throws IOException {
        work.run("sh", "-c", "printf XXXX | dd of=raw.2.bin bs=1 seek=20 conv=notrunc")
                .succeeded();
        assertThat(work.acct("convert").succeeded().err()).contains("raw.2.bin");

        assertThat(processesOf(work.analyze(), "round-trip")).isEqualTo(RANKS);
    }

    @Test
    void convertsTheRanksBesideAnEmptyRawBin() throws IOException {
        work.write("raw.bin", "");
        assertThat(work.acct("convert").succeeded().err()).contains("raw.bin is empty", RANKS + " processes");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            events       | rm               | waits data
            events       | truncate -s -20  | waits data
            mappings     | truncate -s 0    | waits data
            access_sites | rm               | waits data
            accesses     | truncate -s 100  | waits data
            errors       | rm               | errors
            counters     | truncate -s -1   | counters
            """)
    void analyzesTheRestIfOneTableIsDamaged(String table, String damage, String analyzers) throws IOException {
        String file = table + "/process-00002.parquet";
        work.run("sh", "-c", damage + " whole.acct/" + file).succeeded();
        Findings findings = work.analyze("whole.acct");

        if (analyzers.contains("waits")) {
            assertTheRestWasAnalyzed(findings);
        }
        assertThat(processesOf(findings, "error-origin")).isEqualTo(RANKS / 2);
        for (String analyzer : List.of("waits", "data", "errors", "counters")) {
            assertThat(findings.skipped(analyzer).stream()
                            .anyMatch(entry -> entry.contains("rank 2 could not be read") && entry.contains(file)))
                    .as(analyzer)
                    .isEqualTo(analyzers.contains(analyzer));
        }
    }

    /** Rank 2 alone needs one wait, which must not be called redundant without it. */
    private static void assertTheRestWasAnalyzed(Findings findings) {
        assertThat(processesOf(findings, "queue-race")).isEqualTo(RANKS - 1);
        assertThat(processesOf(findings, "stale-read")).isEqualTo(RANKS - 1);
        assertThat(findings.of("redundant-wait")).isEmpty();
    }

    @Test
    void refusesADatasetOfWhichNoRankCanBeRead() throws IOException {
        work.run("sh", "-c", "rm whole.acct/events/*").succeeded();
        Workspace.Result result = work.acct("analyze", "whole.acct");

        assertThat(result.status()).isEqualTo(2);
        assertThat(result.err()).contains("process-00000.parquet is missing");
    }

    @Test
    void theCommandLineShipsNeitherSparkNorHadoop() throws IOException {
        try (Stream<Path> files = Files.walk(Workspace.HOME.resolve("cli/target"), 2)) {
            List<Path> jars =
                    files.filter(file -> file.toString().endsWith(".jar")).toList();
            assertThat(jars).hasSizeGreaterThan(5);
            for (Path file : jars) {
                try (JarFile jar = new JarFile(file.toFile())) {
                    assertThat(jar.stream().map(entry -> entry.getName()))
                            .as("%s", file)
                            .noneMatch(name -> name.matches("(org/apache/(spark|hadoop)|scala|acct/spark)/.*"));
                }
            }
        }
    }
}
