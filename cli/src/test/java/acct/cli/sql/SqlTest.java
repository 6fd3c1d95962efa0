package acct.cli.sql;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.stream.Collectors;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SqlTest {
    @Test
    void splitsOnlyAtSemicolonsOutsideQuotesAndComments() {
        assertThat(Sql.statements("-- a;\nSELECT ';', \"a;\", $x$;$x$, e'\\';' /* ; /* ; */ ; */;;\nFROM t"))
                .containsExactly("SELECT ';', \"a;\", $x$;$x$, e'\\';' /* ; /* ; */ ; */", "FROM t");
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "-- it's", "SELECT 1;", "SELECT 1; -- done", "SELECT 'a\\';", "FROM t; /* x */"})
    void knowsAFinishedEntry(String entry) {
        assertThat(Sql.isComplete(entry)).isTrue();
    }

    @ParameterizedTest
    @ValueSource(strings = {"SELECT 1", "SELECT ';", "SELECT 1 -- ;", "SELECT 1; /* ;", "SELECT $$;", "FROM t; FROM"})
    void knowsAnUnfinishedEntry(String entry) {
        assertThat(Sql.isComplete(entry)).isFalse();
    }

    @Property(seed = "1", tries = 300)
    void tokensSpellTheTextAndQuotedTextStaysInItsStatement(@ForAll("syntax") String text) {
        assertThat(Sql.tokens(text).stream().map(Sql.Token::text).collect(Collectors.joining()))
                .isEqualTo(text);
        String statement = "SELECT " + Sql.literal(text) + " AS " + Sql.identifier(text);
        assertThat(Sql.statements(statement + ";")).containsExactly(statement);
    }

    @Property(seed = "1", tries = 1000)
    void whatALineLeavesOpenStandsForIt(@ForAll("syntax") String first, @ForAll("syntax") String next) {
        assertThat(Sql.leftOpen(Sql.leftOpen(first) + next)).isEqualTo(Sql.leftOpen(first + "\n" + next));
    }

    @Provide
    Arbitrary<String> syntax() {
        return Arbitraries.strings().withChars("e'\"\\$;-/* \n1.é").ofMaxLength(30);
    }
}
