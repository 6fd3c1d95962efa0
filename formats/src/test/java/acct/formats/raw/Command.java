package acct.formats.raw;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.TimeUnit;

/** A program to run, free of the settings of any recording or job that the tests themselves run in. */
final class Command {
    record Result(int status, String out, String err) {
        Result succeeded() {
            assertThat(status).as(err).isZero();
            return this;
        }
    }

    private final ProcessBuilder builder;

    /** A word that is a list stands for its items. */
    Command(Path directory, Object... words) {
        builder = new ProcessBuilder(flatten(Arrays.asList(words))).directory(directory.toFile());
        builder.environment().keySet().removeIf(name -> name.matches("(ACCT?|SLURM|PMIX?|OMPI)_.*|LD_PRELOAD"));
        env("ACC_DEVICE_TYPE", "host");
    }

    private static List<String> flatten(List<?> words) {
        List<String> flat = new ArrayList<>();
        words.forEach(word -> flat.addAll(word instanceof List<?> list ? flatten(list) : List.of(word.toString())));
        return flat;
    }

    static void assumeInstalled(String tool) {
        int status = new Command(Path.of("."), "sh", "-c", "command -v " + tool).run().status;
        assumeTrue(status == 0, tool + " is not installed");
    }

    Command env(String name, Object value) {
        builder.environment().put(name, value.toString());
        return this;
    }

    Command preload(Path library) {
        builder.environment().merge("LD_PRELOAD", library.toString(), (old, added) -> old + ":" + added);
        return this;
    }

    Result run() {
        try {
            Path out = Files.createTempFile("acct", ".out");
            Path err = Files.createTempFile("acct", ".err");
            Process process = builder.redirectOutput(out.toFile())
                    .redirectError(err.toFile())
                    .start();
            try {
                assertThat(process.waitFor(2, TimeUnit.MINUTES))
                        .as("%s ends", builder.command())
                        .isTrue();
                return new Result(process.exitValue(), Files.readString(out), Files.readString(err));
            } finally {
                process.destroyForcibly();
                Files.delete(out);
                Files.delete(err);
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        } catch (InterruptedException e) {
            throw new IllegalStateException(e);
        }
    }
}
