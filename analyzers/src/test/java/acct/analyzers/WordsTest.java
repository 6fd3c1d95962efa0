package acct.analyzers;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Locale;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class WordsTest {
    @ParameterizedTest
    @CsvSource({
        "1, 1 byte",
        "1023, '1,023 bytes'",
        "1024, 1 KiB",
        "8000, 7.8 KiB",
        "1048576, 1 MiB",
        "9223372036854775807, 8 EiB"
    })
    void spellsSizes(long bytes, String text) {
        assertThat(Words.bytes(bytes)).isEqualTo(text);
    }

    @Property(seed = "1", tries = 200)
    void groupsDigitsAsTheLibraryDoes(@ForAll long value) {
        assertThat(Words.number(value)).isEqualTo(String.format(Locale.ROOT, "%,d", value));
    }

    @Test
    void joinsRanks() {
        assertThat(Words.ranges(new int[] {0, 1, 2, 5, 7, 8})).isEqualTo("0-2, 5, 7-8");
        assertThat(Words.ranges(IntStream.range(0, 20).map(i -> 2 * i).toArray()))
                .endsWith("14 and 12 more");
    }
}
