package acct.formats.dataset;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import acct.formats.InputException;
import acct.formats.parquet.Column;
import acct.formats.parquet.TableWriter;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class TableTest {
    @TempDir
    Path folder;

    private Path healthWithout(String name) throws IOException {
        List<Column> columns = Tables.HEALTH.columns().stream()
                .filter(column -> !column.name().equals(name))
                .toList();
        Path file = folder.resolve("health.parquet");
        try (TableWriter writer = new TableWriter(file, columns)) {
            for (int i = 0; i < columns.size(); i++) {
                writer.set(i, columns.get(i).type() == Column.Type.TEXT ? writer.textId(i, "damaged") : 7);
            }
            writer.endRow();
        }
        return file;
    }

    @ParameterizedTest
    @ValueSource(strings = {"problem", "message"})
    void aFileWithoutARequiredColumnIsRefused(String column) throws IOException {
        Path file = healthWithout(column);

        assertThatThrownBy(() -> Tables.HEALTH.read(file))
                .isInstanceOf(InputException.class)
                .hasMessageContaining("lacks the column " + column);
    }

    @Test
    void aMissingNullableColumnIsNull() throws IOException {
        assertThat(Tables.HEALTH.read(healthWithout("from_ns")))
                .containsExactly(new HealthRow(7, HealthRow.Problem.DAMAGED, null, "damaged", 7, "damaged", 7));
    }
}
