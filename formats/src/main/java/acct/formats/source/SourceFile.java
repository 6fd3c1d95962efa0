package acct.formats.source;

import java.nio.file.Path;
import java.util.List;
import java.util.Set;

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
        boolean fixedForm,
        List<String> lines,
        List<Directive> directives,
        List<Lookalike> lookalikes,
        List<Function> functions,
        List<Path> includes) {

    /** The checks that an {@code acct: ignore} comment names for a line that is no directive, such as a routine's call. */
    public Set<String> ignoredChecks(int line) {
        return line < 1 || line > lines.size() ? Set.of() : new IgnoreComments(lines, language()).at(line, line);
    }

    private Language language() {
        return fixedForm ? Language.FIXED_FORM : fortran ? Language.FREE_FORM : Language.C;
    }

    /** A definition, from the line that holds its name to its closing brace or {@code end}. */
    public record Function(String name, int line, int endLine) {}
}
