package acct.cli.repl;

import acct.analyzers.Finding;
import acct.analyzers.Words;
import acct.cli.render.Terminal;
import acct.cli.render.TextReport;
import acct.cli.sql.Catalog;
import acct.cli.sql.Grid;
import acct.cli.sql.Sql;
import acct.cli.sql.SqlSession;
import acct.formats.dataset.Names;
import acct.formats.dataset.ProcessRow;
import acct.formats.dataset.Table;
import acct.formats.dataset.Tables;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The lists that the REPL's commands print. */
final class ReplListings {
    private final SqlSession session;
    private final Terminal page;
    private final int width;
    private final List<List<String>> rows = new ArrayList<>();

    ReplListings(SqlSession session, Terminal page, int width) {
        this.session = session;
        this.page = page;
        this.width = width;
    }

    void help() throws IOException {
        for (ReplAction action : ReplAction.values()) {
            add(action.usage(), action.description());
        }
        print("command", "what it does");
        page.line("Anything else is SQL, which ends with `;`. Tab completes; Ctrl-C cancels.");
    }

    void traces() throws IOException {
        SqlSession.Trace current = session.current();
        for (SqlSession.Trace trace : session.traces()) {
            List<ProcessRow> processes = trace.dataset().all(Tables.PROCESSES);
            add(
                    trace.name() + (trace.equals(current) ? " (current)" : ""),
                    trace.path(),
                    Words.count(processes.stream().mapToLong(ProcessRow::events).sum(), "event") + " of "
                            + Words.count(processes.size(), "process"));
        }
        print("name", "trace", "size");
    }

    void tables() throws IOException {
        Tables.ALL.forEach(table -> add(table.name(), table.description()));
        print("table", "a row is");
        page.line("");
        Catalog.views().forEach(view -> add(view.name(), view.description()));
        for (List<?> own : session.database()
                .rows("SELECT table_name FROM information_schema.tables WHERE table_schema = 'main' ORDER BY 1")) {
            add(own.get(0), "your own");
        }
        print("view", "shows");
    }

    void describe(String name) throws IOException {
        List<String> parts = List.of(name.split("\\.", -1));
        Map<String, String> meanings = new HashMap<>();
        for (Table<?> table : Tables.ALL) {
            if (table.name().equalsIgnoreCase(parts.get(parts.size() - 1))) {
                for (int i = 0; i < table.columns().size(); i++) {
                    meanings.put(table.columns().get(i).name(), table.describe(i));
                }
            }
        }
        for (List<?> column : session.database()
                .rows(parts.stream().map(Sql::identifier).collect(Collectors.joining(".", "DESCRIBE ", "")))) {
            add(column.get(0), column.get(1), meanings.getOrDefault(String.valueOf(column.get(0)), ""));
        }
        print("column", "type", meanings.isEmpty() ? "" : "meaning");
    }

    void findings() throws IOException {
        for (Finding finding : session.report(session.current()).findings()) {
            add(
                    rows.size() + 1,
                    Names.of(finding.severity()) + "[" + finding.check().id() + "]",
                    TextReport.where(finding.location()),
                    finding.message());
        }
        if (rows.isEmpty()) {
            page.line("no findings");
        } else {
            print("#", "finding", "where", "message");
        }
    }

    private void add(@Nullable Object... cells) {
        rows.add(Arrays.stream(cells)
                .map(cell -> Terminal.safe(String.valueOf(cell)))
                .toList());
    }

    private void print(String... names) throws IOException {
        new Grid(List.of(names), width, page.out()).write(rows);
        rows.clear();
    }
}
