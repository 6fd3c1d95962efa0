package acct.formats.raw;

import static acct.formats.raw.CompiledPrograms.compile;
import static acct.formats.raw.CompiledPrograms.steps;
import static acct.formats.raw.Recording.upTo;
import static org.assertj.core.api.Assertions.assertThat;

import acct.formats.raw.Recording.Operation;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Instant;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ProcessTest extends CollectorCase {

    @Test
    void theProgramBehavesAsItDoesAlone() throws IOException {
        List<Object> program = steps("print count 30000 print exit 7");

        assertThat(record(program).run()).isEqualTo(new Command(folder, program).run());
        assertThat(Recording.in(folder).header().exitStatus()).isEqualTo(7);
    }

    @Test
    void theHeaderDescribesTheProcess() throws IOException {
        Instant before = Instant.now();
        Recording recording = recordingOf(record(steps("chdir / mark 1 sleep 50 mark 2")));
        RawHeader header = recording.header();

        assertThat(Path.of(header.program())).isEqualTo(compile("process.c").toRealPath());
        assertThat(Path.of(header.directory())).isEqualTo(folder.toRealPath());
        assertThat(header.runtime()).isEqualTo(RawHeader.Vendor.GCC);
        assertThat(header.runtimeLibrary()).contains("libgomp");
        assertThat(header.rank()).isNull();
        assertThat(recording.get(1).startNs() - recording.get(0).startNs()).isGreaterThan(49_000_000);
        assertThat(Instant.EPOCH.plusNanos(
                        header.startEpochNs() + recording.get(1).startNs()))
                .isBetween(before, Instant.now());
    }

    @Test
    void noEventsLeaveNoFile() throws IOException {
        record(steps("fork 0")).run().succeeded();

        assertThat(fileNames()).isEmpty();
    }

    @Test
    void threadsAreMergedByTime() throws IOException {
        Recording recording = recordingOf(record(steps("threads 20000")));

        assertThat(recording.survey().threads()).isEqualTo(4);
        assertThat(recording.losses()).isEmpty();
        assertThat(recording.operations().stream().map(Operation::startNs)).isSorted();
        assertThat(recording.operations().stream().map(Operation::thread).distinct())
                .containsExactly(0, 1, 2, 3);
        assertThat(recording.marks().stream().sorted()).isEqualTo(upTo(80000));
        Map<Integer, Integer> last = new HashMap<>();
        for (Operation operation : recording.operations()) {
            int mark = operation.call().waits[0];
            Integer previous = last.put(operation.thread(), mark);
            assertThat(mark).isEqualTo(previous == null ? mark / 20000 * 20000 : previous + 1);
        }
    }

    @Test
    void aThreadMayRunOnWhileTheProcessForksAndExits() throws IOException {
        Recording recording = recordingOf(record(steps("background fork 0 fork 0 mark 2")));

        assertThat(new HashSet<>(recording.marks())).containsOnly(1, 2);
        assertThat(recording.losses()).isEmpty();
    }

    @Test
    void aForkedChildWritesItsOwnFile() throws IOException {
        record(steps("mark 1 fork 2 vfork mark 3 _exit 4")).run();
        List<Recording> run = Recording.runIn(folder);

        assertThat(run).extracting(Recording::marks).containsExactly(List.of(1, 3), List.of(2));
        assertThat(run).extracting(file -> file.header().forked()).containsExactly(false, true);
        assertThat(run).extracting(file -> file.header().exitStatus()).containsExactly(4, 9);
        assertThat(run).flatExtracting(Recording::losses).isEmpty();
    }

    @Test
    void aChildOfVforkDoesNotEndTheParentsRecording() throws IOException {
        record(steps("mark 1 vfork die 9")).run();

        assertThat(Recording.in(folder).header().exitStatus()).isNull();
    }

    @Test
    void execStartsAnotherFileOfTheSameRun() throws IOException {
        collector
                .preloaded(folder, steps("mark 1 chdir / exec mark 2 exec mark 3"))
                .run()
                .succeeded();

        assertThat(Recording.runIn(folder))
                .extracting(Recording::marks)
                .containsExactly(List.of(1), List.of(2), List.of(3));
    }

    @Test
    void theChildrenOfAPreloadedShellAreOneRun() throws IOException {
        Command shell = collector.preloaded(folder, "bash", "-c", "\"$0\" mark 1; \"$0\" mark 2", compile("process.c"));
        shell.run().succeeded();

        assertThat(Recording.runIn(folder)).extracting(Recording::marks).containsExactly(List.of(1), List.of(2));
    }

    @ParameterizedTest
    @ValueSource(ints = {9, 6, 11})
    void aFatalSignalLosesNothing(int signal) throws IOException {
        assertThat(record(steps("count 5000 die " + signal)).run().status()).isEqualTo(128 + signal);
        Recording recording = Recording.in(folder);

        int last = signal == 9 ? -1 : -2; // A signal that can be caught leaves a note.
        assertThat(recording.marks()).isEqualTo(upTo(5000));
        assertThat(recording.get(last).call().entry).isEqualTo(Entry.GOACC_PARALLEL);
        assertThat(recording.get(last).durationNs()).isEqualTo(-1);
        assertThat(recording.get(last - 1).durationNs()).isNotNegative();
        assertThat(recording.losses()).containsExactly(Loss.Kind.UNFINISHED);
    }

    @Test
    void anExitInsideAnOperationLeavesItOpen() throws IOException {
        Recording recording = recordingOf(record(steps("die 0")));

        assertThat(recording.operations()).extracting(Operation::durationNs).containsExactly(-1L);
        assertThat(recording.losses()).isEmpty();
    }

    @Test
    void aProgramMayCloseAndReuseEveryDescriptor() throws IOException {
        Recording recording = recordingOf(record(steps("mark 0 close count 9000")));

        assertThat(recording.operations()).hasSize(9001);
        assertThat(folder.resolve("own.txt")).isEmptyFile();
    }

    @Test
    void aProgramWithItsOwnSanitizerRuns() throws IOException {
        Command command = record(compile("process.c", "-fsanitize=address"), "mark", 1);

        assertThat(recordingOf(command.env("ASAN_OPTIONS", "detect_leaks=0")).marks())
                .containsExactly(1);
    }
}
