package acct.spark;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import acct.formats.dataset.Dataset;
import acct.formats.dataset.Table;
import acct.formats.dataset.Tables;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.spi.ToolProvider;
import java.util.stream.IntStream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.hdfs.MiniDFSCluster;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** The packaged jar on Spark, against the command line. */
class SparkIT {
    private static final int RANKS = 4;

    /** Recorded on a GPU: advice from device times, and errors that take passes over the events. */
    private static final List<String> STORED = List.of("pipeline", "wait_all", "acc_oom");

    @TempDir
    static Path folder;

    private static Shell shell;
    private static MiniDFSCluster hdfs;
    private static String onHdfs;
    private static String expected;

    @BeforeAll
    static void runAll() throws Exception {
        folder = folder.toRealPath();
        shell = new Shell(folder);
        record();
        startHdfs();
        List<String> commands = new ArrayList<>(List.of(
                "retried-convert convert " + onHdfs + "/raw.bin -o " + onHdfs + "/retried.acct",
                "retried analyze --format json " + onHdfs + "/retried.acct",
                "flaky analyze --format json flaky:" + folder + "/flaky/raw.bin",
                "empty analyze --format json file:" + folder + "/empty/raw.bin",
                "damaged analyze --format json " + onHdfs + "/damaged.acct",
                "results --results " + onHdfs + "/findings.txt analyze --waits " + onHdfs + "/retried.acct",
                "missing analyze " + onHdfs + "/none.bin",
                "foreign analyze " + onHdfs + "/job.c",
                "scheme analyze none://here/raw.bin"));
        STORED.forEach(name -> commands.add(name + " analyze --format json " + name + ".acct"));
        Files.write(folder.resolve("commands.txt"), commands);
        Files.writeString(
                folder.resolve("recipe.sql"), recipe().replace("hdfs:///runs/raw.acct", onHdfs + "/retried.acct"));
        String tests = folder.resolve("tests.jar").toString();
        ToolProvider.findFirst("jar")
                .orElseThrow()
                .run(System.out, System.err, "cf", tests, "-C", Shell.HOME + "/spark/target/test-classes", ".");
        shell.submit(
                        "--conf",
                        "spark.hadoop.fs.flaky.impl=" + FlakyFileSystem.class.getName(),
                        "--jars",
                        Shell.JAR,
                        "--class",
                        Batch.class.getName(),
                        tests)
                .succeeded();
    }

    private static void record() throws Exception {
        // Maven has just packaged acct. Without this stamp the launcher would run it again.
        Files.writeString(Shell.HOME.resolve("cli/target/built"), "");
        shell.script("""
                cp "$home/testdata/ranks/job.c" .
                "$acct" cc gcc -O1 -g -fopenacc -foffload=disable -I"$home/native-collector/include" job.c -o app
                "$home/testdata/ranks/record" "$acct" %d --counters page-faults -- ./app
                for copy in flaky empty; do mkdir $copy; cp raw.*.bin $copy; done
                : >empty/raw.1.bin
                "$acct" convert
                cp -r raw.acct damaged.acct
                rm damaged.acct/events/process-00001.parquet
                truncate -s -9 damaged.acct/mappings/process-00003.parquet
                for zip in device errors/gpu; do "$JAVA_HOME/bin/jar" xf "$home/testdata/$zip/datasets.zip"; done
                """.formatted(RANKS)).succeeded();
        expected = commandLine("raw.acct");
    }

    private static void startHdfs() throws IOException {
        hdfs = new MiniDFSCluster.Builder(
                        new Configuration(), folder.resolve("hdfs").toFile())
                .build();
        onHdfs = "hdfs://127.0.0.1:" + hdfs.getNameNodePort() + "/run";
        List<String> names = new ArrayList<>(List.of("damaged.acct", "job.c"));
        IntStream.range(0, RANKS).forEach(rank -> names.add("raw." + rank + ".bin"));
        for (String name : names) {
            hdfs.getFileSystem().copyFromLocalFile(hadoop(folder.resolve(name).toString()), hadoop("/run/" + name));
        }
    }

    @AfterAll
    static void stopHdfs() {
        if (hdfs != null) {
            hdfs.shutdown();
        }
    }

    private static org.apache.hadoop.fs.Path hadoop(String name) {
        return new org.apache.hadoop.fs.Path(name);
    }

    private static String recipe() throws IOException {
        Matcher block =
                Pattern.compile("(?s)```sql\n(.*?)```").matcher(Files.readString(Shell.HOME.resolve("docs/spark.md")));
        assertThat(block.find()).isTrue();
        return block.group(1);
    }

    private static String commandLine(String trace) throws Exception {
        Shell.Result result = shell.script("exec \"$acct\" analyze --format json " + trace);
        assertThat(result.status()).as(result.err()).isBetween(0, 1);
        return result.out();
    }

