package acct.cli;

import static org.assertj.core.api.Assertions.assertThat;

import acct.cli.Workspace.Result;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The verdict is about the run that was asked for, and about all of it. */
class VerdictIT {
    private static final String PROGRAM = """
            #include <stdlib.h>
            #include <string.h>
            static double a[99];
            static int deep(int n) { volatile char frame[4096] = {n}; return deep(n + 1) + frame[0]; }
            int main(int argc, char **argv) {
            #pragma acc enter data create(a)
            #pragma acc update device(a) async(1)
            #pragma acc update self(a) if(!strcmp(argv[1], "race"))
            #pragma acc wait
            #pragma acc exit data delete(a)
                for (int i = strcmp(argv[1], "long") ? 0 : 99999; i > 0; i--) {
            #pragma acc wait(i)
                }
                return strcmp(argv[1], "deep") ? 0 : deep(0);
            }
            """;

    private Workspace workspace;

    @BeforeEach
    void build(@TempDir Path folder) throws IOException {
        workspace = new Workspace(folder);
        workspace.write("p.c", PROGRAM);
        workspace.build("p.c");
    }

    /** In the script, $0 is acct. */
    private Result shell(String script) throws IOException {
        return workspace.run("sh", "-c", script, Workspace.HOME.resolve("acct").toString());
    }

    @Test
    void checksInOneFolderJudgeTheirOwnRuns() throws IOException {
        // Neither program ends before both have recorded.
        String check =
                "(\"$0\" check -- sh -c './app %1$s; touch %1$s; until [ -e %2$s ]; do sleep 0.05; done' >%1$s.out; echo %1$s $?) & ";

        Result both = shell(check.formatted("race", "fine") + check.formatted("fine", "race") + "wait; ls -A");

        assertThat(both.out().lines())
                .contains("race 1", "fine 0", "raw.bin", "raw.acct", "raw-2.bin", "raw-2.acct")
                .noneMatch(name -> name.startsWith("."));
    }

    @Test
    void aRunThatRecordedNothingIsNotTakenForThePreviousOne() throws IOException {
        workspace.acct("check", "./app", "fine").succeeded();
        Files.delete(workspace.folder.resolve("raw.bin"));
        workspace.acct("analyze").succeeded();

        workspace.acct("record", "true").succeeded();
        Result stale = workspace.acct("analyze");

        assertThat(stale.status()).isEqualTo(2);
        assertThat(stale.err()).contains("nothing was recorded");
        workspace.acct("analyze", "raw.acct").succeeded();
        workspace.record("race");
        assertThat(workspace.acct("analyze").status()).isEqualTo(1);
    }

    @Test
    void aSecondConversionLosesNothing() throws Exception {
        workspace.acct("check", "./app", "race");
        workspace.build("p.c", "-O0");

        assertThat(workspace.acct("analyze", "--source-root", ".").out()).contains("--> p.c:8");
        assertThat(workspace.acct("analyze", "raw.acct", "--source-root", ".").out())
                .contains("--> p.c:8");
        assertThat(shell("touch raw.bin; \"$0\" dump").out()).contains("p.c:8");
        assertThat(shell("cp raw.bin whole; truncate -s -64 raw.bin; \"$0\" info")
                        .err())
                .contains("raw.acct is kept");
        assertThat(workspace.query("SELECT count(line) FROM {events}")).containsExactly("5");

        assertThat(shell("mv whole raw.bin; \"$0\" convert && \"$0\" dump raw.acct.old")
                        .out())
                .contains("p.c:8");
        assertThat(shell("ls -A").out().lines()).noneMatch(name -> name.startsWith("."));
    }

    @Test
    void aCutRecordingDoesNotPass() throws IOException {
        Result cut = workspace.acct("check", "--", "sh", "-c", "ulimit -f 100; ./app long");

        assertThat(cut.status()).isEqualTo(3);
        assertThat(cut.out())
                .containsOnlyOnce("part of the run was not checked")
                .doesNotContain("are clean");
        assertThat(workspace.acct("analyze", "--format", "json").out()).contains("\"problem\": \"stopped\"");
        workspace.acct("analyze", "--allow-incomplete").succeeded();
    }

