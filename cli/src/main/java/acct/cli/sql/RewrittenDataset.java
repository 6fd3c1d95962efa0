package acct.cli.sql;

import static acct.formats.dataset.Inventory.NO_PROCESS;
import static acct.formats.dataset.Inventory.PROCESS;

import acct.analyzers.Words;
import acct.formats.InputException;
import acct.formats.UserPaths;
import acct.formats.dataset.Dataset;
import acct.formats.dataset.DatasetBuilder;
import acct.formats.dataset.Inventory;
import acct.formats.dataset.Manifest;
import acct.formats.dataset.Table;
import acct.formats.dataset.Tables;
import acct.formats.parquet.Column;
import acct.formats.parquet.TableWriter;
import java.io.IOException;
import java.nio.file.FileVisitOption;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.StringJoiner;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Puts a dataset that another tool has rewritten back into acct's own form. It may have lost whole processes, and nothing
 * else: without a wait there would be a false race, and without a kernel a false "clean".
 */
public final class RewrittenDataset {
    private static final String ADVICE = "; a verdict needs all of a process, so keep every column, filter with"
            + " `process IS NULL OR process IN (...)`, and copy the tables without a process whole";

    private final Path folder;
    private final Database database;
    private final Map<String, Inventory> inventories;

    /** The processes that are left, whose places here become their numbers. */
    private final List<Long> kept = new ArrayList<>();

    private RewrittenDataset(Path folder, Database database) throws IOException {
        this.folder = folder;
        this.database = database;
        this.inventories = Manifest.inventories(folder);
    }

    public static Dataset convert(Path folder, Path output) throws IOException {
        Manifest manifest = Dataset.open(folder).manifest();
        try (Database database = new Database();
                DatasetBuilder builder = new DatasetBuilder(output)) {
            RewrittenDataset dataset = new RewrittenDataset(folder, database);
            dataset.findProcesses();
            for (Table<?> table : Tables.ALL) {
                if (manifest.tables().contains(table.name())) {
                    dataset.copy(table, builder);
                }
            }
            builder.publish(manifest);
        } catch (QueryException e) {
            String cause = String.valueOf(e.getMessage()).lines().findFirst().orElse("");
            throw new InputException("cannot read " + folder + " (" + cause + ")" + ADVICE, e);
        }
        return Dataset.open(output);
    }

    private Inventory inventory(Table<?> table) throws InputException {
        Inventory inventory = inventories.get(table.name());
        if (inventory == null) {
            throw new InputException(folder + " does not say which rows it had, as acct 0.2.0 or earlier wrote it;"
                    + " convert the recording again, and filter that dataset");
        }
        return inventory;
    }

    /** A process is gone if its row in `processes` is, or all its events. */
    private void findProcesses() throws IOException {
        Map<Long, Long> events = count(Tables.EVENTS, source(Tables.EVENTS));
        for (long process : count(Tables.PROCESSES, source(Tables.PROCESSES)).keySet()) {
            if (events.containsKey(process) || !inventory(Tables.EVENTS).rows().containsKey(process)) {
                kept.add(process);
            }
        }
        kept.retainAll(inventory(Tables.PROCESSES).rows().keySet());
        Collections.sort(kept);
        if (kept.isEmpty()) {
            throw new InputException(folder + " has no process left in both `processes` and `events`" + ADVICE);
        }
    }

    /** What reads a table's files, however they are named and nested; null if there are none. */
    private @Nullable String source(Table<?> table) throws IOException {
        StringJoiner files = new StringJoiner(", ");
        boolean partitioned = false;
        for (Path start : List.of(folder.resolve(table.name()), folder.resolve(table.name() + ".parquet"))) {
            try (Stream<Path> all =
                    Files.exists(start) ? Files.walk(start, FileVisitOption.FOLLOW_LINKS) : Stream.empty()) {
                for (Path file : all.filter(Files::isRegularFile).sorted().toList()) {
                    String name = folder.relativize(file).toString();
                    // Spark leaves marks and checksums beside its files.
                    if (!name.contains("/.") && !name.contains("/_")) {
                        files.add(Catalog.pattern(UserPaths.spell(folder.toAbsolutePath()) + "/" + name));
                        partitioned |= name.contains("=");
                    }
                }
            }
        }
        if (files.length() == 0) {
            return null;
        }
        String source = "read_parquet([" + files + "], hive_partitioning = " + partitioned + ")";
        List<String> missing = new ArrayList<>(inventory(table).columns());
        missing.add(Table.ROW_INDEX);
        database.rows("DESCRIBE FROM " + source).forEach(column -> missing.remove(String.valueOf(column.get(0))));
        if (!missing.isEmpty()) {
            throw new InputException(
                    folder.resolve(table.name()) + " lacks the column " + Words.list(missing) + ADVICE);
        }
        return source;
    }

