package acct.formats.source;

import static acct.formats.source.Sources.index;
import static org.assertj.core.api.Assertions.assertThat;

import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.Tuple;

class SourcePropertiesTest {
    private static final List<String> DIRECTIVES = List.of(
            "enter data copyin(a, b) async(1)",
            "update self(a) if(n > 0) wait(1, 2)",
            "wait(1) async(2)",
            "exit data delete(a) finalize");

    @Property(tries = 200, seed = "1")
    void layoutChangesNoDirective(@ForAll("extensions") String extension, @ForAll long seed) {
        Random random = new Random(seed);
        SourceFile plain = index("c", "#pragma acc " + String.join("\n#pragma acc ", DIRECTIVES));
        StringBuilder text = new StringBuilder();
        int[] firstLines = new int[DIRECTIVES.size()];
        for (int i = 0; i < firstLines.length; i++) {
            text.append(extension.equals("c") ? "/* Größe */\n" : "! Größe\n").append("\n".repeat(random.nextInt(3)));
            firstLines[i] = (int) text.toString().lines().count() + 1;
            text.append(layOut(DIRECTIVES.get(i), extension, random)).append('\n');
        }
        String saved = text.toString().replace("\n", pick(random, "\n", "\r\n", "\r", " \n"));
        SourceFile varied = index(
                extension,
                random.nextBoolean()
                        ? saved.getBytes(StandardCharsets.ISO_8859_1)
                        : (pick(random, "", "\uFEFF") + saved).getBytes(StandardCharsets.UTF_8));

        assertThat(varied.lookalikes()).isEmpty();
        assertThat(varied.directives()).hasSameSizeAs(DIRECTIVES);
        for (int i = 0; i < firstLines.length; i++) {
            Directive directive = varied.directives().get(i);
            assertThat(directive.line()).isEqualTo(firstLines[i]);
            assertThat(directive.name()).isEqualTo(plain.directives().get(i).name());
            assertThat(directive.clauses()).isEqualTo(plain.directives().get(i).clauses());
        }
    }

    private static String layOut(String directive, String extension, Random random) {
        StringBuilder text = new StringBuilder(
                switch (extension) {
                    case "c" -> pick(random, "#pragma acc", "  #  pragma\tacc");
                    case "f" -> pick(random, "!$acc", "c$acc", "*$acc");
                    default -> pick(random, "!$acc", "\t  !$acc");
                });
        String gap = " ";
        for (String word : directive.split(" ", -1)) {
            text.append(gap).append(word);
            gap = switch (extension) {
                case "c" -> pick(random, " ", "\t", " \\\n  ", "/* it's */", " /* a\nb */ ");
                case "f" -> pick(random, " ", "\t", "\nc$acc& ", " ! it's\nc note\n\n!$acc1 ");
                default -> pick(random, " ", "\t", " &\n!$acc ", " & ! it's\n ! note\n\n !$acc& ");
            };
        }
        return extension.equals("c") || random.nextBoolean()
                ? text.toString()
                : text.toString().toUpperCase(Locale.ROOT);
    }

    private static String pick(Random random, String... choices) {
        return choices[random.nextInt(choices.length)];
    }

    @Property(tries = 600, seed = "2")
    void anyTextGivesPlacesInsideTheFile(@ForAll("extensions") String extension, @ForAll("soup") String text) {
        SourceFile file = index(extension, text);
        int lines = file.lines().size();
        assertThat(file.directives()).allSatisfy(directive -> {
            assertThat(List.of(1, directive.line(), directive.lastLine(), directive.endLine(), lines))
                    .isSorted();
            assertThat(directive.body().mentioned().containsAll(directive.body().mayWrite()))
                    .isTrue();
        });
        assertThat(file.directives().stream().map(Directive::line).toList()).isSorted();
        assertThat(file.lookalikes()).allMatch(lookalike -> lookalike.line() >= 1 && lookalike.line() <= lines);
        assertThat(file.functions())
                .allSatisfy(f ->
                        assertThat(List.of(1, f.line(), f.endLine(), lines)).isSorted());
    }

    @Provide
    Arbitrary<String> extensions() {
        return Arbitraries.of("c", "f", "f90");
    }

    /** Random characters would rarely get past the lexer, so most pieces are fragments of programs. */
    @Provide
    Arbitrary<String> soup() {
        String fragments =
                "\n#pragma acc kernels\n~\n#pragma acc ~\n#pragma ~\n!$acc ~\n!$acc parallel loop\n~\n!$acc serial\n~"
                        + "\n!$acc end serial\n~\n!$acc atomic\n~\nc$acc&~\n#if A\n~\n#if 0\n~\n#else\n~\n#endif\n~\n#define M(x,...) ~"
                        + "\n#define N ~\n#include ~\n#line ~M~N~M(~x~#~##~_Pragma(~\"acc wait\"~(~)~(~)~[~]~{~}~{~}~;~,~:~=~=>~&~*~++~%~<~>~"
                        + "\"~'~R\"(~/*~*/~//~!~$~\\~\n~\n~ ~ ~\t~\n     ~10~f()~if ~else ~do ~\ndo\n~\nend do\n~\nend\n~\nsubroutine s\n~"
                        + "module ~include ~operator~wait~copy(~acct: ignore ";
        Arbitrary<String> noise =
                Arbitraries.strings().withCharRange('\1', '\u0200').ofMaxLength(3);
        Arbitrary<String> piece =
                Arbitraries.frequencyOf(Tuple.of(20, Arbitraries.of(fragments.split("~", -1))), Tuple.of(1, noise));
        return piece.list().ofMinSize(1).ofMaxSize(120).map(pieces -> String.join("", pieces));
    }
}
