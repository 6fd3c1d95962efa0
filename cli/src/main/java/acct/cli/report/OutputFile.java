package acct.cli.report;

import acct.formats.InputException;
import acct.formats.UserPaths;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.Arrays;
import java.util.Objects;
import java.util.UUID;

/** A file that appears whole or not at all, and replaces nothing but an earlier one of its kind. */
public final class OutputFile {
    private final Path path;
    private final byte[] start;

    interface Content {
        void writeTo(OutputStream out) throws IOException;
    }

    /** @param start what every file of this kind begins with */
    OutputFile(Path path, byte[] start, String kind) throws IOException {
        this.path = Files.isRegularFile(path) ? path.toRealPath() : path;
        this.start = start;
        if (Files.isDirectory(path)) {
            throw new InputException(path + " is a folder; name a file with -o");
        } else if (isStream() && isTerminal()) {
            throw new InputException("a " + kind + " is not for a terminal; send it to a file or a pipe");
        }
        Path folder = Objects.requireNonNull(this.path.toAbsolutePath().getParent());
        if (!isStream() && !Files.isDirectory(folder)) {
            throw new NoSuchFileException(String.valueOf(folder));
        } else if (!isStream() && !Files.isWritable(folder)) {
            throw new AccessDeniedException(String.valueOf(folder));
        }
        if (Files.isRegularFile(path) && Files.size(path) > 0) {
            try (InputStream earlier = Files.newInputStream(path)) {
                if (!Arrays.equals(earlier.readNBytes(start.length), start)) {
                    throw new InputException(
                            path + " exists and is no " + kind + " of acct's; remove it, or name another file with -o");
                }
            }
        }
    }

    /** A pipe or a device cannot be replaced. */
    private boolean isStream() {
        return Files.exists(path) && !Files.isRegularFile(path);
    }

    private boolean isTerminal() {
        try {
            return path.toRealPath().toString().matches("/dev/(tty|pts/|console).*");
        } catch (IOException pipe) {
            return false;
        }
    }

    void write(Content rest) throws IOException {
        if (isStream()) {
            write(path, rest);
            return;
        }
        Path partial = path.resolveSibling(".acct-" + UUID.randomUUID());
        Path.of(UserPaths.spell(partial.resolveSibling(".")), String.valueOf(partial.getFileName()))
                .toFile()
                .deleteOnExit();
        write(partial, rest);
        Files.move(partial, path, StandardCopyOption.ATOMIC_MOVE);
    }

    private void write(Path file, Content rest) throws IOException {
        try (OutputStream out = new BufferedOutputStream(Files.newOutputStream(file), 1 << 16)) {
            out.write(start);
            rest.writeTo(out);
        }
    }
}
