package acct.formats.raw;

import static acct.formats.raw.CompiledPrograms.steps;
import static acct.formats.raw.Recording.upTo;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;

class RanksTest extends CollectorCase {

    private static List<String> mpirun(int ranks) {
        Command.assumeInstalled("mpirun.openmpi");
        return List.of(("mpirun.openmpi --allow-run-as-root --oversubscribe --mca pml ob1 --mca btl self,vader"
                        + " --mca oob_tcp_if_include lo -n " + ranks)
                .split(" ", -1));
    }

    private static Path program() {
        return CompiledPrograms.compileWith("mpicc.openmpi", "ranks.c");
    }

    private void assertRanks(int count) throws IOException {
        List<Recording> run = Recording.runIn(folder);
        assertThat(run).extracting(file -> file.header().rank()).isEqualTo(upTo(count));
        assertThat(run).flatExtracting(Recording::marks).isEqualTo(upTo(count));
        assertThat(run).flatExtracting(Recording::losses).isEmpty();
    }

    private Command slurmTask(int step, int tasks, int rank) {
        return record(steps("mark " + rank))
                .env("SLURM_JOB_ID", 41)
                .env("SLURM_STEP_ID", step)
                .env("SLURM_STEP_NUM_TASKS", tasks)
                .env("SLURM_PROCID", rank);
    }

    @Test
    void recordAroundMpirun() throws IOException {
        record("--", mpirun(2), program()).run().succeeded();

        assertRanks(2);
        assertThat(fileNames()).containsExactly("raw.0.bin", "raw.1.bin");
    }

    @Test
    void recordInsideMpirunLeavesOutAnEarlierLargerRun() throws IOException {
        for (int ranks : new int[] {3, 2}) {
            collector
                    .command(folder, mpirun(ranks), collector.launcher(), "--", program())
                    .run()
                    .succeeded();
            assertRanks(ranks);
        }

        assertThat(RunFiles.of(folder.resolve("raw.bin")).notices())
                .extracting(RunFiles.Notice::text)
                .singleElement()
                .asString()
                .contains("raw.2.bin", "earlier run");
        assertThat(RunFiles.of(folder.resolve("raw.2.bin")).files()).containsExactly(folder.resolve("raw.2.bin"));
        assertThat(fileNames()).contains("raw.0.bin.old", "raw.1.bin.old");
    }

    @Test
    void aSlurmStepIsARunOrderedByRank() throws IOException {
        record(steps("mark 99")).run();
        for (int rank = 10; rank >= 0; rank--) {
            slurmTask(0, 11, rank).run().succeeded();
        }
        Files.writeString(folder.resolve("raw.11.bin"), "");

        assertRanks(11);
        assertThat(RunFiles.of(folder.resolve("raw.bin")).notices())
                .noneMatch(RunFiles.Notice::isIncomplete)
                .extracting(RunFiles.Notice::text)
                .anyMatch(notice -> notice.contains("raw.11.bin is empty"))
                .anyMatch(notice -> notice.contains("raw.bin is from an earlier run"));
    }

    @Test
    void runsInOneInteractiveSlurmShellStayApart() throws IOException {
        slurmTask(0, 1, 0).run();
        slurmTask(0, 1, 0).run();

        assertThat(fileNames()).containsExactly("raw.bin", "raw.bin.old");
    }
}
