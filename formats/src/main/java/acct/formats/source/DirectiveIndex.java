package acct.formats.source;

import acct.formats.InputException;
import acct.formats.source.Preprocessor.Header;
import acct.formats.source.SourceFile.Function;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Finds the OpenACC directives in C, C++ and Fortran files and in the files that they include. Not thread-safe. */
public final class DirectiveIndex {

    private static final int DEEPEST_INCLUDE = 200;

    private final List<Path> includeFolders;
    private final Map<Path, SourceFile> files = new LinkedHashMap<>();
    private final Map<Path, Header> headers = new HashMap<>();
    private final Map<String, Optional<Path>> inIncludeFolders = new HashMap<>();
    private final Map<Path, InputException> refused = new HashMap<>();

    public DirectiveIndex(List<Path> includeFolders) {
        this.includeFolders = List.copyOf(includeFolders);
    }

    /**
     * Reads a file once, with the includes that lie beside it or in the include folders.
     *
     * @throws InputException if it is too large or is not text; such includes are passed over
     */
    public SourceFile read(Path file) throws IOException {
        SourceFile known = files.get(file.toRealPath());
        return known != null ? known : index(file, null);
    }

    /** All files read so far, includes too. */
    public Collection<SourceFile> files() {
        return List.copyOf(files.values());
    }

    private SourceFile index(Path given, @Nullable Preprocessor includer) throws IOException {
        Path path = given.toRealPath();
        InputException refusal = refused.get(path);
        if (refusal == null) {
            try {
                return scan(given, path, includer);
            } catch (SourceLimits.Exceeded e) {
                refusal = new InputException(path + " has " + e.getMessage() + ", the limit for a source file", e);
            } catch (InputException e) {
                refusal = e;
            }
            refused.put(path, refusal);
            headers.remove(path);
        }
        throw refusal;
    }

    private SourceFile scan(Path given, Path path, @Nullable Preprocessor includer) throws IOException {
        List<String> lines = linesOf(path);
        Language language = Language.of(given, lines, includer == null ? null : includer.language);
        boolean fortran = language != Language.C;
        Header self = new Header(path, new ArrayList<>());
        headers.put(path, self);
        Preprocessor preprocessor = new Preprocessor(self, language, includer, new Neighbours(given, path));
        List<DirectiveDraft> sites = new ArrayList<>();
        List<Function> functions = fortran
                ? FortranStructure.analyze(
                        FortranScanner.scan(lines, language, preprocessor), preprocessor.macros, sites)
                : CStructure.analyze(CScanner.scan(lines, preprocessor, sites), lines, preprocessor.macros, sites);

        IgnoreComments ignores = new IgnoreComments(lines, language);
        List<Directive> directives = new ArrayList<>();
        List<Lookalike> lookalikes = new ArrayList<>();
        for (DirectiveDraft site : sites) {
            if (site.syntax != null) {
                directives.add(new Directive(
                        site.line,
                        site.lastLine,
                        Math.max(site.lastLine, site.endLine),
                        preprocessor.presumed(site.line),
                        site.syntax.name(),
                        site.syntax.clauses(),
                        site.syntax.text(),
                        site.function,
                        site.macro,
                        site.body,
                        ignores.at(site.line, site.lastLine)));
            } else if (site.fault != null) {
                lookalikes.add(new Lookalike(
                        site.line,
                        site.fault.problem(),
                        site.fault.correction(),
                        site.function,
                        ignores.at(site.line, site.lastLine)));
            }
        }
        SourceFile file = new SourceFile(
                path,
                fortran,
                language == Language.FIXED_FORM,
                lines,
                List.copyOf(directives),
                List.copyOf(lookalikes),
                List.copyOf(functions),
                preprocessor.includes());
        files.put(path, file);
        return file;
    }

    /** Finds one file's includes. A linked file has two folders: the link's, which compilers search, and its own. */
    private final class Neighbours implements Preprocessor.Headers {
        private final Path given;
        private final Path real;

        Neighbours(Path given, Path real) {
            this.given = given;
            this.real = real;
        }

        @Override
        public @Nullable Header find(String name, boolean quoted, Preprocessor includer) {
            try {
                List<Path> candidates = new ArrayList<>();
                if (quoted) {
                    candidates.add(given.resolveSibling(name));
                    candidates.add(real.resolveSibling(name));
                }
                for (Path candidate : candidates) {
                    if (Files.isRegularFile(candidate)) {
                        return header(candidate, includer);
                    }
                }
                Optional<Path> found = inIncludeFolders.computeIfAbsent(
                        name,
                        any -> includeFolders.stream()
                                .map(folder -> folder.resolve(name))
                                .filter(Files::isRegularFile)
                                .findFirst());
                return found.isPresent() ? header(found.get(), includer) : null;
            } catch (IOException | InvalidPathException unusable) {
                // It may sit in a branch that was never compiled, so it must not cost the including file its index.
                return null;
            }
        }

        private @Nullable Header header(Path file, Preprocessor includer) throws IOException {
            Path path = file.toRealPath();
            if (!headers.containsKey(path) && includer.depth < DEEPEST_INCLUDE) {
                index(file, includer);
            }
            return headers.get(path);
        }
    }

    private static List<String> linesOf(Path path) throws IOException {
        if (!Files.isRegularFile(path)) {
            throw new InputException(path + " is not a regular file, so it cannot be read as source");
        }
        SourceLimits.require((Files.size(path) + (1 << 20) - 1) >> 20, SourceLimits.MOST_MIB, "MiB");
        String text = new String(Files.readAllBytes(path), StandardCharsets.UTF_8);
        if (text.indexOf('\0') >= 0) {
            throw new InputException(
                    path + " holds NUL bytes, so it is binary or UTF-16; source must be UTF-8 or 8-bit text");
        }
        List<String> lines = text.substring(text.startsWith("\uFEFF") ? 1 : 0)
                .lines()
                .limit(SourceLimits.MOST_LINES + 1L)
                .toList();
        SourceLimits.require(lines.size(), SourceLimits.MOST_LINES, "lines");
        return lines;
    }
}
