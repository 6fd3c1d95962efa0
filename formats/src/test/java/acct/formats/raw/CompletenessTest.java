package acct.formats.raw;

import static acct.formats.raw.CompiledPrograms.compile;
import static acct.formats.raw.CompiledPrograms.steps;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.TreeSet;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What a run's files are known to lack, and the ordinary runs that lack nothing. */
class CompletenessTest extends CollectorCase {

    private List<String> lacks() throws IOException {
        return RunFiles.of(folder.resolve("raw.bin")).notices().stream()
                .filter(RunFiles.Notice::isIncomplete)
                .map(notice -> notice.kind() + " " + notice.text())
                .toList();
    }

    /** In the script, $0 is a program that takes steps such as `mark 1`. */
    private Command script(String text) {
        return record("sh", "-c", text, compile("process.c"));
    }

    private void job(int step, String... scripts) {
        for (int rank = 0; rank < scripts.length; rank++) {
            script(scripts[rank])
                    .env("SLURM_JOB_ID", 41)
                    .env("SLURM_STEP_ID", step)
                    .env("SLURM_STEP_NUM_TASKS", scripts.length)
                    .env("SLURM_PROCID", rank)
                    .run();
        }
    }

    @Test
    void ranksAreNamedInRanges() {
        assertThat(Completeness.missing(new TreeSet<>(List.of(-1, 0, 1)), 2)).isNull();
        assertThat(Completeness.missing(new TreeSet<>(List.of(1, 9)), 2)).isEqualTo("rank 0");
        assertThat(Completeness.missing(new TreeSet<>(List.of(0, 2, 3)), Integer.MAX_VALUE))
                .isEqualTo("ranks 1, 4-2147483646");
    }

    @ParameterizedTest
    @CsvSource({"0", "1", "2"})
    void aLostRankIsMissed(int rank) throws IOException {
        job(0, "$0 mark 0", "$0 mark 1", "$0 mark 2");
        assertThat(lacks()).isEmpty();
        Files.delete(folder.resolve("raw." + rank + ".bin"));

        assertThat(lacks())
                .singleElement()
                .asString()
                .startsWith("MISSING_RANK")
                .contains("missing rank " + rank + ";");
        Path next = folder.resolve("raw." + (rank + 1) % 3 + ".bin");
        Path last = folder.resolve("raw." + (rank + 2) % 3 + ".bin");
        assertThat(RunFiles.of(next).notices()).as("one rank, by name").isEmpty();
        assertThat(RunFiles.of(List.of(next, last)).notices()).hasSize(1);
    }

    @Test
    void anIdleRankIsNotMissedAndIsNoProcess() throws IOException {
        job(0, "uname; $0 mark 0; uname", "uname; $0; uname", "exec $0");

        assertThat(lacks()).isEmpty();
        assertThat(RunFiles.of(folder.resolve("raw.bin")).files()).containsExactly(folder.resolve("raw.0.bin"));
    }

    @Test
    void aRankThatIsKilledBeforeItsFirstEventIsNotTakenForIdleOrForItsLastRun() throws IOException {
        job(0, "$0 mark 0", "$0 mark 1");
        job(1, "$0 mark 0", "uname; kill -9 $$");

        assertThat(lacks()).singleElement().asString().contains("raw.1.bin is empty");
        record(steps("mark 0")).run();
        assertThat(lacks()).isEmpty();
    }

    @Test
    void aJobWithoutEventsIsNotTakenForThePreviousRun() {
        record(steps("mark 0")).run();
        job(0, "true", "true");

        assertThatThrownBy(this::lacks).hasMessageContaining("nothing was recorded");
    }

    @Test
    void aLaterStepTakesOverAnIdleRanksName() throws IOException {
        script("export PMI_SIZE=1; PMI_RANK=0 uname; PMI_RANK=0 $0 mark 1").run();

        assertThat(fileNames()).containsExactly("raw.0.bin");
        assertThat(Recording.runIn(folder)).flatExtracting(Recording::marks).containsExactly(1);
    }

    @ParameterizedTest
    @CsvSource({
        "LD_PRELOAD= $0 mark 2, without the collector in LD_PRELOAD",
        "env -i $0 mark 2, cleared environment",
        "env -u ACCT_RUN_ID -u ACCT_OUTPUT -C elsewhere $0 mark 2, cleared environment",
        "./static mark 2, statically linked",
        "env -i ./static mark 2, statically linked"
    })
    void aChildThatGetsPastTheCollectorIsMissed(String child, String cause) throws IOException {
        Files.copy(compile("process.c", "-static"), folder.resolve("static"));
        Files.createDirectory(folder.resolve("elsewhere"));
        script("$0 mark 1; " + child).run().succeeded();

        assertThat(lacks()).singleElement().asString().startsWith("BYPASSED").contains(cause);
    }

    @Test
    void aStaticProgramIsNotTakenForKilled() throws IOException {
        record(compile("process.c", "-static"), "mark", 1).run().succeeded();

        assertThat(lacks()).singleElement().asString().contains("statically linked");
        assertThat(Recording.in(folder).losses()).isEmpty();
    }

    @ParameterizedTest
    @CsvSource({"0, 139, 11", "139, 139, ", "0, 1, "})
    void aRunsStatusNamesASignalUnlessAProcessExitedWithIt(int exit, int status, Integer signal) throws IOException {
        script("$0 mark 1 die 9; $0 mark 2 exit " + exit).run();
        RunFiles.of(folder.resolve("raw.bin")).noteSignal(-1, status);

        assertThat(Recording.runIn(folder))
                .extracting(file -> file.header().signal())
                .containsExactly(signal, null);
    }

    @Test
    void helpersThatUseNoOpenAccMayBeStaticOrUnrecorded() throws IOException {
        Files.writeString(folder.resolve("helper.c"), "int main(void) {\n#pragma omp parallel\n{}\n}\n");
        new Command(folder, List.of("gcc", "-static", "-fopenmp", "helper.c", "-o", "helper"))
                .run()
                .succeeded();

        script("./helper && env -i uname && LD_PRELOAD= uname && $0 mark 1")
                .run()
                .succeeded();
        assertThat(lacks()).isEmpty();
    }

    @ParameterizedTest
    @CsvSource({"$0 mark 2 sleep 99000, 1", "$0 sleep 99000 mark 2, 1", "sleep 99, 0"})
    void aChildThatOutlivesTheRunCountsIfItUsesOpenAcc(String child, int notices) throws IOException {
        String started = "until grep -q 'libgomp\\|/sleep' /proc/$!/maps; do :; done";
        String pid = script("$0 mark 1; " + child + " >/dev/null 2>&1 & " + started + "; echo $!")
                .run()
                .out();
        try {
            assertThat(lacks()).hasSize(notices).allMatch(notice -> notice.startsWith("RUNNING"));
        } finally {
            ProcessHandle.of(Long.parseLong(pid.strip())).ifPresent(ProcessHandle::destroyForcibly);
        }
    }
}
