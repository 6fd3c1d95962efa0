package acct.formats;

import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Paths that come from a trace or from debug information, and so may be from another machine. */
public final class UserPaths {
    private UserPaths() {}

    /** Null if the text cannot be a path here. */
    public static @Nullable Path parse(String text) {
        try {
            return Path.of(text).normalize();
        } catch (InvalidPathException e) {
            return null;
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
