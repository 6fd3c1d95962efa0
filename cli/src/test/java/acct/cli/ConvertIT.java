package acct.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** From recordings, whole or not, to datasets that other tools read. */
class ConvertIT {
    private static final String COPIES = """
            #include <signal.h>
            #include <stdlib.h>
            static double a[100], b[50];
            int main(int argc, char **argv) {
            #pragma acc data copyin(a)
                for (int step = atoi(argv[1]); step > 0; step--) {
            #pragma acc parallel loop present(a) copyout(b) async(1)
                    for (int i = 0; i < 50; i++) b[i] = a[i];
            #pragma acc wait(1)
            #pragma acc update self(a[10:5])
                }
                if (argc > 2) raise(SIGKILL);
                return 0;
            }
            """;

    private Workspace workspace;
    private Path raw;

    @BeforeEach
    void build(@TempDir Path folder) throws IOException {
        workspace = new Workspace(folder);
        raw = workspace.folder.resolve("raw.bin");
        workspace.write("p.c", COPIES);
        workspace.build("p.c");
    }

    private List<String> entries() throws IOException {
        try (Stream<Path> files = Files.list(workspace.folder)) {
            return files.map(file -> file.getFileName().toString()).sorted().toList();
        }
    }

    @Test
    void plainDuckDbReadsEventsAndTransfers() throws Exception {
        workspace.record("1");

        assertThat(workspace.acct("convert", "raw.bin").succeeded().err()).contains("5 events of 1 process");

        assertThat(
                        workspace.query(
                                "SELECT process, seq, thread, kind, device, queue, parse_filename(file), line, function FROM {events}"))
                .containsExactly(
                        "0 0 0 enter_data 0 null p.c 5 main",
                        "0 1 0 compute 0 1 p.c 7 main",
                        "0 2 0 wait 0 null p.c 9 main",
                        "0 3 0 update 0 null p.c 10 main",
                        "0 4 0 exit_data 0 null p.c 5 main");
        assertThat(workspace.query("SELECT seq, direction, bytes, mapping_offset, variable, modelled FROM {transfers}"))
                .containsExactly("0 upload 800 0 a true", "1 download 400 0 b true", "3 download 40 80 a true");
        assertThat(
                        workspace.query(
                                "SELECT count(*) FROM {events} a JOIN {events} b ON b.seq = a.seq + 1 WHERE a.start_ns + a.duration_ns <= b.start_ns"))
                .containsExactly("4");
        assertThat(workspace.acct("info").succeeded().out()).contains("events     5", "exit status 0");
        assertThat(workspace.acct("dump").succeeded().out())
                .contains("parallel loop at p.c:7 in main", "the host waits for queue 1", "download 40 bytes of a");
        assertThat(workspace.acct("verify").succeeded().out()).startsWith("raw.bin is whole");
    }

    @Test
    void aKilledRunLosesNothingButIsNotCalledClean() throws Exception {
        assertThat(workspace.record("1000", "kill").status()).isEqualTo(137);

        assertThat(workspace.acct("convert").succeeded().err()).contains("did not exit", "3,002 events");
        assertThat(workspace.analyze().skipped("waits")).anyMatch(entry -> entry.startsWith("pending-at-exit"));
    }

    @Test
    void aCutFileGivesWhatIsLeftAndSaysSo() throws Exception {
        workspace.record("100000");
        Files.write(raw, Arrays.copyOf(Files.readAllBytes(raw), (int) Files.size(raw) / 2));

        assertThat(workspace.acct("convert").succeeded().err()).contains("raw.bin: ");

        assertThat(workspace.query("SELECT count(*) BETWEEN 50000 AND 250000 FROM {events}"))
                .containsExactly("true");
        assertThat(workspace.query("SELECT DISTINCT problem FROM {health}")).contains("cut");
        assertThat(workspace.acct("verify").status()).isEqualTo(1);
        assertThat(workspace.acct("verify", "raw.acct").status()).isEqualTo(1);
        assertThat(workspace.analyze().skipped("waits"))
                .anyMatch(entry -> entry.contains("part of the run was not checked"));
    }

    /** A lost chunk can take a wait with it, and leave a kernel that seems to race with the end of the region. */
    @Test
    void damageNeverMakesAnError() throws Exception {
        workspace.record("20000");
        byte[] whole = Files.readAllBytes(raw);
        for (int eighth = 1; eighth < 8; eighth += 2) {
            byte[] damaged = whole.clone();
            damaged[whole.length / 8 * eighth] ^= 0x10;
            String name = Files.write(workspace.folder.resolve("damaged" + eighth), damaged)
                    .toString();

            Findings findings = workspace.analyze(name);

            assertThat(findings.brief()).noneMatch(finding -> finding.startsWith("error"));
            assertThat(findings.skipped("waits")).anyMatch(entry -> entry.contains("checksum"));
        }
    }

    @Test
    void unreadableInputGetsOneLine() throws IOException {
        workspace.record("1");
        byte[] newer = Files.readAllBytes(raw);
        newer[8] = 99;
        Files.write(workspace.folder.resolve("newer"), newer);
        workspace.write("empty", "");
        workspace.write("foreign", "Neither a recording nor anything else that acct reads.\n".repeat(9));

        for (String name : List.of("newer", "empty", "foreign", "absent")) {
            Workspace.Result result = workspace.acct("convert", name);

            assertThat(result.status()).isEqualTo(2);
            assertThat(result.err()).startsWith("acct: " + name).hasLineCount(1);
        }
        assertThat(entries()).noneMatch(name -> name.contains(".acct"));
    }

    @Test
    void replacesOnlyItsOwnDatasetsAndKeepsThePreviousRun() throws Exception {
        workspace.record("1");
        Path thesis = workspace.write("mine/thesis.tex", "text");
        assertThat(workspace.acct("convert", "-o", "mine").err()).contains("mine exists and is not a dataset");
        assertThat(workspace.acct("convert", "-o", "p.c").status()).isEqualTo(2);

        workspace.acct("convert").succeeded();
        workspace.record("2");
        workspace.acct("convert").succeeded();
        assertThat(workspace.acct("info", "raw.acct.old").out()).contains("events     5");
        assertThat(workspace.query("SELECT count(*) FROM {events}")).containsExactly("8");

        Path notes = workspace.write("raw.acct/events/notes.txt", "text");
        assertThat(workspace.acct("convert").err()).contains("holds events/notes.txt");
        assertThat(thesis).exists();
        assertThat(notes).exists();
    }

    @Test
    void anInterruptedConversionLeavesNothing() throws IOException {
        workspace.record("3000000");
        String script =
                "\"$0\" convert & while kill -0 $! && ! ls -d .raw.acct.partial*-drafts/* 2>/dev/null; do sleep 0.01; done; kill $!; wait $!";

        Workspace.Result result =
                workspace.run("sh", "-c", script, Workspace.HOME.resolve("acct").toString());

        assertThat(result.status()).isEqualTo(143);
        assertThat(entries()).containsExactly("app", "p.c", "raw.bin");
    }

    @Test
    void aDamagedDatasetIsNamed() throws IOException {
        workspace.record("1");
        workspace.acct("convert").succeeded();
        Files.writeString(workspace.folder.resolve("raw.acct/events/process-00000.parquet"), "cut");

        assertThat(workspace.acct("verify", "raw.acct").status()).isEqualTo(1);
        Workspace.Result result = workspace.acct("analyze", "raw.acct");
        assertThat(result.status()).isEqualTo(2);
        assertThat(result.err()).contains("process-00000.parquet").hasLineCount(1);
    }
}
