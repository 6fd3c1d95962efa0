package acct.formats.place;

import acct.formats.InputException;
import acct.formats.UserPaths;
import acct.formats.source.DirectiveIndex;
import acct.formats.source.SourceFile;
import acct.formats.symbols.CodePlace;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Finds the program's source files from the names that binaries and runtimes give them. */
public final class SourceTree {
    /** tar and some file systems keep whole seconds, which can make a copied binary seem older than its source. */
    private static final long CLOCK_GRAIN_NS = 1_000_000_000;

    private final @Nullable Path root;
    private final List<Path> directories;
    private final DirectiveIndex index;
    private final Map<String, Optional<Source>> byName = new LinkedHashMap<>();
    private final Map<Path, Source> byPath = new LinkedHashMap<>();
    private final Map<Path, List<Path>> byFileName = new HashMap<>();
    private final Map<String, String> refusals = new HashMap<>();

    /**
     * @param root where the tree lies now, if it has moved
     * @param directories against which relative names are tried
     */
    public SourceTree(@Nullable Path root, Collection<Path> directories) {
        this.root = root;
        this.directories = List.copyOf(directories);
        // Debug information does not name a header that holds only macros, so the usual places are tried.
        Set<Path> includeFolders = new LinkedHashSet<>();
        for (Path directory : root == null
                ? directories
                : Stream.concat(Stream.of(root), directories.stream()).toList()) {
            for (String name : List.of("", "include", "../include")) {
                Path folder = directory.resolve(name).normalize();
                if (Files.isDirectory(folder)) {
                    includeFolders.add(folder);
                }
            }
        }
        this.index = new DirectiveIndex(List.copyOf(includeFolders));
    }

    /** Looks for a file, and for those that it includes, of a binary that was built at {@code builtNs}. */
    public void add(@Nullable String name, long builtNs) throws IOException {
        if (name == null || byName.containsKey(name)) {
            return;
        }
        byName.put(name, Optional.empty());
        Path path = UserPaths.parse(name);
        if (path == null) {
            return;
        }
        List<Path> moved = root == null ? List.of() : UserPaths.relocations(path, root);
        List<Path> candidates = new ArrayList<>(moved);
        candidates.addAll(path.isAbsolute() ? List.of(path) : resolveRelative(path));
        for (Path candidate : candidates) {
            if (Files.isRegularFile(candidate) && Files.isReadable(candidate)) {
                try {
                    byName.put(name, load(candidate, builtNs, moved.contains(candidate) && !candidate.equals(path)));
                } catch (InputException notSource) {
                    refusals.put(name, String.valueOf(notSource.getMessage()));
                }
                return;
            }
        }
    }

    private List<Path> resolveRelative(Path path) {
        List<Path> candidates = new ArrayList<>();
        for (Path known : byFileName.getOrDefault(path.getFileName(), List.of())) {
            if (known.endsWith(path)) {
                candidates.add(known);
            }
        }
        for (Path directory : directories) {
            candidates.add(directory.resolve(path));
        }
        return candidates;
    }

    private Optional<Source> load(Path path, long builtNs, boolean relocated) throws IOException {
        SourceFile first = index.read(path);
        Deque<SourceFile> pending = new ArrayDeque<>(List.of(first));
        while (!pending.isEmpty()) {
            SourceFile file = pending.pop();
            if (!byPath.containsKey(file.path())) {
                long savedNs = Files.getLastModifiedTime(file.path()).to(TimeUnit.NANOSECONDS);
                byPath.put(
                        file.path(),
                        new Source(
                                file,
                                builtNs != 0
                                        && savedNs > builtNs + (builtNs % CLOCK_GRAIN_NS == 0 ? CLOCK_GRAIN_NS : 0),
                                relocated));
                byFileName
                        .computeIfAbsent(file.path().getFileName(), any -> new ArrayList<>())
                        .add(file.path());
                for (Path include : file.includes()) {
                    pending.add(index.read(include));
                }
            }
        }
        return Optional.ofNullable(byPath.get(first.path()));
    }

    /** The file that was found for a name given to {@link #add}, even if it has changed. */
    public @Nullable Source get(@Nullable String name) {
        return byName.getOrDefault(name, Optional.empty()).orElse(null);
    }

    /** The place under the path at which its file was found. */
    public CodePlace located(CodePlace place) {
        Source source = get(place.file());
        return source == null ? place : new CodePlace(source.path(), place.line(), place.function());
    }

    /** The same, in the claim's function. */
    CodePlace located(CodePlace place, Claim claim) {
        Source source = usable(place.file());
        // gfortran calls every main program MAIN__.
        SourceFile.Function main =
                source != null && "MAIN__".equals(claim.function()) ? source.functionAt(place.line()) : null;
        return located(new CodePlace(place.file(), place.line(), main != null ? main.name() : claim.function()));
    }

    /** Why a file that exists could not be read as source; null if that was not the case. */
    public @Nullable String refusal(String name) {
        return refusals.get(name);
    }

    /** Whether the file was found, and does not have that function at that line. */
    public boolean contradicts(CodePlace place) {
        Source source = get(place.file());
        if (source == null) {
            return false;
        }
        SourceFile.Function function = source.functionAt(place.line());
        String symbol = String.valueOf(place.function());
        boolean unnamed = symbol.equals("MAIN__") || symbol.contains("operator");
        return function == null
                || !(unnamed
                        || Candidates.names(symbol).contains(function.name().toLowerCase(Locale.ROOT)))
                || source.hasLineMarkers();
    }

    /** The same, if it can serve as evidence. */
    @Nullable
    Source usable(@Nullable String name) {
        Source source = get(name);
        return source == null || source.change() != null ? null : source;
    }

    public Collection<Source> sources() {
        return byPath.values();
    }

    public List<String> missing() {
        return byName.keySet().stream().filter(name -> get(name) == null).toList();
    }

    /** The directives of all files that can serve as evidence. */
    public List<FoundDirective> directives() {
        List<FoundDirective> all = new ArrayList<>();
        for (Source source : sources()) {
            if (source.change() == null) {
                all.addAll(source.directives());
            }
        }
        return all;
    }
}