    private String process(Table<?> table) throws InputException {
        return "coalesce(" + (inventory(table).columns().contains(PROCESS) ? PROCESS : "NULL") + "::BIGINT, "
                + NO_PROCESS + ")";
    }

    private Map<Long, Long> count(Table<?> table, @Nullable String source) throws IOException {
        Map<Long, Long> counts = new HashMap<>();
        String query = "SELECT " + process(table) + ", count(*), count(DISTINCT " + Table.ROW_INDEX + ") FROM " + source
                + " GROUP BY ALL";
        for (List<@Nullable Object> row : source == null ? List.<List<@Nullable Object>>of() : database.rows(query)) {
            if (!Objects.equals(row.get(1), row.get(2))) {
                throw new InputException(
                        folder.resolve(table.name()) + " holds rows twice; remove the files that yours replace");
            }
            counts.put(cell(row.get(0)), cell(row.get(1)));
        }
        return counts;
    }

    private void requireWhole(Table<?> table, @Nullable String source) throws IOException {
        Map<Long, Long> found = count(table, source);
        for (long process : Stream.concat(Stream.of(NO_PROCESS), kept.stream()).toList()) {
            long has = found.getOrDefault(process, 0L);
            long had = inventory(table).rows().getOrDefault(process, 0L);
            if (has != had) {
                throw new InputException(folder.resolve(table.name()) + " has " + Words.number(has) + " of the "
                        + Words.count(had, "row") + " of "
                        + (process == NO_PROCESS ? "the whole run" : "process " + process) + ADVICE);
            }
        }
    }

    private void copy(Table<?> table, DatasetBuilder builder) throws IOException {
        String source = source(table);
        requireWhole(table, source);
        Inventory inventory = inventory(table);
        List<String> selects = new ArrayList<>();
        if (source != null) {
            selects.add("SELECT " + Catalog.columns(table, inventory.columns()::contains) + ", " + Table.ROW_INDEX
                    + "::BIGINT AS " + Table.ROW_INDEX + ", "
                    + process(table) + " AS owner FROM " + source + " WHERE owner IN (" + NO_PROCESS
                    + kept.stream().map(process -> ", " + process).collect(Collectors.joining()) + ")");
        }
        int processes = inventory(Tables.PROCESSES).rows().size();
        if (table.equals(Tables.HEALTH) && kept.size() < processes) {
            selects.add("SELECT * REPLACE ('missing_rank' AS problem, 'the dataset was filtered to " + kept.size()
                    + " of its " + processes + " processes' AS message) FROM (SELECT "
                    + Catalog.columns(table, name -> false) + ", -1 AS " + Table.ROW_INDEX + ", -1 AS owner)");
        }
        String order = " ORDER BY " + (inventory.byProcess() ? "owner, " : "") + Table.ROW_INDEX;
        try (TableFiles files = new TableFiles(table, builder, inventory.byProcess())) {
            if (!selects.isEmpty()) {
                database.query(String.join(" UNION ALL ", selects) + order, rows -> {
                    while (rows.next()) {
                        files.add(rows.row());
                    }
                });
            }
            files.moveTo(inventory.byProcess() ? kept.size() - 1 : 0);
        }
    }

    private static long cell(@Nullable Object value) {
        if (value instanceof Double real) {
            return Double.doubleToLongBits(real + 0.0);
        }
        return value instanceof Number number
                ? number.longValue()
                : value instanceof Boolean flag ? (flag ? 1 : 0) : Column.NULL;
    }

    /** One table's new files. Every process gets one, with rows or without. */
    private final class TableFiles implements AutoCloseable {
        private final Table<?> table;
        private final DatasetBuilder builder;
        private final boolean byProcess;
        private final int processColumn;
        private TableWriter writer;
        private int process;

        TableFiles(Table<?> table, DatasetBuilder builder, boolean byProcess) throws IOException {
            this.table = table;
            this.builder = builder;
            this.byProcess = byProcess;
            this.processColumn =
                    table.columns().stream().map(Column::name).toList().indexOf(PROCESS);
            this.writer = byProcess ? builder.open(table, 0) : builder.open(table);
        }

        void moveTo(int number) throws IOException {
            while (process < number) {
                writer.close();
                writer = builder.open(table, ++process);
            }
        }

        void add(List<@Nullable Object> row) throws IOException {
            int number = Collections.binarySearch(kept, cell(row.get(row.size() - 1)));
            moveTo(byProcess ? number : 0);
            for (int i = 0; i < table.columns().size(); i++) {
                long value = row.get(i) instanceof String text ? writer.textId(i, text) : cell(row.get(i));
                writer.set(i, i == processColumn && number >= 0 ? number : value);
            }
            writer.endRow();
        }

        @Override
        public void close() throws IOException {
            writer.close();
        }
    }
}
