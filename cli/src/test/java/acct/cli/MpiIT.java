package acct.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Runs the programs in testdata/mpi/ on two local ranks. */
class MpiIT {
    @TempDir
    Path folder;

    @ParameterizedTest
    @CsvSource({"halo.c, plain, -O1", "halo.c, exact, -O1", "halo.F90, plain, -O2", "halo.F90, exact, -DF08"})
    void getsTheMarkedFindingsAndNoOthers(String name, String mode, String option) throws IOException {
        Workspace workspace = new Workspace(folder)
                .env("OMPI_ALLOW_RUN_AS_ROOT", "1")
                .env("OMPI_ALLOW_RUN_AS_ROOT_CONFIRM", "1")
                .env("OMPI_MCA_btl", "self,vader");
        String compiler = name.endsWith(".c") ? "mpicc" : "mpif90";
        Path source = Workspace.TESTDATA.resolve("mpi").resolve(name);
        workspace.assumeInstalled(compiler);
        String[] build = {"cc", compiler, "-g", "-fopenacc", "-foffload=disable", option, source.toString(), "-o", "app"
        };
        (mode.equals("exact") ? workspace.acct(build) : workspace.run(Arrays.copyOfRange(build, 1, build.length)))
                .succeeded();

        workspace
                .acct("record", "--", "mpirun", "--oversubscribe", "-n", "2", "./app")
                .succeeded();

        List<String> lines = Files.readAllLines(source).stream()
                .map(line -> line.replace(mode + ":", "expect:"))
                .toList();
        assertThat(ExactIT.unordered(ExactIT.faults(workspace.analyze("--waits", "--data"))))
                .containsExactlyInAnyOrderElementsOf(ExactIT.unordered(MarkedProgramsIT.expected(lines)));
    }
}
