package acct.formats.symbols;

import acct.formats.UserPaths;
import acct.formats.dataset.FileRow;
import acct.formats.raw.CodeAddress;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Iterator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** One recorded executable or library, found again by its build id, and what binutils can tell of it. */
public final class DebugInfo {
    /** One at a time, since addr2line takes much memory for a large program. */
    private static final ExecutorService RESOLVER = Executors.newSingleThreadExecutor(task -> {
        Thread thread = new Thread(task, "addr2line");
        thread.setDaemon(true);
        return thread;
    });

    private final CodeAddress.Binary recorded;
    private final List<Unit> units = new ArrayList<>();
    private CompletableFuture<Map<Long, List<CodePlace>>> frames = CompletableFuture.completedFuture(Map.of());
    private @Nullable Path file;
    private FileRow.State state = FileRow.State.MISSING;

    /**
     * One compiled source file.
     *
     * @param producer the compiler, and for GCC its options
     */
    public record Unit(String file, String directory, String producer) {
        public boolean mayUseOpenAcc() {
            if (producer.startsWith("GNU AS")) {
                return false;
            }
            return !producer.startsWith("GNU ") || !producer.contains(" -") || producer.contains("-fopenacc");
        }
    }

    private DebugInfo(CodeAddress.Binary recorded) {
        this.recorded = recorded;
    }

    /** Looks where the binary was, among the system's debug files, and in {@code folders}. */
    public static DebugInfo find(CodeAddress.Binary recorded, List<Path> folders) throws IOException {
        DebugInfo info = new DebugInfo(recorded);
        Path original = UserPaths.parse(recorded.path());
        List<Path> candidates = new ArrayList<>();
        if (original != null && original.getFileName() != null) {
            candidates.add(original);
            for (Path folder : folders) {
                candidates.addAll(UserPaths.relocations(original, folder));
            }
        }
        String id = recorded.buildId();
        if (id.length() > 2) {
            candidates.add(Path.of("/usr/lib/debug/.build-id", id.substring(0, 2), id.substring(2) + ".debug"));
        }
        for (Path candidate : new LinkedHashSet<>(candidates)) {
            if (Files.isRegularFile(candidate) && info.adopt(candidate)) {
                break;
            }
        }
        return info;
    }

    private boolean adopt(Path candidate) throws IOException {
        UnitReader reader = new UnitReader();
        String path = UserPaths.spell(candidate);
        Binutils.run(List.of("readelf", "--notes", "--debug-dump=info", "--dwarf-depth=1", path), "", reader);
        boolean same = recorded.buildId().isEmpty()
                ? Files.getLastModifiedTime(candidate).to(TimeUnit.NANOSECONDS) == recorded.modifiedNs()
                : recorded.buildId().equals(reader.buildId());
        state = same ? FileRow.State.MATCHES : FileRow.State.CHANGED;
        if (same) {
            file = Path.of(path);
            units.addAll(reader.units());
        }
        return same;
    }

    public CodeAddress.Binary recorded() {
        return recorded;
    }

    public FileRow.State state() {
        return state;
    }

    public List<Unit> units() {
        return units;
    }

    /** Where the binary is now; null unless it is the one that was recorded. */
    public @Nullable Path file() {
        return file;
    }

    /** Starts one run of addr2line for all addresses, so that the source can be read meanwhile. */
    public void resolve(Collection<Long> offsets) {
        Path binary = file;
        if (binary != null && !offsets.isEmpty()) {
            frames = CompletableFuture.supplyAsync(() -> askAddr2line(binary, offsets), RESOLVER);
        }
    }

    private static Map<Long, List<CodePlace>> askAddr2line(Path file, Collection<Long> offsets) {
        StringBuilder input = new StringBuilder();
        for (long offset : offsets) {
            input.append(Long.toHexString(offset)).append('\n');
        }
        FrameReader reader = new FrameReader();
        try {
            Binutils.run(List.of("addr2line", "-a", "-f", "-C", "-i", "-e", file.toString()), input.toString(), reader);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        Map<Long, List<CodePlace>> frames = new HashMap<>();
        Iterator<List<CodePlace>> stacks = reader.stacks().iterator();
        for (long offset : offsets) {
            frames.put(offset, stacks.hasNext() ? stacks.next() : List.of());
        }
        return frames;
    }

    private Map<Long, List<CodePlace>> resolved() {
        try {
            return frames.join();
        } catch (CompletionException e) {
            throw e.getCause() instanceof UncheckedIOException failure ? failure : e;
        }
    }

    /**
     * Checks the files of places that look wrong against the line table. With DWARF 5, addr2line 2.40 gives the compiled
     * file's name to code that opens a sequence in another file, such as a function in a header. Decoding the whole table
     * is slow, hence only on suspicion.
     */
    public void recheckFiles(Predicate<CodePlace> looksWrong) throws IOException {
        Set<String> compiled = new HashSet<>();
        units.forEach(unit -> compiled.add(UserPaths.baseName(unit.file())));
        List<Long> suspects = new ArrayList<>();
        resolved().forEach((offset, stack) -> {
            String name = stack.isEmpty() ? null : stack.get(0).file();
            if (name != null && compiled.contains(UserPaths.baseName(name)) && looksWrong.test(stack.get(0))) {
                suspects.add(offset);
            }
        });
        if (file == null || suspects.isEmpty()) {
            return;
        }
        LineTableReader table = new LineTableReader(suspects);
        Binutils.run(List.of("readelf", "--wide", "--debug-dump=decodedline", file.toString()), "", table);
        table.files().forEach((offset, name) -> {
            CodePlace place = frames(offset).get(0);
            if (!UserPaths.baseName(name).equals(UserPaths.baseName(String.valueOf(place.file())))) {
                frames(offset).set(0, new CodePlace(name, place.line(), place.function()));
            }
        });
    }

    /** A resolved address's place, then the places that it was inlined into; empty if nothing is known. */
    public List<CodePlace> frames(long offset) {
        return resolved().getOrDefault(offset, List.of());
    }
}
