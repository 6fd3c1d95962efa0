package acct.cli.commands;

import static java.nio.charset.StandardCharsets.UTF_8;

import acct.cli.batch.ExitStatus;
import acct.cli.batch.Traces;
import acct.cli.render.Terminal;
import acct.cli.sql.ArrowMemory;
import acct.cli.sql.QueryException;
import acct.cli.sql.Sql;
import acct.cli.sql.SqlFormat;
import acct.cli.sql.SqlSession;
import acct.formats.InputException;
import acct.formats.dataset.Dataset;
import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        description = "Run a query, in DuckDB's SQL, on a trace.",
        customSynopsis = "acct sql [TRACE] QUERY [--format table|csv|json|arrow]",
        footer = {
            "",
            "  acct sql \"SHOW TABLES\"                  the tables and views",
            "  acct sql \"DESCRIBE events\"              a table's columns",
            "  acct sql \"FROM directive_times LIMIT 5\" where the host's time went"
        })
final class SqlCommand implements Callable<Integer> {
    private final Terminal terminal;

    @Parameters(
            arity = "1..2",
            paramLabel = "[TRACE] QUERY",
            hideParamSyntax = true,
            description = {Traces.PARAMETER, "A QUERY of - is read from standard input."})
    List<String> words;

    @Option(
            names = "--format",
            paramLabel = "FORMAT",
            description = "table (the default, with units), csv, json, or arrow (an IPC stream).")
    SqlFormat format = SqlFormat.TABLE;

    SqlCommand(Terminal terminal) {
        this.terminal = terminal;
    }

    @Override
    public Integer call() throws IOException {
        if (format != SqlFormat.TABLE) {
            ArrowMemory.startEarly();
        }
        String query = query(words.get(words.size() - 1));
        int width = width();
        if (format == SqlFormat.ARROW && width != SqlFormat.UNLIMITED) {
            throw new InputException("an Arrow stream is not for a terminal; send it to a file or a pipe");
        }
        Path trace = Traces.orDefault(words.size() == 2 ? RawArguments.path(words.get(0)) : null);
        Dataset dataset = new Traces(terminal).open(trace, null);
        try (SqlSession session = new SqlSession(terminal)) {
            session.add(trace, dataset, null);
            session.query(query, result -> format.write(result, SqlFormat.standardOutput(), width));
        } catch (QueryException problem) {
            SqlSession.explain(problem, "", terminal);
            return ExitStatus.BAD_INPUT;
        } catch (IOException | UncheckedIOException problem) {
            if (!SqlFormat.isReaderGone(problem)) {
                throw problem;
            }
        }
        return 0;
    }

    private static String query(String word) throws IOException {
        String query = word.equals("-") ? Sql.withoutMark(new String(System.in.readAllBytes(), UTF_8)) : word;
        if (query.isBlank() || new File(word).exists()) {
            throw new InputException("the query is missing; try `acct sql [TRACE] \"SHOW TABLES\"`, or `acct repl`");
        }
        return query;
    }

    /** The launcher passes what `stty size` prints, which is zeros for a terminal that does not know. */
    private static int width() {
        if (!System.getProperty("acct.terminals", "").contains("1")) {
            return SqlFormat.UNLIMITED;
        }
        String columns = System.getProperty("acct.size", "").replaceFirst(".* ", "");
        return columns.matches("[1-9]\\d{0,4}") ? Integer.parseInt(columns) : SqlFormat.USUAL_WIDTH;
    }
}
