package acct.cli;

import static java.util.Map.entry;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Runs the commands of the README and the manual as they are printed, on a program that has no faults. */
class ManualCommandsIT {
    /** By how they start. */
    private static final Map<String, String> CANNOT_RUN = Map.ofEntries(
            entry("mvn ", "builds the checkout and runs these tests"),
            entry(".ci/run", "runs these tests"),
            entry("PYTHON=", "is a benchmark"),
            entry("testdata/fuzz/run", "fuzzes for minutes"),
            entry("spark-submit ", "needs Spark and HDFS, which the tests of spark/ start"),
            entry("git clone ", "needs an address, and a whole build"),
            entry("nsys ", "needs Nsight Systems and a GPU"),
            entry("gcc -O2 -g -fopenacc -foffload=nvptx-none", "builds for a GPU"),
            entry("acct record --device-times -o wait_all.bin", "needs a GPU; the page goes on with a stored run"),
            entry("acct convert wait_all.bin", "needs that recording"));

    private static final Map<String, String> RUN_ELSEWHERE =
            Map.of("docs/install.md", "InstallIT", "docs/library.md", "LibraryIT", "docs/recipes.md", "RecipesIT");

    private static final String APP = """
            static double a[512];
            int main(void) {
            #pragma acc parallel loop copyout(a) async(1)
                for (int i = 0; i < 512; i++) a[i] = i;
            #pragma acc wait(1)
                return a[1] != 1;
            }
            """;

    /** Starts local processes with the variables that Slurm gives a step's tasks. */
    private static final String SRUN = """
            #!/bin/sh -e
            tasks=4
            case $1 in
            -n) tasks=$2 && shift 2 ;;
            --label) shift ;;
            esac
            for rank in $(seq 0 $((tasks - 1))); do
                SLURM_STEP_ID=$$ SLURM_STEP_NUM_TASKS=$tasks SLURM_PROCID=$rank "$@" &
                started="$started $!"
            done
            for task in $started; do wait $task; done
            """;

    /** How the files that the pages take for granted are made, if a command has the word. */
    private static final Map<String, String> GIVEN = Map.ofEntries(
            entry("app.f90", "printf 'program app\\n!$acc wait\\nend\\n' > app.f90"),
            entry("make CC=", "printf 'all:\\n\\t$(CC) app.c -o made\\n' > Makefile"),
            entry("cmake", "printf 'project(app C)\\nadd_executable(app app.c)\\n' > CMakeLists.txt"),
            entry(".local/include", "mkdir .local && cp -r \"$0/native-collector/include\" .local"),
            entry("perf.txt", "echo '4000000000,,instructions,1000000000,100.00,,' > perf.txt"),
            entry("questions.sql", "echo 'SELECT count(*) FROM events;' > questions.sql"),
            entry("before.bin", "cp raw.bin before.bin && cp raw.bin after.bin"),
            entry(" raw.acct", "acct convert"),
            entry("~/model", "mkdir model"),
            entry("scorep-", """
                    gcc "$0/testdata/imports/write_otf2.c" -o writer -lopen-trace-format2
                    printf '%s host acc_wait@app.c:5\\n' enter leave | ./writer
                    mv trace scorep-20260102_1200"""),
            entry("slurm-4711.out", "cp \"$0/testdata/imports/wave.log\" slurm-4711.out"));

    static Stream<ManualPage> pages() throws IOException {
        return ManualPage.all().stream()
                .filter(page -> !RUN_ELSEWHERE.containsKey(page.name()))
                .map(page -> page.without(CANNOT_RUN.keySet()))
                .filter(page -> !page.commands().isEmpty());
    }

    @ParameterizedTest
    @MethodSource("pages")
    void everyCommandSucceeds(ManualPage page, @TempDir Path folder) throws Exception {
        Workspace workspace = new Workspace(folder)
                .env("SLURM_JOB_ID", "4711")
                .env("OMPI_ALLOW_RUN_AS_ROOT", "1")
                .env("OMPI_ALLOW_RUN_AS_ROOT_CONFIRM", "1")
                .env("OMPI_MCA_rmaps_base_oversubscribe", "1")
                .env("OMPI_MCA_oob_tcp_if_include", "lo");
        String text = String.join("\n", page.commands());
        for (String tool : List.of("cmake", "gfortran", "mpirun")) {
            if (text.contains(tool)) {
                workspace.assumeInstalled(tool);
            }
        }
        workspace.write("app.c", APP);
        workspace.build("app.c");
        workspace.record().succeeded();
        assertThat(workspace.write("bin/srun", SRUN).toFile().setExecutable(true))
                .isTrue();
        for (Map.Entry<String, String> given : GIVEN.entrySet()) {
            if (text.contains(given.getKey())) {
                SqlFixture.shell(workspace, given.getValue()).succeeded();
            }
        }

        if (text.contains("report1.sqlite")) {
            ImportExport export = new ImportExport();
            export.construct(ImportExport.COMPUTE, 3, 17, export::launch);
            export.write(folder.resolve("report1.sqlite"));
        }

        page.run(workspace);
    }

    @Test
    void everyExceptionIsStillNeeded() throws IOException {
        List<String> commands = ManualPage.all().stream()
                .flatMap(page -> page.commands().stream())
                .toList();

        assertThat(CANNOT_RUN.keySet()).allMatch(start -> commands.stream().anyMatch(line -> line.startsWith(start)));
    }
}
