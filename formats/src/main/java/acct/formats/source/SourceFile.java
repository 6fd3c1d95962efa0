package acct.formats.source;

import java.nio.file.Path;
import java.util.List;

/**
 * What one source file holds.
 *
 * @param lines the text, without line ends
 * @param directives in source order
 * @param functions the functions and program units that it defines
 * @param includes the included files that were found, as real paths
 */
public record SourceFile(
        Path path,
        boolean fortran,
        List<String> lines,
        List<Directive> directives,
        List<Lookalike> lookalikes,
        List<Function> functions,
        List<Path> includes) {

    /** A definition, from the line that holds its name to its closing brace or {@code end}. */
    public record Function(String name, int line, int endLine) {}
}
