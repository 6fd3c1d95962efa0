package acct.formats.raw;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.EnumSource;

/** Runs a class's tests against each build of the collector, in an empty folder. */
@ParameterizedClass
@EnumSource(Collector.class)
abstract class CollectorCase {
    @Parameter
    Collector collector;

    @TempDir
    Path folder;

    Command record(Object... words) {
        return collector.record(folder, words);
    }

    /** Runs a command that must succeed silently, and reads raw.bin. */
    Recording recordingOf(Command command) throws IOException {
        assertThat(command.run().succeeded().err()).isEmpty();
        return Recording.in(folder);
    }

    List<String> fileNames() throws IOException {
        try (Stream<Path> files = Files.list(folder)) {
            return files.map(file -> file.getFileName().toString()).sorted().toList();
        }
    }
}
