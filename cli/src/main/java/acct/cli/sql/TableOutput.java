package acct.cli.sql;

import acct.analyzers.Words;
import java.io.IOException;
import java.io.Writer;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;

/** A result for people, with units. */
public final class TableOutput {
    /** The rows that are held back to choose the columns' widths. */
    private static final int CHUNK = 1000;

    private TableOutput() {}

    /** Streams the rows; {@code tidy} makes one line of a cell's text fit to print. */
    public static void write(QueryResult result, Writer out, int width, UnaryOperator<String> tidy) throws IOException {
        result.expectFewRows();
        List<Units> units = result.names().stream().map(Units::of).toList();
        boolean isPlan = result.names().equals(List.of("explain_key", "explain_value"));
        Grid grid =
                new Grid(result.names().stream().map(name -> text(name, tidy)).toList(), width, out);
        List<List<String>> rows = new ArrayList<>();
        long count = 0;
        while (result.next()) {
            List<String> row = new ArrayList<>();
            for (Object cell : result.row()) {
                if (cell instanceof Number number) {
                    grid.alignRight(row.size());
                    row.add(units.get(row.size()).show(number));
                } else {
                    row.add(cell == null ? "NULL" : text(Cells.text(cell), tidy));
                }
            }
            if (isPlan) {
                out.write(row.get(1) + "\n");
                continue;
            }
            rows.add(row);
            if (++count % CHUNK == 0) {
                grid.write(rows);
                rows.clear();
            }
        }
        if (!isPlan) {
            if (count == 0 || !rows.isEmpty()) {
                grid.write(rows);
            }
            out.write("(" + Words.count(count, "row") + ")\n");
        }
    }

    private static String text(String cell, UnaryOperator<String> tidy) {
        String spaced = cell.replace("\t", "    ");
        return spaced.indexOf('\n') < 0
                ? tidy.apply(spaced)
                : spaced.lines().map(tidy).collect(Collectors.joining("\n"));
    }
}
