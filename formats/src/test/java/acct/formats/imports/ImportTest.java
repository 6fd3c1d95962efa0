package acct.formats.imports;

import static org.assertj.core.api.Assertions.assertThat;

import acct.formats.imports.input.ImportProgress;
import acct.formats.imports.input.TextLines;
import java.io.IOException;
import java.io.StringReader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.Chars;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ImportTest {
    @Property(tries = 300, seed = "9")
    void textLinesAreNumberedAsAnEditorDoes(@ForAll @Chars({'a', '\r', '\n'}) String text) throws IOException {
        List<String> all = text.lines().toList();
        List<String> read = new ArrayList<>();
        try (TextLines lines = new TextLines(new StringReader(text), ImportProgress.UNSEEN)) {
            for (String line = lines.next(); line != null; line = lines.next()) {
                read.add(lines.number() + line);
            }
        }

        assertThat(read)
                .isEqualTo(IntStream.range(0, all.size())
                        .filter(i -> !all.get(i).isEmpty())
                        .mapToObj(i -> (i + 1) + all.get(i))
                        .toList());
    }

    @ParameterizedTest
    @ValueSource(
            strings = {"launch CUDA kernel  file=a.c function=f line=%d device=0\n", "%d.0,7,,cycles,9,100.00,,\n"})
    void progressRisesToTheInputsSize(String line, @TempDir Path folder) throws IOException {
        Path file = Files.write(
                folder.resolve("job.out"),
                IntStream.range(1, 8000)
                        .mapToObj(i -> line.formatted(i).strip())
                        .toList());
        List<Double> reached = new ArrayList<>();

        Import.of(List.of(file))
                .convert(
                        folder.resolve("job.acct"),
                        null,
                        (bytes, total) -> reached.add((double) bytes / (double) total));

        assertThat(reached).isSorted().anyMatch(part -> part > 0.2 && part < 0.8);
        assertThat(reached.get(reached.size() - 1)).isBetween(0.99, 1.0);
    }
}
