package acct.formats.dataset;

import java.io.IOException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ThreadLocalRandom;

/**
 * One try at writing a process's files. They get their names only when all are whole, so a task that fails, or that
 * runs twice at once, cannot leave a torn file in a dataset.
 */
final class Attempt {
    private final Path folder;
    private final String prefix = Long.toHexString(ThreadLocalRandom.current().nextLong()) + "-";
    private final List<Path> targets = new ArrayList<>();

    Attempt(Path folder) {
        this.folder = folder;
    }

    /** Where to write what is to become {@code target}. */
    Path draftOf(Path target) {
        targets.add(target);
        return draft(targets.size() - 1);
    }

    private Path draft(int index) {
        return folder.resolve(prefix + index + "-" + targets.get(index).getFileName());
    }

    void commit() throws IOException {
        for (int i = 0; i < targets.size(); i++) {
            try {
                Files.move(draft(i), targets.get(i));
            } catch (FileAlreadyExistsException e) {
                // Another attempt was first, and wrote the same rows.
            }
        }
    }
}
