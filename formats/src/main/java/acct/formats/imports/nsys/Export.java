package acct.formats.imports.nsys;

import acct.formats.InputException;
import acct.formats.imports.input.ImportProgress;
import com.carrotsearch.hppc.LongObjectHashMap;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.sqlite.ProgressHandler;
import org.sqlite.SQLiteConfig;
import org.sqlite.SQLiteErrorCode;

/** An open export. Its tables exist only if they have rows, and its columns vary with the version. */
final class Export {
    private static final int MOST_CACHED = 1 << 16;
    private static final int STEPS_PER_REPORT = 100_000;
    private static final int USUAL_STEPS_PER_ROW = 60;

    final Path file;
    private final Connection connection;
    private final Map<String, Set<String>> columns = new HashMap<>();
    private final LongObjectHashMap<String> strings = new LongObjectHashMap<>();

    interface Task<T> {
        void take(T input) throws SQLException, IOException;
    }

    private Export(Path file, Connection connection) throws SQLException, IOException {
        this.file = file;
        this.connection = connection;
        // Views are left out: one could run any query of the file's author.
        forEach(
                "SELECT t.name, c.name FROM sqlite_master t, pragma_table_info(t.name) c WHERE t.type = 'table' AND t.rootpage > 0",
                row -> columns.computeIfAbsent(row.getString(1), any -> new HashSet<>())
                        .add(row.getString(2)));
        if (has("StringTable")) {
            throw new InputException(
                    file + " is a profile of nvprof; profile the program with `nsys profile --trace openacc,cuda`");
        } else if (!has("StringIds")) {
            throw new InputException(
                    file + " is an SQLite database, but no export of Nsight Systems: it has no table StringIds");
        }
    }

    static void read(Path file, Task<Export> task) throws IOException {
        SQLiteConfig config = new SQLiteConfig();
        config.setReadOnly(true);
        config.setTempStore(SQLiteConfig.TempStore.FILE);
        // As immutable, it needs no locks, which parallel file systems may lack.
        try (Connection connection =
                config.createConnection("jdbc:sqlite:" + file.toAbsolutePath().toUri() + "?immutable=1")) {
            task.take(new Export(file, connection));
        } catch (SQLException e) {
            int code = e.getErrorCode();
            String cause = String.valueOf(e.getMessage()).replaceFirst("(?s)^\\[\\w+][^(]*\\((.*)\\)$", "$1");
            String advice = code == SQLiteErrorCode.SQLITE_FULL.code
                    ? "sorting it needs room in $TMPDIR"
                    : code == SQLiteErrorCode.SQLITE_ERROR.code
                            ? "its schema is not one that acct knows"
                            : "if it is cut short or damaged, export it again";
            throw new InputException("cannot read " + file + ": " + cause + "; " + advice, e);
        }
    }

    /** Most of the time passes in a sort that gives no rows, so the steps of SQLite's machine are counted. */
    void report(long rows, ImportProgress progress) throws SQLException {
        long expected = rows * USUAL_STEPS_PER_ROW / STEPS_PER_REPORT;
        ImportProgress byReport = progress.in(expected);
        ProgressHandler.setHandler(connection, STEPS_PER_REPORT, new ProgressHandler() {
            private long reports;

            @Override
            protected int progress() {
                byReport.advance(reports++ < expected ? 1 : 0);
                return 0;
            }
        });
    }

    boolean has(String table) {
        return columns.containsKey(table);
    }

    /** The column's name, or an expression that stands for it where it is missing. */
    String column(String table, String column, String otherwise) {
        return columns.getOrDefault(table, Set.of()).contains(column) ? column : otherwise;
    }

    void execute(String sql) throws SQLException {
        try (Statement statement = connection.createStatement()) {
            statement.execute(sql);
        }
    }

    void forEach(String sql, Task<ResultSet> task) throws SQLException, IOException {
        try (Statement statement = connection.createStatement();
                ResultSet rows = statement.executeQuery(sql)) {
            while (rows.next()) {
                task.take(rows);
            }
        }
    }

    /** Null if there is none, or if it is the tool's word for none. */
    @Nullable
    String string(long id) throws SQLException {
        String text = id < 0 ? "" : strings.get(id);
        if (text == null) {
            try (PreparedStatement query =
                    connection.prepareStatement("SELECT substr(value, 1, 4096) FROM StringIds WHERE id = ?")) {
                query.setLong(1, id);
                try (ResultSet row = query.executeQuery()) {
                    text = row.next() ? Objects.requireNonNullElse(row.getString(1), "") : "";
                }
            }
            if (strings.size() == MOST_CACHED) {
                strings.clear();
            }
            strings.put(id, text);
        }
        return text.isEmpty() || text.equals("<Unknown>") ? null : text;
    }
}
