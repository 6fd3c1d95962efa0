package acct.formats.raw;

import static acct.formats.raw.CompiledPrograms.compile;
import static acct.formats.raw.CompiledPrograms.steps;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import acct.formats.raw.Command.Result;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;

class LauncherTest extends CollectorCase {

    private void assertRefused(int status, String message, Object... words) {
        Result result = record(words).run();

        assertThat(result.status()).isEqualTo(status);
        assertThat(result.err()).hasLineCount(1).startsWith("acct record: ").contains(message);
    }

    @Test
    void mistakesGetOneLineAndCostNoRecording() throws IOException {
        record(steps("mark 1")).run();
        Files.copy(compile("process.c"), folder.resolve("acct-test-app"));

        assertRefused(2, "name a program");
        assertRefused(2, "needs a file name", "-o");
        assertRefused(2, "unknown option --fast", "--fast", "true");
        for (String interval : new String[] {"soon", "0", "-5ms", "999us", "3601s", "10min", "nan"}) {
            assertRefused(2, "from 1ms to 3600s", "--counters", "page-faults", "--interval", interval, "true");
        }
        assertRefused(127, "./absent", "./absent");
        assertRefused(127, "did you mean ./acct-test-app?", "acct-test-app");
        assertRefused(126, "./raw.bin", "./raw.bin");
        assertThat(fileNames()).containsExactly("acct-test-app", "raw.bin");
    }

    @Test
    void optionsAfterTheProgramAreItsOwn() {
        assertThat(record("--help").run().succeeded().out()).startsWith("Usage: acct record");
        assertThat(record("echo", "-o", "-h").run().out()).isEqualTo("-o -h\n");
    }

    @Test
    void existingSettingsAreKept() {
        Command command = record("printenv", "ACC_PROFLIB").env("ACC_PROFLIB", "other.so");

        assertThat(command.run().out()).matches("other.so;/.*/libacct.so\n");
    }

    @Test
    void anInstalledCopyWorksFromAPathWithSpaces() throws IOException {
        Path prefix = folder.resolve("my tools");
        Path launcher = Files.createDirectories(prefix.resolve("bin")).resolve("acct-record");
        Files.copy(collector.launcher(), launcher);
        Files.copy(
                collector.library(),
                Files.createDirectory(prefix.resolve("lib")).resolve("libacct.so"));

        assertThat(recordingOf(collector.command(folder, launcher, steps("mark 1")))
                        .marks())
                .containsExactly(1);
    }

    @Test
    void aStaticProgramIsPointedOut() {
        Result result = record(compile("tail_call.c", "-static")).run().succeeded();

        assertThat(result.err()).contains("statically linked");
    }

    @Test
    void aRunWithNoEventsIsNotTakenForThePreviousOne() throws IOException {
        record(steps("mark 1 fork 2")).run();
        record("-o", "raw.7.bin", steps("mark 7")).run();
        record("true").run();

        assertThatThrownBy(() -> Recording.runIn(folder)).hasMessageContaining("does not exist");
        assertThat(RunFiles.of(folder.resolve("raw.bin.old")).files()).hasSize(2);
        assertThat(Recording.of(folder.resolve("raw.7.bin")).marks()).containsExactly(7);
    }
}
