package acct.formats.place;

import static org.assertj.core.api.Assertions.assertThat;

import acct.formats.symbols.CodePlace;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.function.ToIntFunction;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.constraints.Size;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class PlacerTest {
    private static final DirectiveFilter UPDATE =
            new DirectiveFilter(Set.of("update"), 1, false, DirectiveFilter.Queues.UNKNOWN);
    private static final DirectiveFilter DATA =
            new DirectiveFilter(Set.of("data", "declare"), 2, false, DirectiveFilter.Queues.UNKNOWN);

    @TempDir
    Path folder;

    /** Places what a runtime reported at these lines of f, each as "STATUS REASON LINE". */
    private List<String> place(String source, DirectiveFilter fit, int... lines) throws IOException {
        String file = Files.writeString(folder.resolve("a.c"), source).toString();
        SourceTree tree = new SourceTree(null, List.of());
        tree.add(file, 0);
        List<Claim> claims = IntStream.of(lines)
                .mapToObj(line -> new Claim("directive", fit, new CodePlace(file, line, "f"), CodePlace.UNKNOWN))
                .toList();
        return Placer.place(tree, claims).stream()
                .map(each ->
                        each.status() + " " + each.reason() + " " + each.place().line())
                .toList();
    }

    private static String updates(int count) {
        return "void f(void) {\n" + "#pragma acc update self(a)\na++;\na++;\na++;\n".repeat(count) + "}\n";
    }

    @Test
    void aShiftThatWouldPutASiteAboveTheFileIsPassedOver() throws IOException {
        assertThat(place(updates(2), UPDATE, 106, 102)).containsExactly("WRONG SHIFTED 6", "WRONG SHIFTED 2");
        assertThat(place(updates(2), UPDATE, 900, 100)).containsOnly("WRONG PAST_THE_END 0");
    }

    @Test
    void theGreatestLineNumberIsPastTheEnd() throws IOException {
        assertThat(place(updates(1), UPDATE, Integer.MAX_VALUE)).containsExactly("WRONG PAST_THE_END 2");
    }

    @Test
    void oneShiftIsFoundAmongTwentyThousandLikeDirectives() throws IOException {
        int[] lines = IntStream.range(0, 20_000).map(i -> 100_002 + 4 * i).toArray();

        assertThat(place(updates(lines.length), UPDATE, lines))
                .isEqualTo(IntStream.of(lines)
                        .mapToObj(line -> "WRONG SHIFTED " + (line - 100_000))
                        .toList());
    }

    @Test
    void aRuntimesCallForDeclareMayComeFromAnyLineUnlessADataRegionIsLeftOver() throws IOException {
        String source =
                "void f(void) {\n#pragma acc declare create(a)\na++;\n#pragma acc data copy(b)\n{}\na++;\na++;\n}\n";

        assertThat(place(source, DATA, 8, 4)).containsExactly("RESOLVED CONSTRUCT_LINE 2", "EXACT null 4");
        assertThat(place(source, DATA, 8)).containsExactly("WRONG NO_FITTING_DIRECTIVE 0");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {"step", "STEP_", "ns::Grid::step(int)", "void step<3>()", "__air_MOD_step", "_ZN2v34stepEv"})
    void aSymbolNamesItsFunctionHoweverItIsSpelt(String symbol) {
        assertThat(Candidates.names(symbol)).contains("step").doesNotContain("tep", "ste");
    }

    @Property(tries = 200, seed = "9")
    void spansFindWhatAWalkThroughAllOfThemDoes(
            @ForAll @Size(max = 40) List<@IntRange(max = 999) Integer> spans, @ForAll @IntRange(max = 110) int low) {
        ToIntFunction<Integer> first = span -> span / 10;
        ToIntFunction<Integer> last = span -> span / 10 + span % 10 * 5;

        assertThat(new Spans<>(spans, first, last).touching(low, low + 2))
                .isEqualTo(spans.stream()
                        .filter(span -> first.applyAsInt(span) <= low + 2 && last.applyAsInt(span) >= low)
                        .sorted(Comparator.comparingInt(first))
                        .toList());
    }
}
