package acct.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Runs the programs in testdata/mpi/ on two local ranks. */
class MpiIT {
    @TempDir
    Path folder;

    /** @param compiler Open MPI's wrapper, or one of MPICH's after `mpich/` */
    private Workspace record(Path source, String compiler, String mode, String option) throws IOException {
        Workspace workspace = new Workspace(folder)
                .env("OMPI_ALLOW_RUN_AS_ROOT", "1")
                .env("OMPI_ALLOW_RUN_AS_ROOT_CONFIRM", "1")
                .env("OMPI_MCA_btl", "self,vader")
                .env("OMPI_MCA_rmaps_base_oversubscribe", "1")
                .env("MPICH_CC", "gcc")
                .env("UCX_TLS", "self,sm");
        String mpich = Workspace.HOME.resolve("target/mpich/bin") + "/";
        String wrapper = compiler.replace("mpich/", mpich);
        workspace.assumeInstalled(wrapper);
        if (!wrapper.equals(compiler)) {
            workspace.env("LD_LIBRARY_PATH", mpich + "../lib");
        }
        String[] build = {"cc", wrapper, "-g", "-fopenacc", "-foffload=disable", option, source.toString(), "-o", "app"
        };
        (mode.equals("exact") ? workspace.acct(build) : workspace.run(Arrays.copyOfRange(build, 1, build.length)))
                .succeeded();
        String launcher = wrapper.equals(compiler) ? "mpirun" : mpich + "mpiexec.gforker";
        workspace.acct("record", "--", launcher, "-n", "2", "./app").succeeded();
        return workspace;
    }

    @ParameterizedTest
    @CsvSource({
        "halo.c, mpicc, plain, -O1",
        "halo.c, mpicc, exact, -O1",
        "halo.c, mpich/mpicc, plain, -O1",
        "halo.c, mpich/mpicc_abi, exact, -O1",
        "halo.F90, mpif90, plain, -O2",
        "halo.F90, mpif90, exact, -DF08"
    })
    void getsTheMarkedFindingsAndNoOthers(String name, String compiler, String mode, String option)
            throws IOException, SQLException {
        Path source = Workspace.TESTDATA.resolve("mpi").resolve(name);
        Workspace workspace = record(source, compiler, mode, option);

        List<String> lines = Files.readAllLines(source).stream()
                .map(line -> line.replace(mode + ":", "expect:"))
                .toList();
        assertThat(ExactIT.unordered(ExactIT.faults(workspace.analyze("--waits", "--data"))))
                .containsExactlyInAnyOrderElementsOf(ExactIT.unordered(MarkedProgramsIT.expected(lines)));
        assertThat(workspace.query("SELECT message FROM {health}")).isEmpty();
    }

    @ParameterizedTest
    @CsvSource({"mpicc, plain", "mpich/mpicc_abi, exact"})
    void listsTheCallsThatAreNotFollowed(String compiler, String mode) throws IOException, SQLException {
        Path source = Workspace.TESTDATA.resolve("mpi/gaps.c");

        ExactIT.assertListsMarkedGaps(record(source, compiler, mode, "-O1"), source);
    }

    @ParameterizedTest
    @CsvSource({
        "main.c work.c mpi.c, true",
        "main.c ./libwork.so mpi.c, true",
        "main.c work.c ./libother.so, false",
        "main.c work.c mpi.c -DPMPI_Init=serial_stub, false"
    })
    void aStaticLibraryIsAGapAndNoGroundForAnError(String parts, boolean isStatic) throws IOException {
        Workspace workspace = new Workspace(folder);
        workspace.write("mpi.c", "int PMPI_Init(void) { return 0; }\nint MPI_Init(void) { return PMPI_Init(); }\n");
        workspace.write("main.c", "int MPI_Init(void), work(void);\nint main(void) { return MPI_Init() + work(); }\n");
        workspace.write("work.c", """
                static int flags[8];
                int work(void) {
                #pragma acc serial copyin(flags)
                  flags[0] = 0;
                  return flags[0];
                }
                """);
        workspace.run("gcc", "-shared", "-fPIC", "mpi.c", "-o", "libother.so").succeeded();
        workspace
                .acct("cc", "gcc", "-shared", "-fPIC", "work.c", "-o", "libwork.so")
                .succeeded();
        String compiler = parts.contains("libwork") ? "gcc " : Workspace.HOME.resolve("acct") + " cc gcc ";
        workspace.run("sh", "-c", compiler + parts + " -o app").succeeded();
        workspace.record().succeeded();

        Findings findings = workspace.analyze("--waits", "--data");
        assertThat(findings.skipped("waits").toString().contains("MPI is linked statically into app"))
                .isEqualTo(isStatic);
        assertThat(ExactIT.faults(findings)).containsExactly((isStatic ? "warning" : "error") + " stale-read 5 3 4");
    }

    @Test
    void anUnknownLibraryIsAGapAndNoGroundForAnError() throws IOException, SQLException {
        Workspace workspace = new Workspace(folder);
        workspace.write("mpi.c", "int MPI_Bcast(int *buffer) { return *buffer = 0; }\n");
        workspace.run("gcc", "-shared", "-fPIC", "mpi.c", "-o", "libother.so").succeeded();
        Path source = workspace.write("main.c", """
                int MPI_Bcast(int *buffer);
                static int flags[8];
                int main(void) {
                #pragma acc serial copyin(flags)
                  flags[0] = 1;
                  MPI_Bcast(flags); // gap: not one that acct knows
                  return flags[0];
                }
                """);
        ExactIT.build(workspace, "main.c", folder.resolve("libother.so").toString());
        workspace.record().succeeded();

        ExactIT.assertListsMarkedGaps(workspace, source);
        assertThat(ExactIT.faults(workspace.analyze("--data"))).containsExactly("warning stale-read 7 4 5");
    }
}