    private static String read(String file) throws IOException {
        return Files.readString(folder.resolve(file));
    }

    /** Messages name files, which lie elsewhere; all else must be the same. */
    private static String withLocalNames(String json) {
        return json.replace(onHdfs, folder.toString()).replace("flaky:" + folder + "/flaky", folder.toString());
    }

    private static void assertSame(String command, String json) throws IOException {
        assertThat(withLocalNames(read(command + ".out")))
                .as(read(command + ".err"))
                .isEqualTo(json);
    }

    @Test
    void theJarConvertsAndAnalyzesOnHdfsAsTheCommandLineDoes() throws Exception {
        Shell.Result result = shell.submit(
                "--conf",
                "spark.serializer=org.apache.spark.serializer.KryoSerializer",
                Shell.JAR,
                "analyze",
                "--format",
                "json",
                onHdfs + "/raw.bin");

        assertThat(withLocalNames(result.out())).as(result.err()).isEqualTo(expected);
        assertThat(result.status()).isEqualTo(1);
        assertThat(expected)
                .contains("\"queue-race\"", "\"stale-read\"", "\"round-trip\"", "no convergence", "page-faults");
        assertThat(hdfs.getFileSystem().exists(hadoop("/run/raw.acct/_manifest.json")))
                .isTrue();
    }

    @Test
    void tasksThatFailAfterTheyHaveWrittenAreRetried() throws Exception {
        assertSame("retried", expected);
        List<String> failures = List.of(folder.resolve("failures").toFile().list());
        assertThat(failures).as("surveying, converting and analyzing").hasSizeGreaterThanOrEqualTo(3 * RANKS);
        assertThat(failures.stream().map(name -> name.replaceAll("-.*", "")).distinct())
                .as("executors")
                .hasSize(2);
        assertThat(hdfs.getFileSystem().listStatus(hadoop("/run")))
                .extracting(FileStatus::getPath)
                .noneMatch(path -> path.getName().startsWith("."));
    }

    @Test
    void theDatasetHoldsTheCommandLinesRows() throws Exception {
        hdfs.getFileSystem()
                .copyToLocalFile(false, hadoop("/run/retried.acct"), hadoop(folder + "/retried.acct"), true);
        Dataset ofSpark = Dataset.open(folder.resolve("retried.acct"));
        Dataset local = Dataset.open(folder.resolve("raw.acct"));

        for (Table<?> table : Tables.ALL) {
            assertThat(folder.resolve("retried.acct/" + table.name()).toFile().list())
                    .hasSameSizeAs(local.files(table));
            assertThat(ofSpark.all(table)).as(table.name()).isEqualTo(local.all(table));
        }
    }

    @Test
    void aFailureOfTheStorageIsRetriedAndNotTakenForDamage() throws IOException {
        assertSame("flaky", expected);
    }

    @Test
    void anEmptyRawFileDoesNotStopTheRest() throws Exception {
        assertThat(read("empty.out")).contains("raw.1.bin is empty", "can start before");
        shell.script("rm -r empty/raw.acct").succeeded();
        assertSame("empty", commandLine(folder + "/empty/raw.bin"));
    }

    @Test
    void damagedTablesDoNotStopTheRest() throws Exception {
        assertThat(read("damaged.out")).contains("ranks 1, 3 could not be read", "can start before");
        assertSame("damaged", commandLine(folder + "/damaged.acct"));
    }

    static List<String> stored() {
        return STORED;
    }

    @ParameterizedTest
    @MethodSource("stored")
    void runsFromAGpuGiveTheSameFindings(String name) throws Exception {
        assertThat(read(name + ".out")).contains("\"fingerprint\"");
        assertSame(name, commandLine(name + ".acct"));
    }

    @Test
    void resultsCanGoToAFile() throws IOException {
        try (InputStream file = hdfs.getFileSystem().open(hadoop("/run/findings.txt"))) {
            assertThat(new String(file.readAllBytes(), UTF_8)).contains("error[queue-race]", "ranks 0-3");
        }
        assertThat(read("results.out")).isEmpty();
    }

    @Test
    void badInputGetsAMessage() throws IOException {
        assertThat(read("missing.err")).isEqualTo("acct: " + onHdfs + "/none.bin does not exist\n");
        assertThat(read("foreign.err")).contains("neither a recording nor a dataset");
        assertThat(read("scheme.err")).contains("No FileSystem for scheme").doesNotContain("\tat ");
    }

    @Test
    void theSqlRecipeRuns() throws IOException {
        assertThat(read("recipe.out").lines()).contains(folder + "/job.c 45 upload " + RANKS + " " + RANKS * 4 * 8192);
    }
}
