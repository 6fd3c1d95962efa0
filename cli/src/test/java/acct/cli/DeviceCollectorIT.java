package acct.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.sql.SQLException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The collector's device times, against stand-ins for the driver, CUPTI and NVTX. */
class DeviceCollectorIT {
    private static final Path SOURCES = Workspace.TESTDATA.resolve("device");

    @TempDir
    Path folder;

    private Workspace streams(boolean joins) throws IOException {
        Workspace workspace = new Workspace(folder);
        workspace
                .run(
                        "gcc",
                        "-shared",
                        "-fPIC",
                        SOURCES.resolve("standin_cuda.c").toString(),
                        "-o",
                        "libcuda.so.1")
                .succeeded();
        workspace
                .run(
                        "make",
                        "-C",
                        SOURCES.resolveSibling("standin").toString(),
                        "BUILD=" + Workspace.HOME.resolve("cli/target/standin-nvhpc"))
                .succeeded();
        workspace.build(
                workspace.copy("device/streams.c"),
                "-O0",
                "-rdynamic",
                "-B",
                Workspace.HOME.resolve("cli/target/standin-nvhpc") + "/");
        String sites = "streams.c:42:51 main b a\nstreams.c:44 main a\n" + (joins ? "streams.c:29 join\n" : "")
                + "streams.c:48 main b a\nstreams.c:50 main\n";
        return workspace
                .env("STANDIN_SITES", workspace.write("app.sites", sites).toString())
                .env("LD_LIBRARY_PATH", workspace.folder.toString())
                .env("ACCT_CUPTI", workspace.folder.resolve("libcuda.so.1").toString());
    }

    @Test
    void tiesWorkToItsDirectiveAndWitnessesASilentWait() throws IOException, SQLException {
        Workspace workspace = streams(true);
        workspace.record("join").succeeded();
        assertThat(workspace.analyze("--waits").brief()).containsExactly("note queue-race 48 44 29");
        assertThat(workspace.query("SELECT count(*) FROM {device_work}")).containsExactly("0");

        workspace.acct("record", "--device-times", "--", "./app", "join").succeeded();

        assertThat(workspace.analyze("--waits").brief()).isEmpty();
        assertThat(workspace.query("""
                        SELECT line, kind, queue, bytes, duration_ns, pageable
                        FROM {device_work} LEFT JOIN {sites} USING (site) ORDER BY start_ns"""))
                .containsExactly(
                        "44 upload 1 256 256 true", "48 upload 2 256 256 true", "null upload null 128 128 true");
        assertThat(workspace.query("SELECT awaited, waiting_queue FROM {waits} WHERE evidence = 'stream'"))
                .containsExactly("1 2");
    }

    @Test
    void witnessesNoWaitThatDidNotHappenAndSaysWhatIsNotTimed() throws IOException {
        Workspace workspace = streams(false).env("STANDIN_FAULTS", "1");
        workspace.acct("record", "--device-times", "--", "./app").succeeded();

        Findings findings = workspace.analyze("--waits");

        assertThat(findings.of("queue-race")).hasSize(1);
        assertThat(findings.skipped("waits"))
                .anyMatch(entry -> entry.matches("lost-overlap: .*no time for 1 launch,.*"));
    }

    @Test
    void saysWhyCuptiGaveNoTimes() throws IOException {
        Workspace workspace = streams(false).env("STANDIN_REFUSES", "1");
        workspace.acct("record", "--device-times", "--", "./app").succeeded();

        assertThat(workspace.analyze("--waits").skipped("waits"))
                .anyMatch(entry -> entry.startsWith("costly-wait: CUPTI refused"));
    }

    @Test
    void recordsRangesButNoDeviceTimeOnTheCpu() throws IOException, SQLException {
        Workspace workspace = new Workspace(folder);
        workspace.build(workspace.copy("device/ranges.c"));
        workspace.acct("record", "--device-times", "--", "./app").succeeded();

        Findings findings = workspace.analyze("--waits");

        assertThat(workspace.query(
                        "SELECT name, first_seq, end_seq, duration_ns > 0 FROM {nvtx_ranges} ORDER BY start_ns"))
                .containsExactly("solve 0 2 true", "inner 1 2 true", "across 1 3 true", "unended 3 null null");
        assertThat(findings.summary("waits").has("critical_path")).isFalse();
        assertThat(findings.skipped("waits"))
                .anyMatch(entry -> entry.startsWith("costly-wait: a run on the CPU"))
                .anyMatch(entry -> entry.startsWith("lost-overlap: a run on the CPU"));
    }

    @Test
    void readsActivityRecordsAsTheToolkitDeclaresThem() throws IOException {

        new Workspace(folder)
                .run(
                        "gcc",
                        "-fsyntax-only",
                        Workspace.cudaIncludes("cupti.h"),
                        SOURCES.resolve("abi.c").toString())
                .succeeded();
    }
}
