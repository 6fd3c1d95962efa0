package acct.spark;

import java.io.IOException;
import java.io.OutputStream;
import java.net.URI;
import java.nio.channels.FileChannel;
import java.nio.channels.SeekableByteChannel;
import java.nio.file.AccessMode;
import java.nio.file.CopyOption;
import java.nio.file.DirectoryStream;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.FileStore;
import java.nio.file.FileSystem;
import java.nio.file.LinkOption;
import java.nio.file.OpenOption;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.BasicFileAttributes;
import java.nio.file.attribute.FileAttribute;
import java.nio.file.attribute.FileAttributeView;
import java.nio.file.attribute.FileTime;
import java.nio.file.spi.FileSystemProvider;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.hadoop.fs.FileStatus;
import org.jspecify.annotations.Nullable;

/** The operations that acct needs of a {@link HadoopVolume}: files are read at any place, and written in order. */
final class HadoopFiles extends FileSystemProvider {
    private final org.apache.hadoop.fs.FileSystem files;

    HadoopFiles(org.apache.hadoop.fs.FileSystem files) {
        this.files = files;
    }

    private FileStatus status(Path path) throws IOException {
        return HadoopCall.on(path, files::getFileStatus);
    }

    @Override
    public String getScheme() {
        return files.getUri().getScheme();
    }

    @Override
    public FileChannel newFileChannel(Path path, Set<? extends OpenOption> options, FileAttribute<?>... attributes)
            throws IOException {
        if (!Set.of(StandardOpenOption.READ).containsAll(options)) {
            throw new UnsupportedOperationException(options.toString());
        }
        return new HadoopChannel(path, status(path).getLen(), HadoopCall.on(path, files::open));
    }

    @Override
    public SeekableByteChannel newByteChannel(
            Path path, Set<? extends OpenOption> options, FileAttribute<?>... attributes) throws IOException {
        return newFileChannel(path, options, attributes);
    }

    @Override
    public OutputStream newOutputStream(Path path, OpenOption... options) throws IOException {
        boolean overwrite = !List.of(options).contains(StandardOpenOption.CREATE_NEW);
        return HadoopCall.on(path, file -> files.create(file, overwrite));
    }

    @Override
    public DirectoryStream<Path> newDirectoryStream(Path folder, DirectoryStream.Filter<? super Path> filter)
            throws IOException {
        List<Path> entries = new ArrayList<>();
        for (FileStatus status : HadoopCall.on(folder, files::listStatus)) {
            Path entry = folder.resolve(status.getPath().getName());
            if (filter.accept(entry)) {
                entries.add(entry);
            }
        }
        return new DirectoryStream<>() {
            @Override
            public Iterator<Path> iterator() {
                return entries.iterator();
            }

            @Override
            public void close() {}
        };
    }

    @Override
    public void createDirectory(Path folder, FileAttribute<?>... attributes) throws IOException {
        requireAbsent(folder);
        require(HadoopCall.on(folder, files::mkdirs), folder, "made");
    }

    @Override
    public void delete(Path path) throws IOException {
        if (!HadoopCall.on(path, file -> files.delete(file, false))) {
            status(path);
            require(false, path, "removed");
        }
    }

    /** Never replaces the target. Hadoop would move the source into a folder of that name. */
    @Override
    public void move(Path source, Path target, CopyOption... options) throws IOException {
        requireAbsent(target);
        if (!HadoopCall.on(source, file -> files.rename(file, ((HadoopPath) target).toHadoop()))) {
            requireAbsent(target);
            require(false, source, "renamed");
        }
    }

    private void requireAbsent(Path path) throws IOException {
        if (HadoopCall.on(path, files::exists)) {
            throw new FileAlreadyExistsException(path.toString());
        }
    }

    private static void require(boolean done, Path path, String verb) throws IOException {
        if (!done) {
            throw new IOException(path + " could not be " + verb);
        }
    }

    /** Object stores have no permissions to ask for, so a lack of them shows when the file is used. */
    @Override
    public void checkAccess(Path path, AccessMode... modes) throws IOException {
        status(path);
    }

    @Override
    public <A extends BasicFileAttributes> A readAttributes(Path path, Class<A> type, LinkOption... options)
            throws IOException {
        FileStatus status = status(path);
        return type.cast(new Attributes(
                status.isDirectory(), status.getLen(), FileTime.fromMillis(status.getModificationTime())));
    }

    private record Attributes(boolean isDirectory, long size, FileTime lastModifiedTime)
            implements BasicFileAttributes {
        @Override
        public boolean isRegularFile() {
            return !isDirectory;
        }

        @Override
        public boolean isSymbolicLink() {
            return false;
        }

        @Override
        public boolean isOther() {
            return false;
        }

        @Override
        public FileTime lastAccessTime() {
            return lastModifiedTime;
        }

        @Override
        public FileTime creationTime() {
            return lastModifiedTime;
        }

        @Override
        public @Nullable Object fileKey() {
            return null;
        }
    }

    @Override
    public boolean isSameFile(Path path, Path other) throws IOException {
        return path.toRealPath().equals(other.toRealPath());
    }

    @Override
    public boolean isHidden(Path path) {
        return String.valueOf(path.getFileName()).startsWith(".");
    }

    @Override
    public <V extends FileAttributeView> @Nullable V getFileAttributeView(
            Path path, Class<V> type, LinkOption... options) {
        return null;
    }

    @Override
    public Map<String, Object> readAttributes(Path path, String attributes, LinkOption... options) {
        throw new UnsupportedOperationException();
    }

    @Override
    public void setAttribute(Path path, String attribute, Object value, LinkOption... options) {
        throw new UnsupportedOperationException();
    }

    @Override
    public void copy(Path source, Path target, CopyOption... options) {
        throw new UnsupportedOperationException();
    }

    @Override
    public FileStore getFileStore(Path path) {
        throw new UnsupportedOperationException();
    }

    @Override
    public FileSystem newFileSystem(URI uri, Map<String, ?> environment) {
        throw new UnsupportedOperationException();
    }

    @Override
    public FileSystem getFileSystem(URI uri) {
        throw new UnsupportedOperationException();
    }

    @Override
    public Path getPath(URI uri) {
        throw new UnsupportedOperationException();
    }
}
