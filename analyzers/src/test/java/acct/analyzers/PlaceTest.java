package acct.analyzers;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PlaceTest {
    @ParameterizedTest
    @CsvSource(textBlock = """
            /src/a.c, 7, step,            ,         line 7
            /src/b.c, 7, step,            ,         b.c:7
            /src/b.c,  , step,            ,         the call in step
                    ,  , step,            app+0x10, the call in step
                    ,  ,     ,            app+0x10, app+0x10
                    ,  , cudaMemcpyAsync, ,         cudaMemcpyAsync
                    ,  ,     ,            ,         an unknown place
            """)
    void isNamedByWhatIsKnown(String file, Integer line, String function, String address, String words) {
        Place from = new Place("", "/src/a.c", 1, null, null, "");

        assertThat(new Place("", file, line, function, address, "").seenFrom(from))
                .isEqualTo(words);
    }
}
