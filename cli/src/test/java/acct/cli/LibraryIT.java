package acct.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Compiles and runs the example of docs/library.md as it is printed. */
class LibraryIT {
    @Test
    void theExampleFindsTheRace(@TempDir Path folder) throws IOException {
        Workspace workspace = SqlFixture.record(folder, "race.c");
        Matcher example = Pattern.compile("(?s)```java\n(.*?)```")
                .matcher(Files.readString(Workspace.HOME.resolve("docs/library.md")));
        assertThat(example.find()).isTrue();
        workspace.write("Races.java", example.group(1));
        // Without the jars of the command line's own dependencies, which the libraries must not need.
        workspace.run("sh", "-ec", """
                mkdir -p .local/lib/acct/lib && cd .local/lib/acct/lib
                cp "$0"/cli/target/lib/*.jar .
                rm arrow-* duckdb* jline* picocli*
                """, Workspace.HOME.toString()).succeeded();

        Workspace.Result result = ManualPage.read("docs/library.md").run(workspace);

        assertThat(result.out())
                .contains("ERROR queue-race at line 5\n", "not checked: ")
                .endsWith("\n8192 bytes uploaded\n");
        assertThat(result.err().lines()).as("nothing but the shell's trace").allMatch(line -> line.startsWith("+ "));
    }
}
