package acct.spark;

import java.io.IOException;
import java.net.URI;
import java.nio.file.FileSystem;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.WatchEvent;
import java.nio.file.WatchKey;
import java.nio.file.WatchService;
import java.nio.file.attribute.BasicFileAttributes;
import org.jspecify.annotations.Nullable;

/**
 * A path of a {@link HadoopVolume}. An absolute one is spelt as a URL.
 *
 * @param names serves only to take names apart and to join them
 */
record HadoopPath(HadoopVolume volume, Path names) implements Path {

    org.apache.hadoop.fs.Path toHadoop() {
        return new org.apache.hadoop.fs.Path(
                volume.root.getScheme(),
                volume.root.getAuthority(),
                Path.of("/").resolve(names).toString());
    }

    private Path with(Path other) {
        return new HadoopPath(volume, other);
    }

    private @Nullable Path withAny(@Nullable Path other) {
        return other == null ? null : with(other);
    }

    private static Path namesOf(Path other) {
        return ((HadoopPath) other).names;
    }

    @Override
    public String toString() {
        return isAbsolute() ? toHadoop().toString() : names.toString();
    }

    @Override
    public URI toUri() {
        return toHadoop().toUri();
    }

    @Override
    public FileSystem getFileSystem() {
        return volume;
    }

    @Override
    public boolean isAbsolute() {
        return names.isAbsolute();
    }

    @Override
    public @Nullable Path getRoot() {
        return withAny(names.getRoot());
    }

    @Override
    public @Nullable Path getFileName() {
        return withAny(names.getFileName());
    }

    @Override
    public @Nullable Path getParent() {
        return withAny(names.getParent());
    }

    @Override
    public int getNameCount() {
        return names.getNameCount();
    }

    @Override
    public Path getName(int index) {
        return with(names.getName(index));
    }

    @Override
    public Path subpath(int begin, int end) {
        return with(names.subpath(begin, end));
    }

    @Override
    public boolean startsWith(Path other) {
        return other instanceof HadoopPath path && names.startsWith(path.names);
    }

    @Override
    public boolean endsWith(Path other) {
        return other instanceof HadoopPath path && names.endsWith(path.names);
    }

    @Override
    public Path normalize() {
        return with(names.normalize());
    }

    @Override
    public Path resolve(Path other) {
        return with(names.resolve(namesOf(other)));
    }

    @Override
    public Path relativize(Path other) {
        return with(names.relativize(namesOf(other)));
    }

    @Override
    public Path toAbsolutePath() {
        return with(Path.of("/").resolve(names));
    }

    @Override
    public Path toRealPath(LinkOption... options) throws IOException {
        Files.readAttributes(this, BasicFileAttributes.class);
        return toAbsolutePath().normalize();
    }

    @Override
    public int compareTo(Path other) {
        return names.compareTo(namesOf(other));
    }

    @Override
    public WatchKey register(WatchService watcher, WatchEvent.Kind<?>[] events, WatchEvent.Modifier... modifiers) {
        throw new UnsupportedOperationException();
    }
}
