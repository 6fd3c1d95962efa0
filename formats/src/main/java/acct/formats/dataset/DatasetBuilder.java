package acct.formats.dataset;

import acct.formats.InputException;
import acct.formats.parquet.TableWriter;
import java.io.Closeable;
import java.io.IOException;
import java.io.Serializable;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Fills a hidden folder and then renames it, so that a dataset appears whole or not at all. */
public final class DatasetBuilder implements Closeable {
    private final Path target;
    private final Path staging;
    private final Path drafts;
    private final Thread cleanUpOnSignal = new Thread(this::discard);
    private final @Nullable Attempt attempt;
    private final Map<String, Inventory> inventories = new ConcurrentSkipListMap<>();

    /** Where a dataset is being built, for the tasks that write its processes. */
    public record Folders(Path target, Path staging, Path drafts) implements Serializable {}

    private DatasetBuilder(Folders folders) {
        target = folders.target();
        staging = folders.staging();
        drafts = folders.drafts();
        attempt = new Attempt(drafts);
    }

    public DatasetBuilder(Path named) throws IOException {
        target = Files.exists(named) ? named.toRealPath() : named.toAbsolutePath();
        requireReplaceable(named);
        Path parent = Objects.requireNonNull(target.getParent());
        Files.createDirectories(parent);
        removeAbandoned(parent, "." + target.getFileName() + ".partial-");
        staging = Files.createDirectory(candidateFor(target));
        drafts = Files.createDirectory(parent.resolve(staging.getFileName() + "-drafts"));
        attempt = null;
        Runtime.getRuntime().addShutdownHook(cleanUpOnSignal);
        for (Table<?> table : Tables.ALL) {
            Files.createDirectory(staging.resolve(table.name()));
        }
    }

    public Folders folders() {
        return new Folders(target, staging, drafts);
    }

    /** A builder for one task, whose files count only after {@link #commit}. It is neither published nor closed. */
    public static DatasetBuilder attempt(Folders folders) {
        return new DatasetBuilder(folders);
    }

    /** Ends an attempt, whose files must all be closed. */
    public void commit() throws IOException {
        Objects.requireNonNull(attempt).commit();
    }

    private Path processFile(Table<?> table, int process) {
        Path file = Dataset.processFile(staging, table, process);
        return attempt == null ? file : attempt.draftOf(file);
    }

    /** Writes a table that has one file for the whole run. */
    public <R extends Record> void write(Table<R> table, Collection<R> rows) throws IOException {
        inventories.put(table.name(), table.write(Dataset.runFile(staging, table), rows));
    }

    /** Writes one process's few rows of a table that has a file for each. */
    public <R extends Record> void write(Table<R> table, int process, Collection<R> rows) throws IOException {
        table.write(processFile(table, process), rows);
    }

    /** Opens one process's file of a table that has one for each. */
    public TableWriter open(Table<?> table, int process) throws IOException {
        return table.open(processFile(table, process));
    }

    /** Opens the one file of a table of the whole run. */
    public TableWriter open(Table<?> table) {
        return table.open(Dataset.runFile(staging, table));
    }

    /** Puts the dataset in place. One that held another run, or more of this one, is kept as {@code .old}. */
    public synchronized void publish(Manifest manifest) throws IOException {
        for (Table<?> table : Tables.ALL) {
            List<Path> files = list(staging.resolve(table.name()));
            // Queries on a table without rows should find it empty, not missing.
            if (files.isEmpty()) {
                write(table, List.of());
                inventories.put(table.name(), Inventory.empty(table, false));
            } else if (!inventories.containsKey(table.name())) {
                inventories.put(table.name(), Inventory.take(staging, table, files));
            }
        }
        manifest.write(staging, inventories);
        replace(target, staging);
    }

