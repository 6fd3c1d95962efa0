package acct.formats.parquet;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import acct.formats.InputException;
import com.sun.management.ThreadMXBean;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.LongStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class TableReaderTest {
    private static final Column NUMBER = new Column("n", Column.Type.INTEGER);
    private static final Column TEXT = new Column("t", Column.Type.TEXT);
    private static final SampleTable TWO_ROWS = new SampleTable(List.of(NUMBER), new long[] {1, Column.NULL});

    @TempDir
    Path directory;

    private Path file() {
        return directory.resolve("table.parquet");
    }

    private void assertRefused(SampleTable table, String cause) {
        assertThatThrownBy(() -> table.assertReadFrom(file()))
                .isInstanceOf(InputException.class)
                .hasMessageStartingWith("cannot read " + file())
                .hasMessageContaining(cause);
    }

    @ParameterizedTest
    @ValueSource(ints = {3, Limits.PAGE_ROWS + 3})
    void columnsAreFoundByNameAndMissingOnesAreNull(int rows) throws IOException {
        SampleTable table = RandomTables.of(5, rows);
        table.writeTo(file());
        long[] nulls = new long[rows];
        Arrays.fill(nulls, Column.NULL);

        List<Column> wanted = List.of(table.columns.get(4), TEXT, table.columns.get(1));
        new SampleTable(wanted, table.cells[4], nulls, table.cells[1]).assertReadFrom(file());
        new SampleTable(List.of(NUMBER), nulls).assertReadFrom(file());
    }

    /** The rows that were written are the oracle for the short cut, which must notice one changed row anywhere. */
    @Property(tries = 25, seed = "3")
    void aLoopIsReadAsItWasWritten(@ForAll long seed) throws IOException {
        SplittableRandom random = new SplittableRandom(seed);
        long[] step = random.longs(1 + random.nextInt(1 << random.nextInt(14)), 0, 2 << random.nextInt(10))
                .map(value -> value == 1 ? Column.NULL : value)
                .toArray();
        long[] values = new long[4 * Limits.PAGE_ROWS + random.nextInt(2000)];
        Arrays.setAll(values, row -> step[row % step.length]);
        values[3 * Limits.PAGE_ROWS - 1 - random.nextInt(1 << random.nextInt(17))] =
                random.nextBoolean() ? 0 : Column.NULL;
        SampleTable table = new SampleTable(List.of(NUMBER), values);
        Path file = Files.createTempFile("acct-test", ".parquet");
        try {
            table.assertReadFrom(table.writeTo(file));
        } finally {
            Files.delete(file);
        }
    }

    @Test
    void textIdsAreDenseAndHoldAcrossRowGroups() throws IOException {
        try (TableWriter writer = new TableWriter(file(), List.of(TEXT))) {
            writer.textId(0, "unused");
            long[] first = {writer.textId(0, "first")};
            for (int row = 0; row < PagePipeline.ROW_GROUP_ROWS; row++) {
                writer.add(first);
            }
            writer.add(new long[] {writer.textId(0, "second")});
            writer.add(first);
        }
        try (TableReader reader = TableReader.open(file(), List.of(TEXT))) {
            int count;
            do {
                count = reader.nextBatch();
            } while (count > 2);
            assertThat(reader.values(0)).startsWith(1, 0);
            assertThat(reader.text(0, 0)).isEqualTo("first");
            assertThat(reader.text(0, 1)).isEqualTo("second");
        }
    }

    @Test
    void everyCutIsRefused() throws IOException {
        SampleTable table = RandomTables.of(6, 20);
        try (FileChannel channel = FileChannel.open(table.writeTo(file()), StandardOpenOption.WRITE)) {
            while (channel.size() > 0) {
                channel.truncate(channel.size() - 1);
                assertRefused(table, "short");
            }
        }
    }

    @Test
    void everyFlippedBitIsRefusedOrHarmless() throws IOException {
        SampleTable table = RandomTables.of(7, 20);
        byte[] bytes = Files.readAllBytes(table.writeTo(file()));
        int refused = 0;
        try (FileChannel channel = FileChannel.open(file(), StandardOpenOption.WRITE)) {
            for (int bit = 0; bit < 8 * bytes.length; bit++) {
                int at = bit / 8;
                channel.write(ByteBuffer.wrap(new byte[] {(byte) (bytes[at] ^ (1 << (bit % 8)))}), at);
                try {
                    table.assertReadFrom(file());
                } catch (InputException e) {
                    assertThat(e).hasMessageStartingWith("cannot read " + file());
                    refused++;
                }
                channel.write(ByteBuffer.wrap(bytes, at, 1), at);
            }
        }
        assertThat(refused).isGreaterThan(bytes.length);
    }

    /** As Thrift, these claim endless nesting, a string of 90 MB, and a list of a billion structs. */
    @ParameterizedTest
    @ValueSource(strings = {"cc", "19", "f88095f52a", "29fc8094ebdc03"})
    void garbageInAHeaderOrFooterIsRefusedWithLittleMemory(String hex) throws IOException {
        byte[] pattern = HexFormat.of().parseHex(hex);
        byte[] garbage = new byte[200_000];
        for (int i = 0; i < garbage.length; i++) {
            garbage[i] = pattern[i % pattern.length];
        }
        SampleTable table = new SampleTable(
                List.of(NUMBER), new SplittableRandom(9).longs(30_000).toArray());
        ByteBuffer bytes =
                ByteBuffer.wrap(Files.readAllBytes(table.writeTo(file()))).order(ByteOrder.LITTLE_ENDIAN);
        ThreadMXBean threads = (ThreadMXBean) ManagementFactory.getThreadMXBean();
        long before = threads.getCurrentThreadAllocatedBytes();

        Files.write(file(), bytes.put(4, garbage).array());
        assertRefused(table, "a page");
        int tail = bytes.capacity() - 8;
        Files.write(
                file(),
                bytes.put(tail - garbage.length, garbage)
                        .putInt(tail, garbage.length)
                        .array());
        assertRefused(table, "its footer is unreadable");
        assertThat(threads.getCurrentThreadAllocatedBytes() - before).isLessThan(30_000_000);
    }

    @Test
    void damageIsReportedAtItsPageAndAgain() throws IOException {
        long[] values = LongStream.range(0, 3 * Limits.PAGE_ROWS)
                .map(row -> row * row * row)
                .toArray();
        byte[] bytes = Files.readAllBytes(new SampleTable(List.of(NUMBER), values).writeTo(file()));
        bytes[bytes.length / 2] ^= 1;
        Files.write(file(), bytes);
        try (TableReader reader = TableReader.open(file(), List.of(NUMBER))) {
            for (int row = 0; row < Limits.PAGE_ROWS; row += Limits.BATCH_ROWS) {
                assertThat(reader.nextBatch()).isEqualTo(Limits.BATCH_ROWS);
            }
            assertThatThrownBy(reader::nextBatch).hasMessageContaining("a page fails its checksum");
            assertThatThrownBy(reader::nextBatch).isInstanceOf(InputException.class);
        }
    }

    /** Even one without rows, which may have been filtered out. */
    @ParameterizedTest
    @ValueSource(strings = {"true", "false"})
    void anotherToolsFileIsRefused(String filter) throws Exception {
        try (DuckDb duck = new DuckDb()) {
            duck.execute("COPY (SELECT 1::BIGINT AS n WHERE " + filter + ") TO '" + file() + "' (COMPRESSION zstd)");
        }
        assertRefused(TWO_ROWS, "acct did not write it");
    }

    @Test
    void aColumnOfAnotherTypeIsRefused() throws IOException {
        new SampleTable(List.of(new Column("n", Column.Type.REAL)), new long[] {1}).writeTo(file());

        assertRefused(TWO_ROWS, "column n is not a nullable INTEGER");
    }

    @Test
    void whatIsNoTableIsRefused() throws IOException {
        assertRefused(TWO_ROWS, "no such file");
        Files.writeString(file(), "n,t\n1,first\n2,second\n");
        assertRefused(TWO_ROWS, "not a Parquet file");
        Files.delete(file());
        Files.createDirectory(file());
        assertRefused(TWO_ROWS, "");
    }
}
