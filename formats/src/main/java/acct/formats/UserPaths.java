package acct.formats;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Paths that come from a trace or from debug information, and so may be from another machine. */
public final class UserPaths {
    private static final String CURRENT_FOLDER = "/proc/self/cwd";
    private static final Map<Path, Path> LINKS = new ConcurrentHashMap<>();

    private UserPaths() {}

    /** Null if the text cannot be a path here. */
    public static @Nullable Path parse(String text) {
        try {
            Path path = Path.of(text).normalize();
            return isGarbled(text) ? recover(path) : path;
        } catch (InvalidPathException e) {
            return null;
        }
    }

    /** Whether the text came from bytes that are not UTF-8, such as a name in Latin-1. */
    public static boolean isGarbled(String text) {
        return text.indexOf('\ufffd') >= 0;
    }

    /** A listing keeps the bytes of its names, so a garbled name is looked for there. */
    private static Path recover(Path garbled) {
        Path path = garbled.isAbsolute() ? Path.of("/") : Path.of("");
        for (Path name : garbled) {
            try (Stream<Path> entries = isGarbled(name.toString()) ? Files.list(path) : Stream.of()) {
                List<Path> fitting = entries.filter(
                                entry -> name.toString().equals(String.valueOf(entry.getFileName())))
                        .toList();
                path = fitting.size() == 1 ? fitting.get(0) : path.resolve(name);
            } catch (IOException e) {
                return garbled;
            }
        }
        return path;
    }

    /** The launcher has Java reach a current folder whose name is not UTF-8 through /proc, which is no name to keep. */
    public static Path absolute(Path path) {
        Path absolute = path.toAbsolutePath();
        try {
            return absolute.toString().startsWith(CURRENT_FOLDER) && !path.isAbsolute()
                    ? Path.of(CURRENT_FOLDER).toRealPath().resolve(path).normalize()
                    : absolute.normalize();
        } catch (IOException e) {
            return absolute;
        }
    }

    /** An absolute name by which another program or a native library can open the file, until this process ends. */
    public static String spell(Path file) {
        Path absolute = file.toAbsolutePath();
        return String.valueOf(
                isGarbled(absolute.toString()) ? LINKS.computeIfAbsent(absolute, UserPaths::link) : absolute);
    }

    private static Path link(Path file) {
        try {
            Path link = Files.createSymbolicLink(
                    Path.of(System.getProperty("java.io.tmpdir"), "acct-" + UUID.randomUUID()), file);
            link.toFile().deleteOnExit();
            return link;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Where {@code original} could be if its tree moved to {@code root}, with the longest tail first. */
    public static List<Path> relocations(Path original, Path root) {
        List<Path> candidates = new ArrayList<>();
        for (int first = 0; first < original.getNameCount(); first++) {
            candidates.add(root.resolve(original.subpath(first, original.getNameCount()))
                    .normalize());
        }
        return candidates;
    }

    public static String baseName(String path) {
        return path.substring(path.lastIndexOf('/') + 1);
    }
}
