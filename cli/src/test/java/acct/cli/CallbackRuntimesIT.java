package acct.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonObject;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Runtimes that offer only callbacks, played by the stand-in. */
class CallbackRuntimesIT {
    private static final String JOIN_SITES = """
            join.c:10:11 main price
            join.c:12:13 main tax
            join.c:14 main
            join.c:15:16 main total tax price
            unused_kernel.h:28 main
            """;

    private static final String TWO_QUEUES = """
            static double a[99];
            int main(int argc, char **argv) {
            #pragma acc enter data create(a)
            #pragma acc update device(a) async(1)
            %s
            %s
            #pragma acc update self(a) async(2) %s
            #pragma acc wait(1, 2)
            }
            """;

    private Workspace workspace;

    @BeforeEach
    void enter(@TempDir Path folder) {
        workspace = new Workspace(folder);
    }

    private Findings run(String runtime, String source, String sites, String... compilerArguments) throws IOException {
        new StandIn(workspace, runtime).record(source, sites, compilerArguments);
        return workspace.analyze("--waits", "--lines");
    }

    private Findings twoQueues(String first, String second, String clause, String... compilerArguments)
            throws IOException {
        workspace.write("p.c", TWO_QUEUES.formatted(first, second, clause));
        String wait = first.contains("acc wait") ? "p.c:5 main\n" : "";
        return run(
                "nvhpc",
                "p.c",
                "p.c:3 main a\np.c:4 main a\n" + wait + "p.c:7 main a\np.c:8 main\n",
                compilerArguments);
    }

    @ParameterizedTest
    @ValueSource(strings = {"-g", "-g0"})
    void correctsAWaitThatIsReportedInAHeader(String debug) throws Exception {
        workspace.copy("scenarios/unused_kernel.h");

        Findings findings = run("nvhpc", workspace.copy("scenarios/join.c"), JOIN_SITES, debug);

        assertThat(findings.brief()).containsExactly("warning wrong-location 18 28", "warning ignored-directive 17");
        JsonObject wrong = findings.only("wrong-location");
        assertThat(Findings.text(wrong, "why")).contains("unused_kernel.h has only 4 lines", "TPR 32683");
        assertThat(Findings.text(wrong, "fix")).contains("23.1");
        assertThat(workspace.query("SELECT DISTINCT line, queue FROM {events} WHERE kind = 'wait' ORDER BY 1"))
                .containsExactly("14 2", "18 null");
        assertThat(workspace.query("SELECT awaited, waiting_queue FROM {waits} WHERE evidence = 'source'"))
                .containsExactly("1 2");
    }

    @ParameterizedTest
    @ValueSource(strings = {"nvhpc", "cray"})
    void provesARaceFromCallbacksAlone(String runtime) throws IOException {
        String sites = "missing_join.c:6:8 main price\nmissing_join.c:8:10 main price total\nmissing_join.c:12 main\n";

        Findings findings = run(runtime, workspace.copy("scenarios/missing_join.c"), sites);

        assertThat(findings.brief()).containsExactly("error queue-race 9 7");
        assertThat(Findings.text(findings.only("queue-race"), "message")).contains("`price`");
    }

    @Test
    void matchesAKernelsPresentDataByName() throws IOException {
        String sites =
                "checkpoint_without_wait.f90:%d checkpoint heat\n".repeat(5).formatted(11, 13, 18, 22, 23);

        Findings findings = run("nvhpc", workspace.copy("scenarios/checkpoint_without_wait.f90"), sites);

        assertThat(findings.brief()).containsExactly("warning queue-race 18 13");
    }

    @Test
    void skipsWaitsWhereTheRuntimeShowsNoQueues() throws IOException {
        String sites = "missing_join.c:7:8 main price\nmissing_join.c:9:10 main price total\n";

        Findings findings = run("clacc", workspace.copy("scenarios/missing_join.c"), sites);

        assertThat(findings.all()).isEmpty();
        assertThat(findings.skipped("waits")).singleElement().asString().startsWith("all: Clacc");
    }

    @Test
    void takesSilentWaitsFromTheSource() throws IOException {
        assertThat(twoQueues("#pragma acc wait(1) async(2)", "// a comment", "").all())
                .isEmpty();
        assertThat(twoQueues("", "", "wait(1)").all()).isEmpty();
        assertThat(twoQueues("void acc_wait_async(int, int);", "acc_wait_async(1, 2);", "")
                        .all())
                .isEmpty();
    }

