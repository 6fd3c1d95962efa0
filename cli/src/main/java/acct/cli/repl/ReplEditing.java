package acct.cli.repl;

import acct.cli.batch.AnalysisOptions;
import acct.cli.render.Terminal;
import acct.cli.sql.Sql;
import acct.cli.sql.SqlSession;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import org.jline.builtins.Completers;
import org.jline.reader.Candidate;
import org.jline.reader.Completer;
import org.jline.reader.EOFError;
import org.jline.reader.Highlighter;
import org.jline.reader.LineReader;
import org.jline.reader.ParsedLine;
import org.jline.reader.Parser;
import org.jline.reader.impl.DefaultParser;
import org.jline.utils.AttributedString;
import org.jline.utils.AttributedStringBuilder;
import org.jline.utils.AttributedStyle;
import picocli.CommandLine;

/** What the line editor knows of the language: when an entry is finished, its colours, and its completions. */
final class ReplEditing implements Parser, Highlighter, Completer {
    /** DuckDB's own list holds hundreds more, among them many of acct's column names. */
    private static final Set<String> KEYWORDS =
            Set.of(("ALL AND AS ASC BETWEEN BY CASE COPY CREATE DESC DESCRIBE DISTINCT"
                            + " DROP ELSE END EXCEPT EXCLUDE EXISTS EXPLAIN FALSE FILTER FROM FULL GROUP HAVING IN INSERT"
                            + " INTO IS JOIN LEFT LIKE LIMIT NOT NULL OFFSET ON OR ORDER OVER PARTITION PIVOT QUALIFY SELECT"
                            + " SET SHOW SUMMARIZE TABLE THEN TO TRUE UNION USING VALUES VIEW WHEN WHERE WITH")
                    .split(" ", -1));

    private final SqlSession session;
    private final boolean colour;
    private final Parser commands = new DefaultParser();
    private final Parser sql = new DefaultParser() {
        @Override
        public boolean isDelimiterChar(CharSequence text, int at) {
            return !Character.isLetterOrDigit(text.charAt(at)) && text.charAt(at) != '_' && text.charAt(at) != '.';
        }
    }.quoteChars(new char[0]).escapeChars(null);

    ReplEditing(SqlSession session, boolean colour) {
        this.session = session;
        this.colour = colour;
    }

    @Override
    public ParsedLine parse(String line, int cursor, ParseContext context) {
        if (context == ParseContext.ACCEPT_LINE && !Repl.isComplete(line)) {
            throw new EOFError(-1, -1, "the statement has no semicolon yet");
        }
        return (Repl.isCommand(line) ? commands : sql).parse(line, cursor, ParseContext.COMPLETE);
    }

    /** A backslash in SQL is text. */
    @Override
    public boolean isEscapeChar(char c) {
        return false;
    }

    @Override
    public AttributedString highlight(LineReader reader, String line) {
        AttributedStringBuilder styled = new AttributedStringBuilder();
        for (Sql.Token token : Sql.tokens(line)) {
            AttributedStyle style = colour && !Repl.isCommand(line) ? style(token) : AttributedStyle.DEFAULT;
            styled.append(token.text().replaceAll("[\\p{Cc}&&[^\n]]", " "), style);
        }
        return styled.toAttributedString();
    }

    private static AttributedStyle style(Sql.Token token) {
        return switch (token.kind()) {
            case COMMENT -> AttributedStyle.DEFAULT.faint();
            case STRING -> AttributedStyle.DEFAULT.foreground(AttributedStyle.GREEN);
            case NUMBER -> AttributedStyle.DEFAULT.foreground(AttributedStyle.MAGENTA);
            case WORD ->
                KEYWORDS.contains(token.text().toUpperCase(Locale.ROOT))
                        ? AttributedStyle.BOLD.foreground(AttributedStyle.BLUE)
                        : AttributedStyle.DEFAULT;
            default -> AttributedStyle.DEFAULT;
        };
    }

    @Override
    public void complete(LineReader reader, ParsedLine line, List<Candidate> candidates) {
        Collection<String> words;
        if (!Repl.isCommand(line.line())) {
            words = names(line);
        } else if (line.wordIndex() == 0) {
            words = Arrays.stream(ReplAction.values()).map(ReplAction::word).toList();
        } else {
            words = switch (ReplAction.named(line.words().get(0)).orElse(ReplAction.HELP)) {
                case OPEN -> {
                    new Completers.FileNameCompleter().complete(reader, line, candidates);
                    yield List.of();
                }
                case USE ->
                    session.traces().stream().map(SqlSession.Trace::name).toList();
                case DESCRIBE -> columnsByTable().keySet();
                case ANALYZE ->
                    new CommandLine(new AnalysisOptions())
                            .getCommandSpec()
                            .optionsMap()
                            .keySet();
                case FORMAT -> List.of("table", "csv", "json");
                default -> List.of();
            };
        }
        boolean addsBlank = Repl.isCommand(line.line());
        words.forEach(word -> candidates.add(new Candidate(word, word, null, null, null, null, addsBlank)));
    }

    /** Tables where one must come; elsewhere keywords, and the columns of the tables named so far, or of all. */
    private Collection<String> names(ParsedLine line) {
        Map<String, List<String>> tables = columnsByTable();
        String word = line.word().substring(0, line.wordCursor());
        String qualifier = word.substring(0, word.lastIndexOf('.') + 1);
        String previous = line.wordIndex() == 0 ? "" : line.words().get(line.wordIndex() - 1);
        Set<String> names = new TreeSet<>();
        if (previous.matches("(?i)from|join|describe|summarize")) {
            names.addAll(tables.keySet());
            if (qualifier.isEmpty() && session.traces().size() > 1) {
                session.traces().forEach(trace -> names.add(trace.name() + "."));
            }
        } else {
            for (String other : line.words()) {
                String table = other.substring(other.lastIndexOf('.') + 1).toLowerCase(Locale.ROOT);
                names.addAll(tables.getOrDefault(table, List.of()));
            }
            if (names.isEmpty()) {
                tables.values().forEach(names::addAll);
            }
            if (qualifier.isEmpty()) {
                boolean lower = !word.equals(word.toUpperCase(Locale.ROOT));
                KEYWORDS.forEach(keyword -> names.add(lower ? keyword.toLowerCase(Locale.ROOT) : keyword));
            }
        }
        return names.stream().map(name -> qualifier + name).toList();
    }

    private Map<String, List<String>> columnsByTable() {
        Map<String, List<String>> tables = new TreeMap<>();
        try {
            session.database().resume();
            for (List<?> row : session.database()
                    .rows("SELECT DISTINCT table_name, column_name FROM duckdb_columns() WHERE NOT internal")) {
                tables.computeIfAbsent(Terminal.safe(String.valueOf(row.get(0))), any -> new ArrayList<>())
                        .add(Terminal.safe(String.valueOf(row.get(1))));
            }
        } catch (IOException e) {
            // Nothing is offered; running the statement will say what is wrong.
        }
        return tables;
    }
}
