package acct.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonParser;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The commands as a newcomer meets them. */
class CommandsIT {
    private static final String RACE = """
            #include <stdio.h>
            static double a[99];
            int main(int argc, char **argv) {
            #pragma acc enter data create(a)
            #pragma acc update device(a) async(1)
            #pragma acc update self(a) if(argc == 1) // %s
            #pragma acc wait
                puts(argv[argc - 1]);
                return argc - 1;
            }
            """;

    private Workspace workspace;

    @BeforeEach
    void enter(@TempDir Path folder) {
        workspace = new Workspace(folder);
    }

    private void buildRace(String comment) throws IOException {
        workspace.write("p.c", RACE.formatted(comment));
        workspace.build("p.c");
    }

    @Test
    void theDemoFindsItsRaceAndItsFixRemovesIt() throws IOException {
        String output = workspace.acct("demo").succeeded().out();
        assertThat(output).contains("error[queue-race]", "fix   add `wait(1)` to line 14");
        assertThat(output.lines().filter(line -> !line.contains("acct sql"))).allMatch(line -> line.length() <= 80);

        Path source = workspace.folder.resolve("acct-demo/heat.c");
        Files.writeString(source, Files.readString(source).replace("async(2)", "async(2) wait(1)"));
        assertThat(workspace.acct("demo").succeeded().out()).doesNotContain("queue-race]");
    }

    @Test
    void checkExitsWithOneForFindingsAndElseWithTheProgramsStatus() throws IOException {
        buildRace("");

        assertThat(workspace.acct("check", "--", "./app").status()).isEqualTo(1);
        Workspace.Result failing = workspace.acct("check", "./app", "--format", "ünï", "@code");
        assertThat(failing.status()).isEqualTo(3);
        assertThat(failing.out()).startsWith("@code\n");

        Workspace.Result json = workspace.acct("check", "--waits", "--format", "json", "--", "./app");
        assertThat(new Findings(JsonParser.parseString(json.out()).getAsJsonObject()).brief())
                .containsExactly("error queue-race 6 5");
        assertThat(json.err()).contains("./app\n");
    }

    @Test
    void checkNeverPassesARunThatRecordedNothing() throws IOException {
        buildRace("");
        workspace.record();

        Workspace.Result silent = workspace.acct("check", "--", "true");
        assertThat(silent.status()).isEqualTo(2);
        assertThat(silent.err()).contains("nothing was recorded");
        assertThat(workspace.acct("check", "--", "./absent").status()).isEqualTo(2);
    }

    @Test
    void checkRefusesToBeOneOfSeveralTasksButNotAnInteractiveShell() throws IOException {
        buildRace("");

        Workspace.Result task = workspace.env("SLURM_STEP_NUM_TASKS", "16").acct("check", "./app");
        assertThat(task.status()).isEqualTo(2);
        assertThat(task.err()).contains("acct check -- srun");
        assertThat(workspace.env("SLURM_PTY_PORT", "1").acct("check", "./app").status())
                .isEqualTo(1);
    }

    @Test
    void failOnChoosesTheSeverity() throws IOException {
        workspace.check("p.c", "int main(void) {\n#pragma acc wait(1)\n}\n");

        assertThat(workspace.acct("analyze", "--fail-on", "warning").status()).isZero();
        assertThat(workspace.acct("analyze", "--fail-on", "NOTE").status()).isEqualTo(1);
        assertThat(workspace.acct("analyze", "--lines", "--fail-on", "note").status())
                .isZero();
    }

    @Test
    void theSameRaceOnAllRanksIsOneFinding() throws IOException {
        workspace.assumeInstalled("mpirun");
        buildRace("");

        Workspace.Result result = workspace.acct(
                "check",
                "--",
                "mpirun",
                "--allow-run-as-root",
                "--oversubscribe",
                "--mca",
                "btl",
                "self,vader",
                "--mca",
                "oob_tcp_if_include",
                "lo",
                "-n",
                "3",
                "./app");

        assertThat(result.out()).containsOnlyOnce("error[queue-race]").contains("(3 times, ranks 0-2)");
    }

    @Test
    void sourceTextCannotSteerTheTerminal() throws IOException {
        buildRace("\033]0;title\007 \u202e");

        assertThat(workspace.acct("check", "./app").out())
                .contains("\\u001b]0;title\\u0007 \\u202e")
                .doesNotContain("\033");
    }

    @Test
    void worksInAFolderWithAnyNameAndInAnyLocale() throws IOException {
        buildRace("");
        String script =
                "d=$(printf 'd\\303\\251j\\303\\240 vu'); mkdir \"$d\" && cp p.c \"$d\" && cd \"$d\" && gcc -g -fopenacc -foffload=disable p.c && LC_ALL=C \"$0\" check ./a.out";

        Workspace.Result result =
                workspace.run("sh", "-c", script, Workspace.HOME.resolve("acct").toString());

        assertThat(result.out()).contains("--> p.c:6 in main", "6 | #pragma acc update self(a)");
    }

    @Test
    void badUsageGetsAHintAndStatusTwo() throws IOException {
        Workspace.Result typo = workspace.acct("analyse");
        assertThat(typo.status()).isEqualTo(2);
        assertThat(typo.err()).contains("analyze");
        assertThat(workspace.acct("analyze").err()).contains("acct record");
        assertThat(workspace.acct("explain", "race").err()).contains("queue-race");
        assertThat(workspace.acct("explain", "queue-race").succeeded().out()).startsWith("# queue-race");
        assertThat(workspace.acct("help", "record").succeeded().out()).startsWith("Usage: acct record");
        assertThat(workspace.acct().succeeded().out()).contains("acct check -- ./app");
    }
}
