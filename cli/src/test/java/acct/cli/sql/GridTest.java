package acct.cli.sql;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.StringWriter;
import java.util.Collections;
import java.util.List;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class GridTest {
    private static String layout(List<String> names, List<List<String>> rows, int width) throws IOException {
        StringWriter out = new StringWriter();
        new Grid(names, width, out).write(rows);
        return out.toString();
    }

    @Test
    void wrapsLongTextAtBlanks() throws IOException {
        assertThat(layout(List.of("n", "text"), List.of(List.of("1", "the upload can start before the download")), 26))
                .isEqualTo("""
                        n  text
                        -  -----------------------
                        1  the upload can start
                           before the download
                        """);
    }

    @Property(seed = "1", tries = 300)
    void fitsTheWidthAndLosesNothing(@ForAll("rows") List<String> row, @ForAll @IntRange(min = 10, max = 120) int width)
            throws IOException {
        String text = layout(Collections.nCopies(row.size(), "N"), List.of(row), width);
        assertThat(Grid.widthOf(text)).isLessThanOrEqualTo(width);
        assertThat(letters(text)).isEqualTo(letters(String.join("", row)));
    }

    private static int[] letters(String text) {
        return text.replaceAll("[^a/語]", "").codePoints().sorted().toArray();
    }

    @Provide
    Arbitrary<List<String>> rows() {
        return Arbitraries.strings()
                .withChars("aaaa/ \n語")
                .ofMaxLength(150)
                .list()
                .ofMinSize(1)
                .ofMaxSize(15);
    }

    @ParameterizedTest
    @CsvSource({
        "duration_ns, 1500, 1.5 us",
        "total_ns, -2000000, -2 ms",
        "sum(t.bytes), 2048, 2 KiB",
        "count(bytes), 2048, 2048",
        "bytes_per_ns, 3000, 3000",
        "start_ns, 1500, 0.000001500 s",
        "start_epoch_ns, 1000000000, 1970-01-01T00:00:01Z",
        "host_address, 255, 0xff",
        "seq, 123456, 123456"
    })
    void showsUnitsByTheColumnsName(String column, long value, String shown) {
        assertThat(Units.of(column).show(value)).isEqualTo(shown);
    }
}
