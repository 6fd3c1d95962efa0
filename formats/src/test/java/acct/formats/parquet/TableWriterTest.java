package acct.formats.parquet;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import acct.formats.InputException;
import com.github.luben.zstd.ZstdDecompressCtx;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class TableWriterTest {
    private static final int GROUP = PagePipeline.ROW_GROUP_ROWS;
    private static final Column NUMBER = new Column("n", Column.Type.INTEGER);
    private static final Column TEXT = new Column("t", Column.Type.TEXT);

    @TempDir
    Path directory;

    private Path file() {
        return directory.resolve("table.parquet");
    }

    private List<Object> chunkMetadata(String expression) throws Exception {
        try (DuckDb duck = new DuckDb()) {
            return duck.query("SELECT " + expression + " FROM parquet_metadata('" + file()
                    + "') ORDER BY row_group_id, column_id");
        }
    }

    @ParameterizedTest
    @ValueSource(ints = {GROUP, GROUP + 1})
    void eachRowGroupHasItsOwnExactStatistics(int rows) throws Exception {
        SampleTable table = new SampleTable(
                List.of(NUMBER, TEXT),
                LongStream.range(0, rows).toArray(),
                LongStream.range(0, rows)
                        .map(row -> row == 5 ? Column.NULL : row < GROUP ? 1 + row % 4 : 7)
                        .toArray());
        table.assertReadFrom(table.writeTo(file()));

        // U+1F600 follows U+FFFD in UTF-8, but precedes it in UTF-16.
        List<String> expected = List.of("0 1023999 0", "Z1 😀4 1", "1024000 1024000 0", "a7 a7 0");
        assertThat(chunkMetadata("concat_ws(' ', stats_min_value, stats_max_value, stats_null_count)"))
                .isEqualTo(expected.subList(0, rows == GROUP ? 2 : 4));
    }

    @Test
    void aRowGroupStoresOnlyTheTextThatItUses() throws Exception {
        try (TableWriter writer = new TableWriter(file(), List.of(TEXT))) {
            for (int row = 0; row <= GROUP; row++) {
                writer.add(new long[] {writer.textId(0, "text " + row % 100_000)});
            }
        }
        assertThat(chunkMetadata("total_uncompressed_size < 100")).containsExactly(false, true);
    }

    @ParameterizedTest
    @ValueSource(ints = {0, Limits.PAGE_ROWS})
    void aNaNHidesNoRowFromAFilter(int nanRow) throws Exception {
        long[] reals = LongStream.range(0, 2 * Limits.PAGE_ROWS)
                .map(row -> Double.doubleToLongBits(row == nanRow ? Double.NaN : row))
                .toArray();
        new SampleTable(List.of(new Column("r", Column.Type.REAL)), reals).writeTo(file());
        try (DuckDb duck = new DuckDb()) {
            assertThat(duck.query("SELECT r FROM '" + file() + "' WHERE r < 2 AND r > 0"))
                    .containsExactly(1.0);
            assertThat(duck.query("SELECT r FROM '" + file() + "' WHERE r > 127998"))
                    .containsExactly(Double.NaN, 127999.0);
        }
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 2, 257, 258, GROUP + 1})
    void aCountingColumnHoldsEachRowsNumber(int rows) throws Exception {
        try (TableWriter writer = new TableWriter(file(), List.of(NUMBER)).counting(0)) {
            for (int row = 0; row < rows; row++) {
                writer.endRow();
            }
        }

        new SampleTable(List.of(NUMBER), LongStream.range(0, rows).toArray()).assertReadFrom(file());
        try (DuckDb duck = new DuckDb()) {
            assertThat(duck.query("SELECT count(*) FROM read_parquet('" + file()
                            + "', file_row_number = true) WHERE n = file_row_number AND n >= 0"))
                    .containsExactly((long) rows);
        }
    }

    @Test
    void aLoopTakesAlmostNoSpace() throws IOException {
        long[] addresses = LongStream.range(0, 500_000)
                .map(row -> row % 199 * 0x9E3779B97F4A7C15L)
                .toArray();
        assertThat(Files.size(new SampleTable(List.of(NUMBER), addresses).writeTo(file())))
                .isLessThan(10_000);
    }

    @Test
    void manyOpenTablesGetShorterPages() throws IOException {
        SampleTable table = RandomTables.of(3, 5000);
        List<TableWriter> others = new ArrayList<>();
        try {
            while (others.size() < 150) {
                others.add(new TableWriter(directory.resolve("other" + others.size()), table.columns));
                table.addTo(others.get(others.size() - 1));
            }
            RandomTables.of(4, 20_000).assertReadFrom(RandomTables.of(4, 20_000).writeTo(file()));
        } finally {
            for (TableWriter other : others) {
                other.close();
            }
        }
        try (FileChannel channel = FileChannel.open(file())) {
            Column first = table.columns.get(0);
            assertThat(new ColumnDecoder(
                                    first.type(),
                                    new Texts(),
                                    new PageReader(channel, new ZstdDecompressCtx()),
                                    new Footer(channel).chunks(first))
                            .startPage())
                    .isLessThan(10_000);
        }
        table.assertReadFrom(directory.resolve("other0"));
    }

    @Test
    void rowsAreCopied() throws IOException {
        try (TableWriter writer = new TableWriter(file(), List.of(NUMBER))) {
            long[] row = {1};
            writer.add(row);
            row[0] = 2;
            writer.add(row);
        }
        new SampleTable(List.of(NUMBER), new long[] {1, 2}).assertReadFrom(file());
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 2 * GROUP})
    void aFullDiskIsAnIOException(int rows) throws IOException {
        Path full = Path.of("/dev/full");
        assumeTrue(Files.isWritable(full), "needs /dev/full");
        Path link = Files.createSymbolicLink(file(), full);
        SampleTable table = new SampleTable(
                List.of(NUMBER),
                LongStream.range(0, rows).map(row -> row * row * row).toArray());
        assertThatThrownBy(() -> table.writeTo(link))
                .isInstanceOf(IOException.class)
                .hasMessageStartingWith("cannot write " + link);
        Files.delete(link);
    }

    @Test
    void aMissingDirectoryIsNamed() {
        Path file = directory.resolve("missing/table.parquet");
        assertThatThrownBy(() -> new TableWriter(file, List.of(NUMBER)).close())
                .hasMessage("cannot write " + file + ": no such file or directory");
    }

    @Test
    void aValueThatTheTypeCannotHoldLeavesNoReadableFile() {
        List<Column> columns = List.of(new Column("flag", Column.Type.BOOLEAN));
        assertThatThrownBy(() -> new SampleTable(columns, new long[] {1, 2}).writeTo(file()))
                .hasMessage("a BOOLEAN must be 0 or 1, not 2");
        assertThatThrownBy(() -> TableReader.open(file(), columns).close()).isInstanceOf(InputException.class);
    }

    @Test
    void aClosedTableTakesNoRows() throws IOException {
        TableWriter writer = new TableWriter(file(), List.of(NUMBER));
        writer.close();
        writer.close();
        assertThatThrownBy(writer::endRow).hasMessageContaining("closed");
    }
}
