package acct.formats.parquet;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.Arrays;
import java.util.List;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.ShrinkingMode;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What is written comes back, through our reader and through DuckDB. */
class RoundTripTest {
    @Property(tries = 30, seed = "1")
    void smallTables(@ForAll long seed, @ForAll @IntRange(max = 3000) int rows) throws Exception {
        assertRoundTrip(RandomTables.of(seed, rows));
    }

    @Property(tries = 4, seed = "2", shrinking = ShrinkingMode.OFF)
    void tablesOfSeveralPages(@ForAll long seed) throws Exception {
        assertRoundTrip(RandomTables.of(seed, 2 * Limits.PAGE_ROWS + 1000));
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 1, 2, 65, 128, 257, 258, Limits.PAGE_ROWS - 1, Limits.PAGE_ROWS, Limits.PAGE_ROWS + 1})
    void tablesThatEndAtABoundary(int rows) throws Exception {
        assertRoundTrip(RandomTables.of(rows, rows));
    }

    @ParameterizedTest
    @CsvSource({"1, 1", "7, 300", "56, 300", "7, 130000", "56, 130000", "2, 70000", "16, 200000"})
    void tablesWithPatterns(int patternedColumns, int rows) throws Exception {
        assertRoundTrip(RandomTables.of(patternedColumns + rows, rows), patternedColumns);
    }

    private static void assertRoundTrip(SampleTable table) throws IOException, SQLException {
        assertRoundTrip(table, 0);
    }

    private static void assertRoundTrip(SampleTable table, int patternedColumns) throws IOException, SQLException {
        Path file = Files.createTempFile("table", ".parquet");
        try (DuckDb duck = new DuckDb()) {
            table.assertReadFrom(
                    patternedColumns == 0 ? table.writeTo(file) : table.writePatternedTo(file, patternedColumns));
            for (int column = 0; column < table.cells.length; column++) {
                Column described = table.columns.get(column);
                Object[] expected = Arrays.stream(table.cells[column])
                        .mapToObj(cell -> boxed(described.type(), cell))
                        .toArray();
                String select = "SELECT " + described.name() + " FROM '" + file + "'";
                assertThat(Arrays.mismatch(duck.query(select).toArray(), expected))
                        .as("first wrong row of %s", described)
                        .isEqualTo(-1);
                assertFiltersAgree(duck, select, described.name());
            }
        } finally {
            Files.delete(file);
        }
    }

    /** Statistics that are too narrow would make DuckDB skip the extremes, or the NULLs. */
    private static void assertFiltersAgree(DuckDb duck, String select, String name) throws SQLException {
        duck.execute("CREATE OR REPLACE TABLE copy AS " + select);
        duck.execute("SET VARIABLE least = (SELECT min(" + name + ") FROM copy)");
        duck.execute("SET VARIABLE most = (SELECT max(" + name + ") FROM copy)");
        for (String test : List.of("<= getvariable('least')", ">= getvariable('most')", "IS NULL", "IS NOT NULL")) {
            String filter = " WHERE " + name + " " + test;
            assertThat(duck.query("SELECT count(*) FROM (" + select + filter + ")"))
                    .as(filter)
                    .isEqualTo(duck.query("SELECT count(*) FROM copy" + filter));
        }
    }

    private static Object boxed(Column.Type type, long cell) {
        if (cell == Column.NULL) {
            return null;
        }
        return switch (type) {
            case INTEGER -> Long.valueOf(cell);
            case TEXT -> SampleTable.text(cell);
            case BOOLEAN -> Boolean.valueOf(cell == 1);
            case REAL -> Double.valueOf(Double.longBitsToDouble(cell));
        };
    }
}