    @Test
    void aSilentWaitForAnotherQueueOrdersNothing() throws IOException {
        assertThat(twoQueues("#pragma acc wait(3) async(2)", "", "").brief()).containsExactly("error queue-race 7 4");
        assertThat(twoQueues("#pragma acc wait(1) async(3)", "argc++;", "").brief())
                .containsExactly("error queue-race 7 4");
    }

    @Test
    void cannotTellWhereASilentWaitMayHaveRun() throws IOException {
        Findings afterAStatement = twoQueues("#pragma acc wait(1) async(2)", "argc++;", "");
        assertThat(afterAStatement.brief()).containsExactly("note queue-race 7 4 5");
        assertThat(Findings.text(afterAStatement.only("queue-race"), "message")).startsWith("cannot tell");
        assertThat(afterAStatement.skipped("waits")).anyMatch(entry -> entry.startsWith("queue-race: cannot tell"));

        assertThat(twoQueues("#pragma acc wait(argc) async(2)", "", "").brief())
                .containsExactly("note queue-race 7 4 5");
        assertThat(twoQueues("#pragma acc wait(1) async(argc + 1)", "", "").brief())
                .containsExactly("note queue-race 7 4 5");
        assertThat(twoQueues("", "", "wait(argc)").brief()).containsExactly("note queue-race 7 4 7");
    }

    @Test
    void provesNothingWithoutAllOfTheSource() throws IOException {
        assertThat(twoQueues("", "", "", "-g0").brief()).containsExactly("warning queue-race 7 4");

        twoQueues("", "", "");
        Files.delete(workspace.folder.resolve("p.c"));
        workspace.acct("convert").succeeded();
        assertThat(workspace.analyze("--waits").brief()).containsExactly("note queue-race 7 4");
    }

    /** The offsets are those of a real nvc++ 23.11 trace. */
    @ParameterizedTest
    @ValueSource(strings = {"-g", "-g0"})
    void resolvesNvhpcsUsualOffsetsSilently(String debug) throws Exception {
        String sites = "offsets.c:%s\n"
                .repeat(5)
                .formatted("11 prepare a", "15:17 solve a", "18:20 solve a", "24:26 scale a", "31 release a");

        Findings findings = run("nvhpc", workspace.copy("lines/offsets.c"), sites, debug);

        assertThat(findings.all()).isEmpty();
        assertThat(workspace.query(
                        "SELECT DISTINCT line, status FROM {sites} WHERE reported_line IS NOT NULL ORDER BY 1"))
                .containsExactly("8 resolved", "16 resolved", "19 resolved", "25 resolved", "30 resolved");
    }

    @ParameterizedTest
    @ValueSource(strings = {"-g", "-g0"})
    void reportsAConstantShiftOnce(String debug) throws Exception {
        String sites = "offsets.c:%s\n"
                .repeat(5)
                .formatted("8 prepare a", "56 solve a", "59 solve a", "65 scale a", "70 release a");

        Findings findings = run("nvhpc", workspace.copy("lines/offsets.c"), sites, debug);

        assertThat(findings.brief()).containsExactly("warning wrong-location 16 56 19 25 30");
        assertThat(findings.only("wrong-location")
                        .getAsJsonObject("evidence")
                        .get("shift")
                        .getAsInt())
                .isEqualTo(40);
        assertThat(workspace.query("SELECT line FROM {events} WHERE kind = 'compute' ORDER BY seq"))
                .containsExactly("16", "19", "25");
    }

    @Test
    void reportsSitesThatCollapseOnOneLineOnce() throws IOException {
        String sites = "offsets.c:%s\n"
                .repeat(5)
                .formatted("8 prepare a", "2 solve a", "2 solve a", "2 scale a", "30 release a");

        Findings findings = run("nvhpc", workspace.copy("lines/offsets.c"), sites);

        assertThat(findings.brief()).containsExactly("warning wrong-location 16 2 19 25");
        assertThat(Findings.text(findings.only("wrong-location").getAsJsonObject("evidence"), "fault"))
                .isEqualTo("collapsed");
    }

    @Test
    void namesBothCandidatesAndChoosesNeither() throws Exception {
        String sites = "offsets.c:%s\n"
                .repeat(5)
                .formatted("8 prepare a", "500 solve a", "900 solve a", "25 scale a", "30 release a");

        Findings findings = run("nvhpc", workspace.copy("lines/offsets.c"), sites, "-g0");

        assertThat(findings.brief()).containsExactly("warning wrong-location null 500 16 19");
        assertThat(workspace.query("SELECT line FROM {events} WHERE kind = 'compute' ORDER BY seq"))
                .containsExactly("null", "null", "25");
    }
}
