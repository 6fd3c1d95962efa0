package acct.formats.raw;

import static acct.formats.raw.CompiledPrograms.library;
import static acct.formats.raw.CompiledPrograms.steps;
import static acct.formats.raw.Recording.upTo;
import static org.assertj.core.api.Assertions.assertThat;

import acct.formats.raw.Command.Result;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class StorageTest extends CollectorCase {

    private void assertStopsWithOneMessage(Command command, String reason) throws IOException {
        Result result = command.run().succeeded();
        Recording recording = Recording.in(folder);

        assertThat(result.out()).isEmpty();
        assertThat(result.err()).hasLineCount(1).contains("stopped recording", reason);
        assertThat(recording.header().stopReason()).contains(reason);
        assertThat(recording.header().exitStatus()).isZero();
        assertThat(recording.losses()).containsExactly(Loss.Kind.STOPPED);
        assertThat(recording.marks())
                .hasSizeBetween(1000, 49999)
                .isEqualTo(upTo(recording.operations().size()));
    }

    @Test
    void aFullDiskStopsOnlyTheRecording() throws IOException {
        assertStopsWithOneMessage(record(steps("count 50000")).preload(library("full_disk.c")), "disk");
    }

    @Test
    void aSizeLimitRaisesNoSignal() throws IOException {
        assertStopsWithOneMessage(record(steps("limit 100000 count 50000")), "size limit");
    }

    @Test
    void aMissingFolderGivesOneMessage() {
        Result result =
                record("-o", "absent/raw.bin", steps("threads 100")).run().succeeded();

        assertThat(result.out()).isEmpty();
        assertThat(result.err()).hasLineCount(1).contains("cannot record to", "absent/raw.bin");
    }

    @Test
    void theMessageRaisesNoSignalOnABrokenPipe() {
        Result result =
                record("-o", "absent/raw.bin", steps("broken-stderr mark 1")).run();

        assertThat(result).isEqualTo(new Result(0, "", ""));
    }

    @Test
    void thePreviousRunIsKept() throws IOException {
        collector.preloaded(folder, steps("mark 1")).run();
        collector.preloaded(folder, steps("mark 2")).run();

        assertThat(Recording.in(folder).marks()).containsExactly(2);
        assertThat(Recording.of(folder.resolve("raw.bin.old")).marks()).containsExactly(1);
    }

    @ParameterizedTest
    @ValueSource(strings = {"raw.bin", "raw.bin.old"})
    void aForeignFileIsNeverReplaced(String name) throws IOException {
        record(steps("mark 1")).run();
        Path precious = Files.writeString(folder.resolve(name), "results");

        assertThat(collector
                        .preloaded(folder, steps("mark 2"))
                        .run()
                        .succeeded()
                        .err())
                .contains("not a recording");
        assertThat(record(steps("mark 3")).run().status()).isEqualTo(2);
        assertThat(precious).hasContent("results");
    }

    @Test
    void aSpoolIsEmptiedAndRemoved() throws IOException {
        Recording recording =
                recordingOf(record(steps("threads 5000 background")).env("ACCT_SPOOL", folder));

        assertThat(new HashSet<>(recording.marks())).hasSize(20000);
        assertThat(recording.losses()).isEmpty();
        assertThat(fileNames()).containsExactly("raw.bin");
    }

    @Test
    void aKilledProcessesSpoolIsReadWhereverItIs(@TempDir Path local) throws IOException {
        record(steps("count 5000 die 9")).env("ACCT_SPOOL", local).run();
        assertThat(Recording.in(folder).marks()).isEqualTo(upTo(5000));

        Path spool;
        try (Stream<Path> files = Files.list(local)) {
            spool = files.findFirst().orElseThrow();
        }
        Path away = Files.move(spool, local.resolve("away"));
        Recording partial = Recording.in(folder);
        assertThat(partial.marks()).hasSizeBetween(1, 4999);
        assertThat(partial.losses()).containsExactly(Loss.Kind.CUT, Loss.Kind.UNFINISHED);
        assertThat(partial.survey().losses().get(0).description()).contains(spool.toString());

        Files.move(away, folder.resolve(spool.getFileName()));
        assertThat(Recording.in(folder).marks()).isEqualTo(upTo(5000));
        assertThat(Recording.in(folder).losses()).containsExactly(Loss.Kind.UNFINISHED);
    }
}
