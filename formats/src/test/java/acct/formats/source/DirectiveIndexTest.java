package acct.formats.source;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import acct.formats.InputException;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class DirectiveIndexTest {
    @TempDir
    Path folder;

    private final DirectiveIndex index = new DirectiveIndex(List.of());

    private Path write(String name, String text) throws IOException {
        Files.createDirectories(folder.resolve(name).getParent());
        return Files.writeString(folder.resolve(name), text).toRealPath();
    }

    @Test
    void macrosCrossIncludesInBothDirectionsAndCyclesEnd() throws IOException {
        Path macros = write("include/macros.h", "#include \"macros.h\"\n#define ACC(x) _Pragma(#x)");
        Path kernel = write("kernel.h", "#include \"main.c\"\nACC(acc wait(1))");
        Path main = write("main.c", "#include <stdio.h>\n#include <macros.h>\n#include \"kernel.h\"\nACC(acc wait(2))");
        Path other = write("other.c", "#include \"macros.h\"\nACC(acc wait(3))");
        DirectiveIndex withFolder = new DirectiveIndex(List.of(folder.resolve("include")));

        assertThat(withFolder.read(main).includes()).containsExactly(macros, kernel);
        withFolder.read(other);
        assertThat(withFolder.files())
                .extracting(SourceFile::path)
                .containsExactlyInAnyOrder(macros, kernel, main, other);
        assertThat(withFolder.files())
                .flatExtracting(SourceFile::directives)
                .extracting(Directive::text)
                .containsExactlyInAnyOrder("wait(1)", "wait(2)", "wait(3)");
    }

    @Test
    void includesTakeTheLanguageOfTheirIncluder() throws IOException {
        Path sizes = write("Sizes.inc", "c$acc declare create(n)");
        Path header = write("step.h", "!$acc wait");
        Path main = write("main.F", "      INCLUDE 'Sizes.inc'\n#include \"step.h\"\n      include 'absent.inc'");

        assertThat(index.read(main).includes()).containsExactly(sizes, header);
        assertThat(index.files()).allMatch(SourceFile::fortran);
        assertThat(index.files()).flatExtracting(SourceFile::directives).hasSize(2);
    }

    @Test
    void aFortranHeaderReadOnItsOwnIsNotMistakenForC() throws IOException {
        SourceFile file = index.read(write("step.h", "x = 1\n!$acc wait"));
        assertThat(file.directives()).hasSize(1);
        assertThat(file.lookalikes()).isEmpty();
    }

    @Test
    void aLinkedFileIsReadOnceAndSeesTheLinksNeighbours() throws IOException {
        Path real = write("src/main.c", "#include \"config.h\"");
        Path config = write("build/config.h", "");
        SourceFile file = index.read(Files.createSymbolicLink(folder.resolve("build/main.c"), real));
        assertThat(file.includes()).containsExactly(config);
        assertThat(index.read(real)).isSameAs(file);
    }

    @Test
    void aLongChainOfIncludesIsCut() throws IOException {
        for (int i = 0; i < 300; i++) {
            write(i + ".h", "#include \"" + (i + 1) + ".h\"");
        }
        index.read(folder.resolve("0.h"));
        assertThat(index.files()).hasSize(201);
    }

    @Test
    void unusableFilesAreRefusedButDoNotSpoilTheirIncluder() throws IOException {
        Path binary = write("binary.h", "\177ELF\0\0");
        Path huge = folder.resolve("huge.h");
        try (RandomAccessFile file = new RandomAccessFile(huge.toFile(), "rw")) {
            file.setLength((64 << 20) + 1);
        }
        assertThatThrownBy(() -> index.read(binary))
                .isInstanceOf(InputException.class)
                .hasMessageContaining("binary.h holds NUL");
        assertThatThrownBy(() -> index.read(huge))
                .isInstanceOf(InputException.class)
                .hasMessageContaining("64 MiB");
        assertThatThrownBy(() -> index.read(folder))
                .isInstanceOf(InputException.class)
                .hasMessageContaining("not a regular file");
        Path main = write("main.c", "#include \"binary.h\"\n#include \"huge.h\"\n#pragma acc wait");
        assertThat(index.read(main).directives()).hasSize(1);
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "a|a",
                "a[0:n]|a",
                "a [0:n][b[1]:m]|a",
                "grid%u(1:n,:)|grid%u",
                "s->v[:n]|s->v",
                "g(i)%u(:)|g(i)%u",
                "s[2].v|s[2].v"
            })
    void aVariablesNameLeavesOutTheSection(String argument, String name) {
        assertThat(Directive.variableName(argument)).isEqualTo(name);
    }
}
