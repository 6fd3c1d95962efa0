package acct.cli.sql;

import static java.nio.charset.StandardCharsets.UTF_8;

import acct.formats.InputException;
import acct.formats.dataset.Dataset;
import acct.formats.dataset.Table;
import acct.formats.dataset.Tables;
import acct.formats.parquet.Column;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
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
        StringBuilder script = new StringBuilder();
        for (Table<?> table : Tables.ALL) {
            script.append(view(schema, table.name(), select(dataset, table)));
        }
        for (View view : views()) {
            script.append(view(schema, view.name, view.query.replace("$trace", Sql.literal(name))));
        }
        database.execute("CREATE SCHEMA " + schema);
        try {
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

    /** The query that reads a table in place. A table that is newer than the dataset is empty. */
    public static String select(Dataset dataset, Table<?> table) throws IOException {
        List<Path> files = dataset.files(table);
        if (files.isEmpty()) {
            return table.columns().stream()
                    .map(column -> "NULL::" + type(column.type()) + " AS " + Sql.identifier(column.name()))
                    .collect(Collectors.joining(", ", "SELECT ", " WHERE false"));
        }
        // Otherwise a folder named like "n=4" would become a column.
        return files.stream()
                .map(Catalog::pattern)
                .collect(Collectors.joining(", ", "FROM read_parquet([", "], hive_partitioning = false)"));
    }

    /** DuckDB expands patterns in a path. It cannot match across a backslash, and then takes the path as it is. */
    private static String pattern(Path file) {
        String path = file.toAbsolutePath().toString();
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
