package acct.cli.sql;

import acct.formats.InputException;
import acct.formats.dataset.DatasetBuilder;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Properties;
import java.util.concurrent.locks.Lock;
import java.util.function.Function;
import org.duckdb.DuckDBChunkedResult;
import org.duckdb.DuckDBConnection;
import org.duckdb.DuckDBDriver;
import org.duckdb.DuckDBFunctions;
import org.duckdb.DuckDBPreparedStatement;
import org.duckdb.DuckDBResultSet;
import org.jspecify.annotations.Nullable;

/** An embedded DuckDB that can reach local files and nothing else. One query runs at a time. */
public final class Database implements AutoCloseable {
    private final DuckDBConnection connection;
    private volatile boolean cancelled;

    /** Takes a query's result. */
    public interface Sink {
        void accept(QueryResult result) throws IOException;
    }

    public Database() throws IOException {
        connection = connect();
        // By default, a large sort spills into the current folder.
        String spill = System.getenv().getOrDefault("TMPDIR", System.getProperty("java.io.tmpdir")) + "/acct-sql-";
        execute("SET temp_directory = " + Sql.literal(spill) + " || uuid();"
                + "SET allowed_directories = ['/']; SET enable_external_access = false");
        Path folder = Path.of(String.valueOf(
                rows("SELECT current_setting('temp_directory')").get(0).get(0)));
        Runtime.getRuntime().addShutdownHook(new Thread(() -> removeSpill(folder)));
    }

    /** DuckDB does this itself unless a signal ends the process. */
    private void removeSpill(Path folder) {
        try {
            if (Files.exists(folder)) {
                cancel();
                DatasetBuilder.deleteTree(folder);
            }
        } catch (IOException | UncheckedIOException e) {
            // The system cleans its temporary folder.
        }
    }

    private static DuckDBConnection connect() throws IOException {
        Properties settings = new Properties();
        settings.setProperty(DuckDBDriver.JDBC_STREAM_RESULTS, "true");
        settings.setProperty("autoinstall_known_extensions", "false");
        settings.setProperty("autoload_known_extensions", "false");
        skipFlightRecorder();
        try {
            return (DuckDBConnection) new DuckDBDriver().connect("jdbc:duckdb:", settings);
        } catch (SQLException e) {
            throw new QueryException(e);
        } catch (LinkageError e) {
            throw new InputException(
                    "DuckDB does not load here; it needs Linux with glibc on x86-64 or AArch64 ("
                            + Objects.requireNonNullElse(e.getCause(), e).getMessage() + ")",
                    e);
        }
    }

    /**
     * The driver would set up Java's Flight Recorder, which makes a small query take over a quarter longer. It has no
     * setting for that, -XX:-FlightRecorder saves nothing, and --limit-modules turns off the class archive.
     */
    private static void skipFlightRecorder() {
        try {
            Field initialized = Class.forName("org.duckdb.DuckDBMemoryMonitor").getDeclaredField("initialized");
            initialized.setAccessible(true);
            initialized.setBoolean(null, true);
        } catch (ReflectiveOperationException | NoClassDefFoundError e) {
            // This Java has no Flight Recorder.
        }
    }

    public void execute(String sql) throws IOException {
        query(sql, result -> {});
    }

    /** Runs statements, and streams the last one's result, if it has one. */
    public void query(String sql, Sink sink) throws IOException {
        try (Statement statement = connection.createStatement()) {
            if (statement.execute(sql)) {
                try (DuckDBResultSet rows = (DuckDBResultSet) statement.getResultSet();
                        QueryResult result = new QueryResult(rows, () -> cancelled)) {
                    sink.accept(result);
                }
            }
        } catch (SQLException e) {
            throw new QueryException(withCause(e, sql));
        }
    }

    /**
     * Of a streamed query that fails before its first rows are taken, the driver says only that there is no result. Its
     * other interface does tell, so the query runs again there.
     */
    private SQLException withCause(SQLException failure, String sql) {
        if (cancelled || !String.valueOf(failure.getMessage()).endsWith("Invalid result set")) {
            return failure;
        }
        List<String> statements = Sql.statements(sql);
        try (var again = (DuckDBPreparedStatement) connection.prepareStatement(statements.get(statements.size() - 1));
                DuckDBChunkedResult result = again.query()) {
            while (result.nextChunk()) {
                // Only the error is of interest.
            }
            return failure;
        } catch (SQLException cause) {
            return cause;
        }
    }

    /** A small result, whole. */
    public List<List<@Nullable Object>> rows(String sql) throws IOException {
        List<List<@Nullable Object>> rows = new ArrayList<>();
        query(sql, result -> {
            result.expectFewRows();
            while (result.next()) {
                rows.add(result.row());
            }
        });
        return rows;
    }

    /** Adds a function from text to text, which DuckDB calls only while a query needs its value. */
    public void define(String name, Function<String, String> function) throws IOException {
        try (var builder = DuckDBFunctions.scalarFunction()) {
            builder.withName(name)
                    .withParameter(String.class)
                    .withReturnType(String.class)
                    .withFunction(function)
                    .withVolatile()
                    .register(connection);
        } catch (SQLException e) {
            throw new QueryException(e);
        }
    }

    /** Stops the running query, from any thread. */
    public void cancel() {
        cancelled = true;
        try {
            // The only public way is Statement.cancel, which does nothing once the first rows have come.
            Method interrupt = DuckDBConnection.class.getDeclaredMethod("interrupt");
            interrupt.setAccessible(true);
            Field field = DuckDBConnection.class.getDeclaredField("connRefLock");
            field.setAccessible(true);
            Lock lock = (Lock) field.get(connection);
            lock.lock();
            try {
                if (!connection.isClosed()) {
                    interrupt.invoke(connection);
                }
            } finally {
                lock.unlock();
            }
        } catch (ReflectiveOperationException | SQLException e) {
            throw new LinkageError("cannot interrupt DuckDB", e);
        }
    }

    /** Lets queries run again, and says whether they had been cancelled. */
    public boolean resume() {
        boolean was = cancelled;
        cancelled = false;
        return was;
    }

    @Override
    public void close() throws IOException {
        try {
            connection.close();
        } catch (SQLException e) {
            throw new QueryException(e);
        }
    }
}
