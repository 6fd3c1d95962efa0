package acct.cli.sql;

import acct.analyzers.Report;
import acct.cli.batch.AnalysisOptions;
import acct.cli.render.JsonReport;
import acct.cli.render.Terminal;
import acct.formats.InputException;
import acct.formats.dataset.Dataset;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import org.jspecify.annotations.Nullable;

/** The traces that are open for SQL, each in a schema of its own, and what the analyzers found in them. */
public final class SqlSession implements AutoCloseable {
    /** An open trace, with its path as the user named it. */
    public record Trace(String name, Path path, Dataset dataset) {}

    private static final Set<String> DUCKDB_NAMES =
            Set.of("main", "memory", "temp", "system", "information_schema", "pg_catalog");

    private final Terminal terminal;
    private final Database database = new Database();
    private final Map<String, Trace> traces = new LinkedHashMap<>();
    private final Map<String, Report> reports = new ConcurrentHashMap<>();
    private @Nullable Trace current;
    private volatile @Nullable Future<?> running;
    private volatile @Nullable IOException analysisFailure;

    public SqlSession(Terminal terminal) throws IOException {
        this.terminal = terminal;
        database.define(Catalog.REPORT_FUNCTION, this::reportAsJson);
    }

    public Database database() {
        return database;
    }

    public Collection<Trace> traces() {
        return traces.values();
    }

    public Trace current() throws InputException {
        if (current == null) {
            throw new InputException("no trace is open; use `.open TRACE`");
        }
        return current;
    }

    /** Adds a trace and makes it the current one. */
    public Trace add(Path path, Dataset dataset, @Nullable String wantedName) throws IOException {
        String name = wantedName == null ? freeName(path) : wantedName.toLowerCase(Locale.ROOT);
        if (isTaken(name)) {
            throw new InputException("the name `" + name + "` is taken");
        }
        Catalog.attach(database, dataset, name);
        traces.put(name, new Trace(name, path, dataset));
        return use(name);
    }

    private String freeName(Path path) {
        String stem = String.valueOf(path.toAbsolutePath().normalize().getFileName())
                .toLowerCase(Locale.ROOT)
                .replaceFirst("\\.[^.]*$", "")
                .replaceAll("\\W+", "_")
                .replaceFirst("^(?![a-z_])", "t");
        String name = stem;
        for (int n = 2; isTaken(name); n++) {
            name = stem + n;
        }
        return name;
    }

    private boolean isTaken(String name) {
        return traces.containsKey(name) || DUCKDB_NAMES.contains(name);
    }

    public Trace use(String name) throws IOException {
        Trace trace = trace(name.toLowerCase(Locale.ROOT));
        // The user's own tables go into `main`, and so stay in sight when the trace changes.
        database.execute("SET search_path = " + Sql.literal("main," + Sql.identifier(trace.name)));
        current = trace;
        return trace;
    }

    private Trace trace(String name) throws InputException {
        Trace trace = traces.get(name);
        if (trace == null) {
            throw new InputException("no open trace is named `" + name + "`; `.traces` lists them");
        }
        return trace;
    }

    /** Runs SQL. If the analyzers fail under it, that is the failure to report. */
    public void query(String sql, Database.Sink sink) throws IOException {
        analysisFailure = null;
        try {
            database.query(sql, sink);
        } catch (QueryException e) {
            throw Objects.requireNonNullElse(analysisFailure, e);
        }
    }

    /** The trace's latest analysis. The first is made here, with every analyzer. */
    public synchronized Report report(Trace trace) throws IOException {
        Report report = reports.get(trace.name);
        if (report == null) {
            report = analyze(trace, new AnalysisOptions());
            if (!report.skipped().isEmpty()) {
                terminal.message("some checks were skipped; the view `skipped` says which and why");
            }
        }
        return report;
    }

    public Report analyze(Trace trace, AnalysisOptions options) throws IOException {
        Report report = cancellably(() -> options.report(trace.dataset, options.baseline()));
        reports.put(trace.name, report);
        return report;
    }

    private String reportAsJson(String name) {
        try {
            StringWriter json = new StringWriter();
            JsonReport.write(report(trace(name)), new PrintWriter(json));
            return json.toString();
        } catch (IOException e) {
            analysisFailure = e;
            throw new UncheckedIOException(e);
        }
    }

    /** Does long work on another thread, whose next read of a file fails if it is cancelled. */
    public <T> T cancellably(Callable<T> work) throws IOException {
        FutureTask<T> task = new FutureTask<>(work);
        running = task;
        new Thread(task).start();
        try {
            return task.get();
        } catch (CancellationException | InterruptedException e) {
            throw new InterruptedIOException("cancelled");
        } catch (ExecutionException e) {
            Throwable cause = e.getCause() instanceof UncheckedIOException wrapped ? wrapped.getCause() : e.getCause();
            if (cause instanceof IOException failure) {
                throw failure;
            }
            throw new IllegalStateException(e);
        }
    }

    /** Stops whatever is running, from any thread. */
    public void cancel() {
        database.cancel();
        Future<?> task = running;
        if (task != null) {
            task.cancel(true);
        }
    }

    /** Prints DuckDB's message with its lines intact, so that its marker stays under the mistake. */
    public static void explain(QueryException problem, String prefix, Terminal terminal) {
        List<String> lines = String.valueOf(problem.getMessage()).lines().toList();
        terminal.message(prefix + lines.get(0));
        lines.stream().skip(1).map(Terminal::safe).forEach(terminal.err()::println);
        terminal.flush();
    }

    @Override
    public void close() throws IOException {
        database.close();
    }
}
