package acct.formats.source;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** Indexes a text as a file with some extension, and gives the result in short forms. */
final class Sources {
    private Sources() {}

    static SourceFile index(String extension, String text) {
        return index(extension, text.getBytes(StandardCharsets.UTF_8));
    }

    static SourceFile index(String extension, byte[] content) {
        try {
            Path file = Files.write(Files.createTempFile("source", "." + extension), content);
            try {
                return new DirectiveIndex(List.of()).read(file);
            } finally {
                Files.delete(file);
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Each directive as "line-lastLine-endLine name". */
    static List<String> extents(SourceFile file) {
        return file.directives().stream()
                .map(d -> d.line() + "-" + d.lastLine() + "-" + d.endLine() + " " + d.name())
                .toList();
    }

    static List<String> clauses(Directive directive) {
        return directive.clauses().stream()
                .map(c -> c.name() + "(" + String.join("|", c.arguments()) + ")")
                .toList();
    }

    static List<String> functions(SourceFile file) {
        return file.functions().stream()
                .map(f -> f.name() + " " + f.line() + "-" + f.endLine())
                .toList();
    }
}
