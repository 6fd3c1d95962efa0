package acct.formats.raw;

import static acct.formats.raw.CompiledPrograms.steps;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Moments that the soak meets only by chance. The sanitizers have locks of their own there. */
class InterruptionTest {
    @TempDir
    Path folder;

    private Recording record(String steps, int status) throws IOException {
        assertThat(Collector.PLAIN.record(folder, steps(steps)).run().status()).isEqualTo(status);
        return Recording.in(folder);
    }

    @Test
    void aHandlersCallInsideAnotherIsReportedLost() throws IOException {
        Recording recording = record("mark 1 handler mark 2 handler handler", 0);

        assertThat(recording.marks()).containsExactly(1, 2);
        assertThat(recording.header().exitStatus()).isZero();
        assertThat(recording.survey().losses()).singleElement().satisfies(loss -> {
            assertThat(loss.description()).startsWith("3 of the program's OpenACC calls");
            assertThat(loss.kind()).isEqualTo(Loss.Kind.STOPPED);
        });
    }

    @Test
    void callsAfterAJumpOutOfOneAreReportedLost() throws IOException {
        Recording recording = record("longjmp count 4", 0);

        assertThat(recording.get(0).durationNs()).isNegative();
        assertThat(recording.survey().losses().get(0).description()).startsWith("5 of");
    }

    @Test
    void aChildDoesNotWaitForTheLoadersLock() throws IOException {
        record("mark 1 fork-in-loader 2", 0);

        assertThat(Recording.runIn(folder).get(1).marks()).containsExactly(2);
    }

    @Test
    void aForkWaitsUntilTheCollectorHasLeftTheLoader() {
        assertThat(new Command(folder, CompiledPrograms.compile("loader_fork.c", "-pthread"))
                        .run()
                        .succeeded()
                        .out())
                .isEqualTo("20\n");
    }

    @Test
    void aChildOfAnExitingProcessHasItsOwnFile() throws IOException {
        assertThat(record("mark 1 fork-during-exit 2", 0).marks()).containsExactly(1);

        assertThat(Recording.runIn(folder).get(1).marks()).containsExactly(2);
    }

    @Test
    void anExitDoesNotWaitForAForkThatWaitsForIt() throws IOException {
        assertThat(record("mark 1 fork-against-exit", 7).header().exitStatus()).isEqualTo(7);
    }

    @Test
    void aChildRecordsAfterItsParentHasStopped() throws IOException {
        assertThat(record("limit 100000 count 50000 fork 2", 0).losses()).containsExactly(Loss.Kind.STOPPED);

        assertThat(Recording.runIn(folder).get(1).marks()).containsExactly(2);
    }
}
