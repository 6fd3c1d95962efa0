package acct.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The page, as a browser shows it. */
class ReportIT {
    /** The race is in one pass of many. */
    private static final String LOOP = """
            #include <stdlib.h>
            static double a[1024];
            int main(int argc, char **argv) {
              int steps = argc > 1 ? atoi(argv[1]) : 1;
            #pragma acc data create(a)
              for (int step = 0; step < steps; step++) {
            #pragma acc update device(a) async(1)
                if (step == steps / 7 * 3) {
            #pragma acc update self(a) // the reader
                }
            #pragma acc wait(1)
              }
            }
            """;

    private static Browser browser;
    private Workspace workspace;

    @BeforeAll
    static void start(@TempDir Path folder) throws IOException {
        browser = new Browser(new Workspace(folder));
    }

    @AfterAll
    static void stop() throws IOException {
        if (browser != null) {
            browser.close();
        }
    }

    @BeforeEach
    void enter(@TempDir Path folder) {
        workspace = new Workspace(folder);
    }

    @AfterEach
    void thePageDidNotComplain() throws IOException {
        assertThat(browser.complaints()).isEmpty();
    }

    private void build(String name, String source) throws IOException {
        workspace.write(name, source);
        workspace.build(name);
    }

    private Path open(String... arguments) throws IOException {
        workspace
                .acct(Stream.concat(Stream.of("report"), Stream.of(arguments)).toArray(String[]::new))
                .succeeded();
        Path page = workspace.folder.resolve("report.html");
        browser.open(page);
        return page;
    }

    @Test
    void aClickOnAFindingGoesToItsEventsInALargeRun() throws IOException, SQLException {
        build("app.c", LOOP);
        workspace.record("300000");
        Path page = open();

        assertThat(Files.size(page)).isLessThan(2_000_000);
        assertThat(browser.text("#timeline")).contains("queue lanes show when work was enqueued", "summed up");
        assertThat(browser.text("#detail")).contains("error[queue-race]", "update self(a) // the reader");
        assertThat(browser.text("#directives"))
                .containsPattern("update device\\(a\\) async\\(1\\)\\s+300,000\\s.*2.29 GiB");

        browser.click(".finding");

        String[] reader = workspace
                .query("SELECT start_ns, duration_ns, seq FROM {events} WHERE line = 9")
                .get(0)
                .split(" ", -1);
        long middle = Long.parseLong(reader[0]) + Long.parseLong(reader[1]) / 2;
        long from = browser.view("from");
        long length = browser.view("to") - from;
        assertThat(middle).isBetween(from, from + length);

        browser.clickLane(0, (double) (middle - from) / length);

        assertThat(browser.text("#detail")).contains("app.c:9", "8 KiB (modelled)", "seq = " + reader[2]);

        browser.press("0");
        long whole = browser.view("to") - browser.view("from");
        browser.wheel(-300);

        assertThat(whole).isGreaterThan(length);
        assertThat(browser.view("to") - browser.view("from")).isBetween(whole / 4, whole / 2);
    }

    @Test
    void aGpuRunShowsDeviceTimesAndTheCriticalPath() throws IOException {
        workspace
                .run(
                        "jar",
                        "xf",
                        Workspace.TESTDATA.resolve("device/datasets.zip").toString(),
                        "wait_all.acct")
                .succeeded();
        open("wait_all.acct");

        assertThat(browser.text("#timeline")).contains("when the device ran the work", "on the critical path");

        // The view centres on the wait, during which the kernel on queue 1 runs.
        browser.click(".finding");
        browser.clickLane(3, 0.5);

        assertThat(browser.text("#detail")).contains("parallel loop", "lane queue 1", "ms on the device", "critical");
    }

    @Test
    void textFromATraceStaysText() throws IOException {
        String markup = "</script><img src=x onerror=alert(1)> @SCRIPT@ &amp;";
        build("<b>&.c", LOOP.replace("the reader", markup + " \u202e!"));
        workspace.record();
        open();

        assertThat(browser.text("#detail")).contains(markup + " \\u202e!", "<b>&.c:9");

        browser.click("#directives tbody tr");

        assertThat(browser.text("#detail")).contains("<b>&.c:", "host time");
        assertThat(browser.evaluate("document.querySelectorAll('img, #detail b, #directives b').length"))
                .isEqualTo("0");
    }

    @Test
    void ranksAreComparedAndEachHasItsTimeline() throws IOException {
        workspace.assumeInstalled("mpirun");
        build("app.c", LOOP);
        workspace
                .acct(
                        "record",
                        "--",
                        "mpirun",
                        "--allow-run-as-root",
                        "--oversubscribe",
                        "-n",
                        "1",
                        "./app",
                        "1",
                        ":",
                        "-n",
                        "1",
                        "./app",
                        "5000")
                .succeeded();
        open();

        assertThat(browser.text("#ranks"))
                .containsPattern("rank 0\\s.*\\s5\\s")
                .containsPattern("rank 1\\s.*\\s10,003\\s");

        browser.click("#process option:last-child");

        assertThat(browser.view("process")).isEqualTo(1);
    }

    @Test
    void aRunWithoutEventsIsNotCalledClean() throws IOException {
        workspace.write(
                "perf.csv",
                "1000,,instructions:u,500,100.00,,\n0,,cache-misses:u,500,100.00,,\n<not supported>,,cycles:u,0,100.00,,\n");
        open("perf.csv");

        assertThat(browser.text("#checked")).contains("skipped waits");
        assertThat(browser.text("#counters"))
                .containsPattern("instructions\\S*\\s+1\\s+1,000")
                .containsPattern("cache-misses\\S*\\s+1\\s+0\\s")
                .containsPattern("cycles\\S*\\s+1\\s+–\\s+–\\s+not counted");
    }

    @Test
    void onlyAReportIsReplaced() throws IOException {
        build("app.c", LOOP);
        workspace.record();
        workspace.acct("report").succeeded();
        workspace.acct("report").succeeded();

        assertThat(workspace.acct("report", "-o", "app.c").err()).contains("app.c exists and is no report");
        assertThat(workspace.folder.resolve("app.c")).hasContent(LOOP);
        assertThat(workspace
                        .acct("report", "--from", "1000s", "-o", "late.html")
                        .err())
                .contains("no event lies between");
        assertThat(workspace.folder).isDirectoryNotContaining("regex:.*/(late.html|\\.acct-.*)");
    }
}