    @Test
    void aMissingRankDoesNotPassAndTheDatasetRemembers() throws IOException {
        shell("for r in 0 1 2; do PMI_KVSNAME=a PMI_SIZE=3 PMI_RANK=$r \"$0\" record ./app fine; done; rm raw.2.bin");

        Result result = workspace.acct("analyze");
        assertThat(result.status()).isEqualTo(3);
        assertThat(result.err()).contains("missing rank 2");
        assertThat(workspace.acct("verify").status()).isEqualTo(1);
        assertThat(workspace.acct("verify", "raw.acct").status()).isEqualTo(1);
        assertThat(workspace.acct("analyze", "raw.acct", "--source-root", ".").status())
                .isEqualTo(3);
        workspace.acct("analyze", "raw.1.bin").succeeded();
    }

    @Test
    void findingsAndTheProgramsFailureComeBeforeIncompleteness() throws IOException {
        String hidden = "LD_PRELOAD= ./app race; ";

        assertThat(workspace.acct("check", "sh", "-c", hidden).status()).isEqualTo(3);
        assertThat(workspace.acct("check", "sh", "-c", hidden + "exit 7").status())
                .isEqualTo(7);
        assertThat(workspace.acct("check", "sh", "-c", hidden + "./app race").status())
                .isEqualTo(1);
        assertThat(workspace.acct("check", "env", "-i", "./app", "race").status())
                .isEqualTo(2);
    }

    @Test
    void aStackOverflowIsNamedByItsSignal() throws IOException {
        Result crash = workspace.acct("check", "--", "sh", "-c", "ulimit -s 1024; ./app deep; exit $?");

        assertThat(crash.out())
                .contains("error[error-origin]: the process was ended by SIGSEGV", "ulimit -s")
                .doesNotContain("still running");
        assertThat(shell("rm -r raw.acct; \"$0\" analyze").out()).contains("ended by SIGSEGV");
    }

    @Test
    void namesInLatin1AreFound() throws IOException {
        Result result = shell("""
                set -e; d=$(printf 'caf\\351'); trap 'cd "$top"; rm -rf "$d"' EXIT; top=$PWD
                mkdir "$d"; cp p.c "$d"; cd "$d"; gcc -g -fopenacc -foffload=disable p.c -o "$d"
                "$0" check -- "$PWD/$d" race || "$0" report
                cd ..; "$0" sql "$d/raw.bin" "SELECT 'lines: ' || count(line) FROM events"
                """);

        assertThat(result.succeeded().out()).contains("--> p.c:8 in main", "8 | #pragma acc update self", "lines: 5");
    }

    @Test
    void anExportReplacesOnlyItsOwnFiles() throws IOException {
        workspace.record("fine");
        String export = "\"$0\" export --format arrow -o out";
        shell(export + " && " + export).succeeded();

        Path mine = workspace.write("out/sites.arrow", "mine");
        assertThat(shell(export).err()).contains("sites.arrow exists");
        assertThat(mine).hasContent("mine");
    }

    @Test
    void noFormatLetsTextSteerATerminalBehindAPipe() throws IOException {
        workspace.write("p.c", PROGRAM.replace("\"race\"))", "\"race\")) /* \033[2J \u009b */"));
        workspace.run("mv", "p.c", "\u009b.c");
        workspace.build("\u009b.c");
        workspace.record("race");

        String all = shell("for f in csv json; do \"$0\" sql 'FROM source_lines' --format $f; done;"
                        + " for f in json sarif; do \"$0\" analyze --format $f; done")
                .out();

        assertThat(all).contains("\\u001b[2J \\u009b").doesNotContain("\033", "\u009b");
    }
}
