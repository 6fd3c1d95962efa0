package acct.formats.imports.trace;

import acct.formats.UserPaths;
import java.io.IOException;
import java.nio.file.FileVisitResult;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.SimpleFileVisitor;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Other tools keep only a source file's bare name. This finds such files anywhere in the source tree. */
final class SourceNames extends SimpleFileVisitor<Path> {
    private final Path root;
    private final Map<String, List<Path>> found = new HashMap<>();

    SourceNames(Collection<String> names, Path root) throws IOException {
        this.root = root.toRealPath();
        for (String name : names) {
            Path path = UserPaths.parse(name);
            if (path != null && !name.contains("/") && !Files.exists(root.resolve(path))) {
                found.put(name, new ArrayList<>());
            }
        }
        if (!found.isEmpty()) {
            Files.walkFileTree(this.root, this);
        }
    }

    /** The path below the root if exactly one file has that name, and else the name itself. */
    @Nullable
    String complete(@Nullable String name) {
        List<Path> paths = found.getOrDefault(name, List.of());
        return paths.size() == 1 ? root.relativize(paths.get(0)).toString() : name;
    }

    @Override
    public FileVisitResult preVisitDirectory(Path folder, BasicFileAttributes attributes) {
        boolean hidden =
                !folder.equals(root) && String.valueOf(folder.getFileName()).startsWith(".");
        return hidden ? FileVisitResult.SKIP_SUBTREE : FileVisitResult.CONTINUE;
    }

    @Override
    public FileVisitResult visitFile(Path file, BasicFileAttributes attributes) {
        List<Path> paths = found.get(String.valueOf(file.getFileName()));
        if (paths != null) {
            paths.add(file);
        }
        return FileVisitResult.CONTINUE;
    }

    @Override
    public FileVisitResult visitFileFailed(Path file, IOException unreadable) {
        return FileVisitResult.CONTINUE;
    }
}
