package acct.cli.sql;

import static java.nio.charset.StandardCharsets.UTF_8;

import acct.formats.InputException;
import acct.formats.UserPaths;
import acct.formats.dataset.Dataset;
import acct.formats.dataset.Table;
import acct.formats.dataset.Tables;
import acct.formats.parquet.Column;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.StringJoiner;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Shows a dataset to DuckDB: a schema with a view of each table's files, and the views of views.sql over them. */
public final class Catalog {
    /** The function from a schema's name to its findings in JSON, which whoever attaches a dataset defines. */
    public static final String REPORT_FUNCTION = "acct_report";

    private static final Pattern VIEW =
            Pattern.compile("^-- ([^\n]+)\nCREATE VIEW (\\w+) AS\n([^;]+);", Pattern.MULTILINE);

    public record View(String name, String description, String query) {}

    private Catalog() {}

    public static List<View> views() throws IOException {
        try (InputStream stream = Objects.requireNonNull(Catalog.class.getResourceAsStream("views.sql"))) {
            return VIEW.matcher(new String(stream.readAllBytes(), UTF_8))
                    .results()
                    .map(view -> new View(view.group(2), view.group(1), view.group(3)))
                    .toList();
        }
    }

    /** Attaches all of the dataset, or nothing. */
    public static void attach(Database database, Dataset dataset, String name) throws IOException {
        String schema = Sql.identifier(name);
        database.execute("CREATE SCHEMA " + schema);
        try {
            StringBuilder script = new StringBuilder();
            selects(database, dataset).forEach((table, select) -> script.append(view(schema, table.name(), select)));
            for (View view : views()) {
                script.append(view(schema, view.name, view.query.replace("$trace", Sql.literal(name))));
            }
            database.execute(script.toString());
        } catch (QueryException e) {
            database.execute("DROP SCHEMA " + schema + " CASCADE");
            String cause = String.valueOf(e.getMessage()).lines().findFirst().orElse("");
            throw new InputException("cannot read " + dataset.folder() + " (" + cause + "); convert it again", e);
        }
    }

    private static String view(String schema, String name, String query) {
        return "CREATE VIEW " + schema + "." + Sql.identifier(name) + " AS " + query + ";\n";
    }

    /** The query that reads each table in place. A table that is newer than the dataset is empty, and a column NULL. */
    static Map<Table<?>, String> selects(Database database, Dataset dataset) throws IOException {
        Map<Table<?>, List<Path>> files = new LinkedHashMap<>();
        for (Table<?> table : Tables.ALL) {
            files.put(table, dataset.files(table));
        }
        List<Path> firstFiles =
                files.values().stream().flatMap(all -> all.stream().limit(1)).toList();
        Set<String> stored = new HashSet<>();
        database.rows("SELECT string_split(file_name, '/')[-2], name FROM parquet_schema(" + patterns(firstFiles) + ")")
                .forEach(column -> stored.add(column.get(0) + "." + column.get(1)));
        Map<Table<?>, String> selects = new LinkedHashMap<>();
        files.forEach((table, paths) -> selects.put(table, select(table, paths, stored)));
        return selects;
    }

    private static String select(Table<?> table, List<Path> files, Set<String> stored) {
        String columns = "SELECT " + columns(table, name -> stored.contains(table.name() + "." + name));
        // Otherwise a folder named like "n=4" would become a column.
        return columns
                + (files.isEmpty()
                        ? " WHERE false"
                        : " FROM read_parquet(" + patterns(files) + ", hive_partitioning = false)");
    }

    /** The table's columns in their types, with NULL for those that its files lack. */
    static String columns(Table<?> table, Predicate<String> isStored) {
        StringJoiner columns = new StringJoiner(", ");
        for (Column column : table.columns()) {
            String name = Sql.identifier(column.name());
            columns.add((isStored.test(column.name()) ? name : "NULL") + "::" + type(column.type()) + " AS " + name);
        }
        return columns.toString();
    }

    private static String patterns(List<Path> files) {
        return files.stream().map(Catalog::pattern).collect(Collectors.joining(", ", "[", "]"));
    }

    private static String pattern(Path file) {
        Path table = Objects.requireNonNull(file.toAbsolutePath().getParent());
        Path dataset = Objects.requireNonNull(table.getParent());
        return pattern(UserPaths.spell(dataset) + "/" + table.getFileName() + "/" + file.getFileName());
    }

    /** DuckDB expands patterns in a path. It cannot match across a backslash, and then takes the path as it is. */
    static String pattern(String path) {
        return Sql.literal(path.contains("\\") ? path : path.replaceAll("[*?\\[]", "[$0]"));
    }

    private static String type(Column.Type type) {
        return switch (type) {
            case INTEGER -> "BIGINT";
            case BOOLEAN -> "BOOLEAN";
            case REAL -> "DOUBLE";
            case TEXT -> "VARCHAR";
        };
    }
}
