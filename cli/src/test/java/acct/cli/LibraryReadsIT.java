package acct.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** In a build by `acct cc`, a library's read of the program's data is a finding or a gap. */
class LibraryReadsIT {
    private static final String C = """
            #include <stdio.h>
            #include <stdlib.h>
            #include <string.h>
            #ifdef __cplusplus
            #include <iostream>
            #include <string>
            static std::string line(32, '1');
            #define ROOM char *text = &line[0];
            #else
            #define ROOM char *text = strdup("11111111");
            #endif
            static volatile long seen;
            int main(void) {
            ROOM
            %s
            }
            """;

    /** Leaves the host's text[4] stale for one statement. */
    private static final String C_CASE = """
            #pragma acc serial copyin(text[0:8])
            text[4] = '1';
            %s;
            memset(text, '1', 8);
            """;

    private static final String FORTRAN = """
            subroutine look(v)
              real :: v(4)
            end
            program main
              character(8) :: text = '11111111'
              real :: grid(4, 4) = 0, sums(4)
              integer, volatile :: seen
              real, pointer :: part(:)
              target :: grid
            %s
            end
            """;

    private static final String FORTRAN_CASE = """
            !$acc serial copyin(text, grid)
            text(5:5) = '1'; grid(1, 1) = 1
            !$acc end serial
            %s
            """;

    @TempDir
    Path folder;

    private Findings check(String name, String text, String level) throws IOException {
        Workspace workspace = new Workspace(folder);
        workspace.write(name, text);
        ExactIT.build(workspace, name, level);
        String alone = workspace.run("./app").succeeded().out();
        assertThat(workspace.record().succeeded().out()).isEqualTo(alone);
        return workspace.analyze("--waits", "--data");
    }

    private static String program(String frame, String each, List<String> statements) {
        return frame.formatted(statements.stream().map(each::formatted).collect(Collectors.joining()));
    }

    private static List<String> gaps(Findings findings, String analyzer) {
        return Findings.objects(findings.json(), "skipped").stream()
                .filter(gap -> Findings.text(gap, "analyzer").equals(analyzer))
                .flatMap(gap -> Findings.objects(gap, "places").stream())
                .map(place -> String.valueOf(place.get("function")))
                .toList();
    }

    /** Each statement follows a kernel of its own, so that it makes a finding of its own. */
    private void assertReads(String name, String frame, String each, List<String> stale, List<String> fresh)
            throws IOException {
        List<String> statements = new ArrayList<>(stale);
        statements.addAll(fresh);
        String text = program(frame, each, statements);
        List<String> lines = text.lines().toList();
        for (String level : List.of("-O0", "-O2")) {
            Findings findings = check(name, text, level);

            assertThat(ExactIT.faults(findings).stream()
                            .map(fault -> fault.split(" ", -1))
                            .map(words -> words[0] + " " + lines.get(Integer.parseInt(words[2]) - 1)))
                    .map(fault -> fault.replaceAll(";$", ""))
                    .as(level)
                    .containsExactlyInAnyOrderElementsOf(stale.stream()
                            .map(statement -> "error " + statement)
                            .toList());
            assertThat(gaps(findings, "data")).as(level).isEmpty();
        }
    }

    @Test
    void cReadsTheBytesThatDecideTheResult() throws IOException {
        assertReads(
                "main.c",
                C,
                C_CASE,
                List.of(
                        "seen = memcmp(text, \"11111111\", 8) == 0",
                        "seen = strlen(text)",
                        "seen = strcmp(text + 4, \"1\")",
                        "seen = strncmp(\"111111\", text, 5)",
                        "seen = !strchr(text, '2')",
                        "seen = atoi(text)",
                        "seen = atof(text)",
                        "char *end; seen = strtol(text, &end, 16); if (end != text + 8) abort()",
                        "puts(text)",
                        "printf(\"%d%% %*.1f %Lg %.*s\\n\", 1, 4, 2.0, 3.0L, 5, text)"),
                List.of(
                        "seen = memcmp(text, \"12111111\", 8)",
                        "seen = strlen(text + 5)",
                        "seen = strncmp(\"111111\", text, 4)",
                        "seen = !strchr(text, '1')",
                        "printf(\"%p %.4s %.*s\\n\", (void *)0, text, 4, text)",
                        "printf(\"%2$d steps %1$g\\n\", 1.0, 2)"));
    }

    @Test
    void cxxReadsWhatItPrintsAndCompares() throws IOException {
        assertReads(
                "main.cpp",
                C,
                C_CASE,
                List.of("std::cout << text", "std::cout << line", "seen = line.compare(\"111111\")"),
                List.of("std::cout << 1.5 << ' ' << text + 5 << std::endl", "seen = line.compare(\"12\")"));
    }

    @Test
    void fortranReadsWholeStringsAndPassesAContiguousArrayUnread() throws IOException {
        assertReads(
                "main.f90",
                FORTRAN,
                FORTRAN_CASE,
                List.of(
                        "seen = len_trim(text)",
                        "seen = index(text, '2')",
                        "if (text == '12') seen = 1",
                        "read (text, *) seen",
                        "seen = sum(grid)"),
                List.of("seen = len_trim(text(1:4))", "part => grid(:, 2); call look(part)"));
    }

    @Test
    void fortransPackingAndArrayLibraryAreGaps() throws IOException {
        List<String> statements = List.of(
                "part => grid(1, :); call look(part)", "sums = sum(grid, seen * 0 + 1)", "sums = matmul(grid, sums)");

        assertThat(gaps(check("main.f90", program(FORTRAN, FORTRAN_CASE, statements), "-O0"), "data")
                        .toString())
                .contains("_gfortran_internal_pack", "_gfortran_sum_r4", "_gfortran_matmul_r4");
    }

    @Test
    void aReaderWithoutAHookIsAGapOnlyBesideUnfitBytesAndLeavesAnErrorAnError() throws IOException {
        Findings findings = check("main.cpp", C.formatted("""
                #pragma acc serial copy(text[0:8])
                text[4] = '1';
                seen = line.rfind('2');
                #pragma acc parallel loop copy(text[0:8]) async
                for (int i = 0; i < 8; i++) text[i] = '1';
                printf("%1$s", text);
                #pragma acc wait
                #pragma acc serial copyin(text[0:8])
                text[4] = '1';
                seen = line.find('2');
                seen = text[4];
                """), "-O0");

        assertThat(ExactIT.faults(findings)).singleElement().asString().startsWith("error stale-read 25");
        assertThat(gaps(findings, "data")).singleElement().asString().contains("4find");
        assertThat(gaps(findings, "waits").toString()).contains("`printf`").doesNotContain("find");
    }
}
