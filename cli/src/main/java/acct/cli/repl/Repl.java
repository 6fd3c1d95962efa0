package acct.cli.repl;

import static java.nio.charset.StandardCharsets.UTF_8;

import acct.analyzers.Finding;
import acct.analyzers.Report;
import acct.analyzers.Words;
import acct.cli.batch.AnalysisOptions;
import acct.cli.batch.ExitStatus;
import acct.cli.batch.Traces;
import acct.cli.render.Terminal;
import acct.cli.render.TextReport;
import acct.cli.sql.QueryException;
import acct.cli.sql.Sql;
import acct.cli.sql.SqlFormat;
import acct.cli.sql.SqlSession;
import acct.formats.InputException;
import acct.formats.dataset.Dataset;
import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jline.reader.Parser;
import org.jline.reader.impl.DefaultParser;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.ParameterException;

/** Carries out what is entered in the REPL: SQL, or one dot command. */
public final class Repl {
    enum Outcome {
        DONE,
        FAILED,
        READER_GONE,
        QUIT
    }

    private final SqlSession session;
    private final Terminal terminal;
    private SqlFormat format = SqlFormat.TABLE;

    public Repl(SqlSession session, Terminal terminal) {
        this.session = session;
        this.terminal = terminal;
    }

    static boolean isCommand(String entry) {
        return entry.stripLeading().startsWith(".");
    }

    public static boolean isComplete(String entry) {
        List<String> parts = parts(entry);
        String last = parts.isEmpty() ? "" : parts.get(parts.size() - 1);
        return isCommand(last) || Sql.isComplete(last);
    }

    /** Pasted text can hold several commands, with SQL between them. */
    public static List<String> parts(String entry) {
        List<String> parts = new ArrayList<>();
        StringBuilder sql = new StringBuilder();
        String open = "";
        for (String line : entry.lines().toList()) {
            if (isCommand(line) && open.isEmpty()) {
                parts.add(sql.toString());
                parts.add(line);
                sql.setLength(0);
            } else {
                sql.append(line).append('\n');
                open = Sql.leftOpen(open + line);
            }
        }
        parts.add(sql.toString());
        parts.removeIf(String::isBlank);
        return parts;
    }

    /** @param place begins an SQL error's message */
    Outcome run(String entry, OutputStream out, int width, String place) {
        session.database().resume();
        try {
            if (isCommand(entry)) {
                return command(entry.strip().replaceFirst("\\s*;$", ""), out, width);
            }
            for (String statement : Sql.statements(entry)) {
                session.query(statement, result -> format.write(result, out, width));
            }
            return Outcome.DONE;
        } catch (IOException | RuntimeException problem) {
            finish(out);
            if (session.database().resume()) {
                terminal.message("cancelled");
            } else if (SqlFormat.isReaderGone(problem)) {
                return Outcome.READER_GONE;
            } else if (problem instanceof QueryException mistake) {
                SqlSession.explain(mistake, place, terminal);
            } else if (problem instanceof ParameterException || problem instanceof InputException) {
                terminal.message(place + problem.getMessage());
            } else {
                ExitStatus.failure(terminal, problem);
                terminal.flush();
            }
            return Outcome.FAILED;
        }
    }

    /** What was written comes before the message, and a pager has to leave the screen first. */
    private static void finish(OutputStream out) {
        if (out instanceof ReplPager pager) {
            try {
                pager.close();
            } catch (IOException e) {
                // The first failure is the one to report.
            }
        }
    }

    private Outcome command(String line, OutputStream out, int width) throws IOException {
        List<String> words = new DefaultParser()
                .parse(line, line.length(), Parser.ParseContext.COMPLETE)
                .words();
        ReplAction action = ReplAction.named(words.get(0))
                .orElseThrow(() -> new InputException("there is no command " + words.get(0) + "; .help lists them"));
        List<String> arguments = words.subList(1, words.size());
        if (!action.takes(arguments.size())) {
            throw new InputException("usage: " + action.usage());
        }
        String first = arguments.isEmpty() ? "" : arguments.get(0);
        String second = arguments.size() < 2 ? null : arguments.get(1);
        StringWriter text = new StringWriter();
        Terminal page = terminal.withOut(new PrintWriter(text));
        ReplListings listings = new ReplListings(session, page, width);
        switch (action) {
            case OPEN -> open(expandHome(first), second);
            case USE -> session.use(first);
            case TRACES -> listings.traces();
            case TABLES -> listings.tables();
            case DESCRIBE -> listings.describe(first);
            case ANALYZE -> analyze(arguments, page);
            case FINDING -> {
                if (arguments.isEmpty()) {
                    listings.findings();
                } else {
                    finding(number(first), page);
                }
            }
            case TIMELINE -> new ReplTimeline(session, page).draw(second == null ? 0 : number(second), number(first));
            case FORMAT ->
                format = Stream.of(SqlFormat.TABLE, SqlFormat.CSV, SqlFormat.JSON)
                        .filter(known -> known.name().equalsIgnoreCase(first))
                        .findFirst()
                        .orElseThrow(() -> new InputException("usage: " + action.usage()));
            case HELP -> listings.help();
            case QUIT -> {
                return Outcome.QUIT;
            }
        }
        out.write(text.toString().getBytes(UTF_8));
        out.flush();
        return Outcome.DONE;
    }

    private void open(Path path, @Nullable String name) throws IOException {
        Dataset dataset = session.cancellably(() -> new Traces(terminal).open(path, null));
        terminal.message(
                "opened " + path + " as " + session.add(path, dataset, name).name());
    }

    private static Path expandHome(String path) {
        return Path.of(path.startsWith("~/") ? ReplConsole.home() + path.substring(1) : path);
    }

    private void analyze(List<String> arguments, Terminal page) throws IOException {
        AnalysisOptions options = new AnalysisOptions();
        new CommandLine(options).setCaseInsensitiveEnumValuesAllowed(true).parseArgs(arguments.toArray(String[]::new));
        if (options.sourceRoot != null) {
            throw new InputException("an open trace keeps its sources; use `acct convert --source-root`, then `.open`");
        }
        SqlSession.Trace trace = session.current();
        options.print(session.analyze(trace, options), trace.path(), page);
        if (!arguments.isEmpty()) {
            terminal.message("`findings` and .finding follow these options until the next .analyze");
        }
    }

    private void finding(long number, Terminal page) throws IOException {
        SqlSession.Trace trace = session.current();
        Report report = session.report(trace);
        if (number < 1 || number > report.findings().size()) {
            throw new InputException("there is no finding " + number + "; " + trace.name() + " has "
                    + Words.count(report.findings().size(), "finding"));
        }
        Finding finding = report.findings().get((int) number - 1);
        new TextReport(page, report, trace.path()).print(finding);
        Finding.Example example = finding.example();
        if (example != null && !example.seqs().isEmpty()) {
            new ReplTimeline(session, page).draw(example.process(), example.seqs());
        }
    }

    private static long number(String word) throws InputException {
        if (!word.matches("\\d{1,18}")) {
            throw new InputException("`" + word + "` is not a whole number");
        }
        return Long.parseLong(word);
    }
}
