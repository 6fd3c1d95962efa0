package acct.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ReplIT {
    private static Workspace workspace;

    @BeforeAll
    static void record(@TempDir Path folder) throws IOException {
        workspace = SqlFixture.record(folder, "race.c");
    }

    private static Workspace.Result script(String text) throws IOException {
        workspace.write("script.sql", text);
        return SqlFixture.shell(workspace, "acct repl raw.acct < script.sql");
    }

    @Test
    void aScriptComparesTracesAndStopsAtItsFirstError() throws IOException {
        workspace.write("short.c", "int main(void) {\n#pragma acc wait\n}\n");
        workspace.build("short.c");
        workspace.acct("record", "-o", "a b.bin", "--", "./app").succeeded();
        Workspace.Result result = script("""
                \ufeff.format csv
                CREATE TABLE mine AS SELECT 7 AS n; -- it's kept
                .open "a b.bin"

                SELECT (SELECT count(*) FROM directive_times) AS here, (SELECT max(line) FROM findings) AS found,
                    (SELECT count(*) FROM raw.directive_times) AS there, (SELECT min(line) FROM raw.findings) AS race, n
                FROM mine;
                .use nothing
                SELECT 'not reached';
                """.replace("\n", "\r\n"));
        assertThat(result.out()).isEqualTo("here,found,there,race,n\n1,2,9,5,7\n");
        assertThat(result.err()).contains("as a_b", "line 8: no open trace is named `nothing`");
        assertThat(result.status()).isEqualTo(2);
    }

    @Test
    void showsAFindingWithItsSourceAndQueues() throws IOException {
        String out = script(".describe transfers\n.tables\n.analyze --waits\n.finding 1\nSELECT 'no semicolon'")
                .succeeded()
                .out();
        assertThat(out)
                .contains("`upload` or `download`", "queue_activity", "1 error", "no semicolon")
                .contains("    5 | #pragma acc update self(a) async(2)");
        assertThat(out.replaceAll("\\d\\.\\d{9} s", "T")).contains("""
                  seq          start  host q1   q2   q3   race.c
                    0  T  *    |    |    |    :3 enter data
                >   1  T  |    *    |    |    :4 update, 8 KiB up
                >   2  T  |    |    *    |    :5 update, 8 KiB down
                    3  T  |    o-------->+    :6 wait
                    4  T  |    |    |    K    :7 parallel
                    5  T  +<---o----o----o    :9 wait
                """);
    }

    @Test
    void anEventWithoutATimeShowsNone() throws IOException {
        String log = workspace.copy("imports/wave.log");

        assertThat(script(".open " + log + "\n.timeline 1").succeeded().out())
                .contains("  seq  start  host", ">   1      -  |")
                .doesNotContain("0.000");
    }

    @Test
    void worksInARealTerminal() throws Exception {
        workspace.assumeInstalled("tmux");
        workspace.assumeInstalled("less");
        workspace
                .env("XDG_STATE_HOME", workspace.folder.toString())
                .env("PAGER", "")
                .env("NO_COLOR", "");
        // With no temporary folder, JLine's native library has to come from the build.
        tmux(
                "new-session",
                "-d",
                "-x",
                "60",
                "-y",
                "30",
                "env",
                "ACCT_JAVA_OPTIONS=-Djava.io.tmpdir=absent",
                "sh",
                "-c",
                "trap : INT; \"$0\" repl; echo status $?; read -r line",
                Workspace.HOME.resolve("acct").toString());
        try {
            await("raw>");
            type("SELECT max(uses_\t) + 100 AS most\rFROM even\t;\r");
            await(" 104");
            assertThat(tmux("capture-pane", "-p", "-e")).containsPattern("\033\\[[\\d;]+mSELECT");

            type("\f.tra\t\r.open raw.ac\t\r");
            await("raw2>");
            type("\fFROM events LIMIT 1;\r");
            await("(1 row)");
            assertThat(tmux("capture-pane", "-p", "-J").lines().map(String::stripTrailing))
                    .allMatch(line -> line.length() <= 60)
                    .anyMatch(line -> line.endsWith("uses_seq"));

            type("\fFROM range(1000000000000);\r");
            await("\n:");
            type("q");
            await("\nraw2>\n");

            cancel("SELECT sum(hash(i)) FROM range(1000000000000) t(i);");
            // Rows come at once, and then no more for a long time.
            type(".format csv\r");
            cancel("SELECT NULL FROM range(1000000000000) t(i) WHERE i < 3000000 OR hash(i) = 5;");

            type("\fSELECT 'a\\b!' || 6 * 7;\r");
            await("a\\b!42");
            type("\f\020");
            await("6 * 7");
            type("\025\004");
            await("status 0");
            assertThat(workspace.folder.resolve("acct/history")).content().contains("AS most");
        } finally {
            tmux("kill-server");
        }
    }

    /** Ctrl-C before the query has begun only clears the line, so it is repeated. */
    private static void cancel(String query) throws Exception {
        type("\fSELECT 'be' || 'gun'; " + query + "\r");
        for (int tries = 0; tries < 100 && !screen().contains("acct: cancelled"); tries++) {
            Thread.sleep(500);
            type("\003");
        }
        await("acct: cancelled");
        type("\f");
        await("raw2>");
    }

    private static void type(String keys) throws IOException {
        tmux("send-keys", "-l", keys);
    }

    private static void await(String text) throws Exception {
        for (int tries = 0; tries < 600 && !screen().contains(text); tries++) {
            Thread.sleep(100);
        }
        assertThat(screen()).contains(text);
    }

    private static String screen() throws IOException {
        return tmux("capture-pane", "-p");
    }

    private static String tmux(String... arguments) throws IOException {
        return workspace
                .run(Stream.concat(Stream.of("tmux", "-S", "tmux.socket", "-f", "/dev/null"), Stream.of(arguments))
                        .toArray(String[]::new))
                .succeeded()
                .out();
    }
}
