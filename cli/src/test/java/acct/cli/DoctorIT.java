package acct.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class DoctorIT {
    @TempDir
    Path folder;

    @Test
    void saysWhatWorksAndGivesARemedyForTheRest() throws IOException {
        Workspace work = new Workspace(folder).env("ACCT_PAPI", "missing.so").env("ACCT_CUPTI", "missing.so");

        String out = work.acct("doctor", "--counters", "PAPI_TOT_INS")
                .succeeded()
                .out()
                .replaceAll("\\s+", " ");

        assertThat(out)
                .contains(
                        "ok Java",
                        "ok binutils",
                        "ok gcc",
                        "ok SQL DuckDB",
                        "ok collector",
                        "GPU driver",
                        "no CUPTI",
                        "set ACCT_CUPTI",
                        "no PAPI",
                        "no counters PAPI_TOT_INS: ");
        assertThat(folder).isEmptyDirectory();
    }

    /** A machine with only what the launcher itself needs. */
    private Workspace bareMachine() throws IOException {
        Workspace work = new Workspace(folder);
        // Whatever is not built yet has to be, while the tools are there.
        work.env("JAVA_HOME", System.getProperty("java.home")).acct("--version").succeeded();
        work.run("sh", "-ec", """
                mkdir bin
                for tool in cksum find flock ls mkdir mktemp mv readlink rm stat tail touch true uname xargs; do
                    ln -s "$(which $tool)" bin
                done
                """).succeeded();
        return work.env("PATH", work.folder.resolve("bin").toString());
    }

    @Test
    void namesMissingTools() throws IOException {
        Workspace work = bareMachine();

        assertThat(work.acct("doctor").succeeded().out().replaceAll("\\s+", " "))
                .contains("install binutils", "no gcc", "install gcc", "no OTF2", "ok collector");
        assertThat(work.acct("demo").err()).contains("needs gcc");
    }

    @Test
    void saysThatJavaIsMissingOrTooOld() throws IOException {
        Workspace work = bareMachine().env("JAVA_HOME", "");
        assertThat(work.acct("doctor").err()).contains("java was not found", "Java 17", "JAVA_HOME");
        work.acct("record", "--", "true").succeeded();

        for (String version : List.of("1.8.0_392", "11.0.2")) {
            Path java = work.write("bin/java", "#!/bin/sh\necho 'openjdk version \"" + version + "\"' >&2\n");
            assertThat(java.toFile().setExecutable(true)).isTrue();
            Workspace.Result old = work.acct("doctor");
            assertThat(old.status()).isEqualTo(2);
            assertThat(old.err()).contains("too old: it is Java " + version);
        }
        assertThat(work.env("JAVA_HOME", "absent").acct("doctor").err()).contains("JAVA_HOME, which is absent");
    }
}