    /** Moves a finished dataset that lies beside {@code target} there, as {@link #publish} does. */
    public static void replace(Path target, Path finished) throws IOException {
        requireReplaceable(target);
        Dataset dataset = Dataset.open(finished);
        Path replaced = finished.resolveSibling(finished.getFileName() + "-replaced");
        if (Dataset.exists(target)
                && (!holdsRun(target, dataset.manifest().runId())
                        || Holdings.of(dataset).lackSomethingOf(target))) {
            Path old = target.resolveSibling(target.getFileName() + ".old");
            requireReplaceable(old);
            deleteTree(old);
            Files.move(target, old);
        } else if (Files.exists(target)) {
            Files.move(target, replaced);
        }
        Files.move(finished, target, StandardCopyOption.ATOMIC_MOVE);
        deleteTree(replaced);
    }

    /** A free name beside a dataset, for one that may replace it. If that is left behind, a later conversion removes it. */
    public static Path candidateFor(Path target) {
        return target.resolveSibling("." + target.getFileName() + ".partial-" + System.nanoTime());
    }

    @Override
    public void close() {
        discard();
        try {
            Runtime.getRuntime().removeShutdownHook(cleanUpOnSignal);
        } catch (IllegalStateException alreadyShuttingDown) {
            // The hook runs, and finds nothing left.
        }
    }

    private synchronized void discard() {
        for (Path folder : List.of(drafts, staging)) {
            try {
                if (Files.exists(folder)) {
                    // Renamed first, so that writers that still run cannot add files to it.
                    deleteTree(Files.move(folder, folder.resolveSibling(folder.getFileName() + "-discarded")));
                }
            } catch (IOException e) {
                // It is hidden, and a later conversion removes it.
            }
        }
    }

    private static boolean holdsRun(Path folder, String runId) throws IOException {
        try {
            return Manifest.read(folder).runId().equals(runId);
        } catch (InputException unreadable) {
            return false;
        }
    }

    /** Only an empty folder, or a dataset to which nobody has added files, may be replaced. */
    private static void requireReplaceable(Path folder) throws IOException {
        if (!Files.exists(folder)) {
            return;
        } else if (!Files.isDirectory(folder)) {
            throw new InputException(folder + " exists and is not a dataset; choose another folder with -o");
        }
        List<Path> entries = list(folder);
        if (!entries.isEmpty() && (entries.size() == 1 || !Dataset.exists(folder))) {
            throw new InputException(folder + " exists and is not a dataset; choose another folder with -o");
        }
        for (Path entry : entries) {
            boolean isTable =
                    Files.isDirectory(entry) && isTableName(entry.getFileName().toString());
            for (Path file : isTable ? list(entry) : List.of(entry)) {
                if (!isOwnFile(file.getFileName().toString(), isTable)) {
                    throw new InputException(folder + " holds " + folder.relativize(file)
                            + ", which acct did not write; move that away, or choose another folder with -o");
                }
            }
        }
    }

    private static boolean isTableName(String name) {
        return Tables.names().contains(name);
    }

    private static boolean isOwnFile(String name, boolean inTable) {
        return inTable
                ? name.matches("(run|process-\\d+)\\.parquet")
                : name.equals(Manifest.FILE_NAME) || name.equals(Dataset.SUPERSEDED);
    }

    /** What a killed conversion left. A day's age tells it from one that runs now, perhaps on another machine. */
    private static void removeAbandoned(Path parent, String prefix) throws IOException {
        long dayAgo = System.currentTimeMillis() - TimeUnit.DAYS.toMillis(1);
        for (Path entry : list(parent)) {
            if (entry.getFileName().toString().startsWith(prefix)
                    && Files.getLastModifiedTime(entry).toMillis() < dayAgo) {
                deleteTree(entry);
            }
        }
    }

    private static List<Path> list(Path folder) throws IOException {
        try (Stream<Path> entries = Files.list(folder)) {
            return entries.toList();
        }
    }

    /** Removes a folder and all that it holds, without following links. */
    public static void deleteTree(Path path) throws IOException {
        if (Files.isDirectory(path, LinkOption.NOFOLLOW_LINKS)) {
            for (Path entry : list(path)) {
                deleteTree(entry);
            }
        }
        Files.deleteIfExists(path);
    }
}
