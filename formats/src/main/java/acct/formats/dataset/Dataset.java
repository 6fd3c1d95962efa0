package acct.formats.dataset;

import acct.formats.InputException;
import acct.formats.parquet.Column;
import acct.formats.parquet.TableReader;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.ToIntFunction;

/** A converted run, open for reading. Small tables are read whole and kept; large ones are streamed by process. */
public final class Dataset {
    /** The empty file that `acct record` puts into the dataset of the run before it. */
    static final String SUPERSEDED = "_superseded";

    private final Path folder;
    private final Manifest manifest;
    private final Map<Table<?>, List<?>> smallTables = new HashMap<>();
    private final Map<Table<?>, Boolean> byProcess = new HashMap<>();

    private Dataset(Path folder, Manifest manifest) {
        this.folder = folder;
        this.manifest = manifest;
    }

    public static Dataset open(Path folder) throws IOException {
        return new Dataset(folder, Manifest.read(folder));
    }

    public static boolean exists(Path folder) {
        return Files.exists(folder.resolve(Manifest.FILE_NAME));
    }

    /** Whether a later run was started under the name that it was converted from. */
    public static boolean isSuperseded(Path folder) {
        return Files.exists(folder.resolve(SUPERSEDED));
    }

    public Path folder() {
        return folder;
    }

    public Manifest manifest() {
        return manifest;
    }

    /** All rows of a small table. */
    @SuppressWarnings("unchecked")
    public synchronized <R extends Record> List<R> all(Table<R> table) throws IOException {
        List<?> rows = smallTables.get(table);
        if (rows == null) {
            List<R> read = new ArrayList<>();
            for (Path file : files(table)) {
                read.addAll(table.read(file));
            }
            rows = Collections.unmodifiableList(read);
            smallTables.put(table, rows);
        }
        return (List<R>) rows;
    }

    /** One process's rows of a small table, whether that has a file for each process or one for the run. */
    public <R extends Record> List<R> of(Table<R> table, int process, ToIntFunction<R> processOf) throws IOException {
        if (isByProcess(table)) {
            return table.read(existing(processFile(folder, table, process)));
        }
        List<R> rows = new ArrayList<>();
        for (R row : all(table)) {
            if (processOf.applyAsInt(row) == process) {
                rows.add(row);
            }
        }
        return rows;
    }

    /** Whether the table has a file for each process. */
    public synchronized boolean isByProcess(Table<?> table) {
        Boolean known = byProcess.get(table);
        if (known == null) {
            known = manifest.tables().contains(table.name()) && !Files.exists(runFile(folder, table));
            byProcess.put(table, known);
        }
        return known;
    }

    /** Streams one process's rows of a table that has a file for each; all columns if none is named. */
    public Rows rows(Table<?> table, int process, String... columnNames) throws IOException {
        List<Column> columns = new ArrayList<>();
        for (String name : columnNames) {
            columns.add(table.columns().get(table.column(name)));
        }
        if (!manifest.tables().contains(table.name())) {
            return new Rows(null, columns);
        }
        Path file = isByProcess(table) ? processFile(folder, table, process) : runFile(folder, table);
        return new Rows(existing(file), columns.isEmpty() ? table.columns() : columns);
    }

    /** Reads every page of a table, and throws at the first damage. */
    public void verify(Table<?> table) throws IOException {
        for (Path file : files(table)) {
            try (Rows rows = new Rows(file, table.columns())) {
                while (rows.next()) {
                    // Decoding checks each page.
                }
            }
        }
    }

    /** A table's files: one for the run, or one for each process. None if the dataset is older than the table. */
    public List<Path> files(Table<?> table) throws IOException {
        if (!manifest.tables().contains(table.name())) {
            return List.of();
        } else if (table.equals(Tables.PROCESSES) || !isByProcess(table)) {
            return List.of(existing(runFile(folder, table)));
        }
        List<Path> files = new ArrayList<>();
        for (ProcessRow process : all(Tables.PROCESSES)) {
            files.add(existing(processFile(folder, table, process.process())));
        }
        return files;
    }

    static Path runFile(Path folder, Table<?> table) {
        return folder.resolve(table.name()).resolve("run.parquet");
    }

    static Path processFile(Path folder, Table<?> table, int process) {
        String number = Integer.toString(process);
        // Padded, so that tools that read the files in name order get the processes in order.
        String padded = "0".repeat(Math.max(0, 5 - number.length())) + number;
        return folder.resolve(table.name()).resolve("process-" + padded + ".parquet");
    }

    private static Path existing(Path file) throws InputException {
        if (!Files.isRegularFile(file)) {
            throw new InputException(
                    file + " is missing from the dataset; convert the recording again, or if " + TableReader.REWRITTEN);
        }
        return file;
    }
}
