package acct.cli.commands;

import acct.formats.InputException;
import acct.formats.raw.RawFile;
import acct.formats.raw.RunFiles;
import java.io.Closeable;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import org.jspecify.annotations.Nullable;

/**
 * A recording's name, and so its dataset's, that one `acct check` has to itself. Checks that run side by side, as under
 * `ctest -j`, get raw.bin, raw-2.bin and so on.
 */
record RecordingSlot(Path recording, Path lockFile, FileChannel lock) implements Closeable {

    static RecordingSlot take(Path wanted) throws IOException {
        for (int number = 1; ; number++) {
            String name = String.valueOf(wanted.getFileName()).replaceFirst("(\\.bin)?$", "-" + number + "$1");
            Path recording = number == 1 ? wanted : wanted.resolveSibling(name);
            boolean foreign = number > 1 && Files.exists(recording) && !RawFile.hasMagic(recording);
            RecordingSlot slot = foreign ? null : lock(recording);
            if (slot != null && !isBeingWritten(recording)) {
                return slot;
            } else if (slot != null) {
                slot.close();
            }
        }
    }

    private static @Nullable RecordingSlot lock(Path recording) throws IOException {
        Path lockFile = recording.resolveSibling("." + recording.getFileName() + ".lock");
        while (true) {
            FileChannel lock = open(lockFile, recording);
            if (!tryLock(lock)) {
                lock.close();
                return null;
            } else if (lock.size() == 0) {
                return new RecordingSlot(recording, lockFile, lock);
            }
            // Its last holder has removed it since we opened it. Any other file of that name is not ours to use.
            lock.close();
            if (lockFile.toFile().length() > 0) {
                return null;
            }
        }
    }

    private static FileChannel open(Path lockFile, Path recording) throws IOException {
        try {
            return FileChannel.open(lockFile, StandardOpenOption.CREATE, StandardOpenOption.WRITE);
        } catch (NoSuchFileException | AccessDeniedException e) {
            throw new InputException(
                    "cannot record to " + recording + "; with -o, name a folder that exists and is writable", e);
        }
    }

    private static boolean tryLock(FileChannel lock) {
        try {
            return lock.tryLock() != null;
        } catch (IOException e) {
            // Some cluster file systems have no locks. There the run's id alone keeps checks apart.
            return true;
        }
    }

    /** By `acct record`, or by what an earlier check left running. */
    private static boolean isBeingWritten(Path recording) throws IOException {
        try {
            return RunFiles.of(recording).notices().stream()
                    .anyMatch(notice -> notice.kind() == RunFiles.Notice.Kind.RUNNING);
        } catch (InputException none) {
            return false;
        }
    }

    @Override
    public void close() {
        try (lock) {
            Files.delete(lockFile);
            // This tells whoever has it open already that it is gone.
            lock.write(ByteBuffer.allocate(1));
        } catch (IOException e) {
            // The verdict stands, and an empty lock file does no harm.
        }
    }
}
