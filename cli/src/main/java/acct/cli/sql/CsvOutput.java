package acct.cli.sql;

import de.siegmar.fastcsv.writer.CsvWriter;
import de.siegmar.fastcsv.writer.LineDelimiter;
import de.siegmar.fastcsv.writer.QuoteStrategy;
import java.io.IOException;
import java.io.Writer;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** CSV in which numbers are bare, NULL is empty, and text is quoted and cannot be taken for a formula. */
public final class CsvOutput implements QuoteStrategy {
    private static final String FORMULA_STARTS = "=+-@\uff1d\uff0b\uff0d\uff20";

    private final boolean[] quoted;

    private CsvOutput(int columns) {
        quoted = new boolean[columns];
    }

    public static void write(QueryResult result, Writer out) throws IOException {
        CsvOutput output = new CsvOutput(result.names().size());
        CsvWriter csv = CsvWriter.builder()
                .lineDelimiter(LineDelimiter.LF)
                .quoteStrategy(output)
                .build(out);
        csv.writeRecord(output.fields(result.names(), true));
        while (result.next()) {
            csv.writeRecord(output.fields(result.row(), false));
        }
        csv.flush();
    }

    private @Nullable String[] fields(List<? extends @Nullable Object> cells, boolean header) {
        @Nullable String[] fields = new String[quoted.length];
        for (int column = 0; column < fields.length; column++) {
            Object cell = cells.get(column);
            if (cell != null) {
                String text = Cells.text(cell);
                quoted[column] = header ? !text.matches("\\w+") : !(cell instanceof Number || cell instanceof Boolean);
                fields[column] = quoted[column] ? defuse(text) : text;
            }
        }
        return fields;
    }

    /** Spreadsheets evaluate a formula even in quotes, and some skip blanks before it. */
    static String defuse(String text) {
        String start = text.stripLeading();
        return !start.isEmpty() && FORMULA_STARTS.indexOf(start.charAt(0)) >= 0 ? "'" + text : text;
    }

    @Override
    public boolean quoteEmpty(int line, int column) {
        return true;
    }

    @Override
    public boolean quoteValue(int line, int column, String value) {
        return quoted[column];
    }
}
