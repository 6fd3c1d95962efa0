package acct.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.google.gson.JsonObject;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Instant;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Places on GCC, and what becomes of them when sources and binaries change or move. */
class LinesIT {
    private static final String RACE = """
            static double a[99];
            int main(void) {
            #pragma acc enter data create(a)
            #pragma acc update device(a) async(1)
            #pragma acc update self(a)
            #pragma acc wait
            }
            """;

    private Workspace workspace;

    @BeforeEach
    void enter(@TempDir Path folder) {
        workspace = new Workspace(folder).analyzers("--waits", "--lines");
    }

    private void recordRace(String name, String... compilerArguments) throws IOException {
        workspace.write(name, RACE);
        workspace.build(name, compilerArguments);
        workspace.record().succeeded();
    }

    private void edit(String name, String text) throws IOException {
        Files.setLastModifiedTime(
                workspace.write(name, text), FileTime.from(Instant.now().plusSeconds(5)));
    }

    @Test
    void withoutDebugInformationGivesFunctionOffsetAndAHint() throws IOException {
        recordRace("p.c", "-g0");

        Workspace.Result result = workspace.acct("analyze");

        assertThat(result.out())
                .contains("error[queue-race]", "skipped lines")
                .containsPattern("--> app\\+0x\\p{XDigit}+ in main");
        assertThat(result.err()).contains("build it with -g");
    }

    @Test
    void doesNotUseASourceWhoseLinesHaveMoved() throws IOException {
        recordRace("p.c");
        edit("p.c", "// new\n" + RACE);

        Findings findings = workspace.analyze();

        assertThat(findings.brief()).containsExactly("error queue-race 5 4", "warning source-changed null");
        assertThat(findings.skipped("lines")).singleElement().asString().startsWith("all:");
        assertThat(workspace.acct("analyze").out()).doesNotContain("| #pragma");
    }

    @Test
    void doesNotUseASourceInWhichTheRaceHasBeenFixed() throws IOException {
        recordRace("p.c");
        edit("p.c", RACE.replace("self(a)", "self(a) wait(1)"));

        assertThat(workspace.analyze().brief()).containsExactly("error queue-race 5 4", "warning source-changed null");
    }

    @Test
    void onlyMentionsASourceThatWasSavedAgain() throws IOException {
        recordRace("p.c");
        edit("p.c", RACE);

        assertThat(workspace.analyze().brief()).containsExactly("error queue-race 5 4", "note source-changed null");
    }

    @Test
    void doesNotUseARebuiltBinary() throws IOException {
        recordRace("p.c");
        workspace.write("p.c", "\n\n" + RACE);
        workspace.build("p.c");

        assertThat(workspace.analyze().brief())
                .containsExactly("error queue-race null null", "warning source-changed null");
    }

    @Test
    void findsAMovedTreeThroughSourceRoot() throws IOException {
        recordRace("old/src/p.c");
        Files.move(workspace.folder.resolve("old"), workspace.folder.resolve("new"));
        assertThat(workspace.analyze().skipped("lines"))
                .singleElement()
                .asString()
                .contains("--source-root");

        Findings findings = workspace.analyze("--source-root", "new", "raw.acct");

        assertThat(findings.skipped("lines")).isEmpty();
        assertThat(Findings.text(findings.only("queue-race").getAsJsonObject("location"), "file"))
                .endsWith("new/src/p.c");
    }

    @Test
    void aDatasetNeedsNeitherSourceNorBinary() throws IOException {
        recordRace("p.c");
        workspace.acct("convert").succeeded();
        workspace.run("rm", "p.c", "app", "raw.bin").succeeded();

        assertThat(workspace.acct("analyze").out()).contains("5 | #pragma acc update self(a)");
    }

    /** Some versions of addr2line give this function the name of the file that includes it. */
    @Test
    void placesAFunctionThatAHeaderDefines() throws Exception {
        workspace.write(
                "kernels.h", "#include <openacc.h>\nvoid first(void) {\n#pragma acc wait(1)\n acc_wait(2);\n}\n");

        workspace.check("p.c", "#include \"kernels.h\"\nint main(void) {\n#pragma acc wait(3)\n first();\n}\n", "-O0");

        assertThat(workspace.query("SELECT parse_filename(file), line FROM {events} ORDER BY seq"))
                .containsExactly("p.c 3", "kernels.h 3", "kernels.h 4");
    }

    @Test
    void undoesAWrongLineMarker() throws Exception {
        Findings findings = workspace.check("p.c", "#line 100\n" + RACE);

        assertThat(findings.brief()).containsExactly("error queue-race 6 5", "warning wrong-location 4 102 5 6 7");
        assertThat(workspace.query("SELECT line FROM {events} ORDER BY seq")).containsExactly("4", "5", "6", "7");
    }

    @Test
    void followsTrueLineMarkersToTheFileThatTheUserEdits() throws IOException {
        workspace.write("p.c.in", RACE.replace("#pragma acc update self(a)", "@download(a)"));

        Findings findings = workspace.check("p.c", "// generated\n#line 1 \"p.c.in\"\n" + RACE);

        assertThat(findings.brief()).containsExactly("error queue-race 5 4");
        assertThat(Findings.text(findings.only("queue-race").getAsJsonObject("location"), "file"))
                .endsWith("p.c.in");
    }

    @Test
    void separatesDirectivesThatMarkersPutOnOneLine() throws IOException {
        workspace.write("p.c.in", "\n@exchange(a)\n");

        Findings findings =
                workspace.check("p.c", RACE.replace("#pragma acc update", "#line 2 \"p.c.in\"\n#pragma acc update"));

        assertThat(findings.brief("queue-race")).containsExactly("error queue-race 7 5");
        assertThat(findings.brief("wrong-location")).contains("warning wrong-location 5 2 7");
    }

    @Test
    void placesTailCallsOrSaysThatItCannot() throws Exception {
        String program = """
                #include <openacc.h>
                __attribute__((noipa)) void one(void) {
                #pragma acc wait(1)
                }
                __attribute__((noipa)) void either(int a, int b) {
                    if (a) {
                #pragma acc wait(a)
                    } else {
                #pragma acc wait(b, b)
                    }
                }
                __attribute__((noipa)) void routine(void) {
                    acc_wait(3);
                }
                int main(int argc, char **argv) {
                    void (*volatile pointer)(void) = one;
                    one();
                    either(argc, 0);
                    routine();
                    pointer();
                    return 0;
                }
                """;

        Findings findings = workspace.check("p.c", program, "-O2");

        assertThat(workspace.query("SELECT line FROM {events} ORDER BY seq"))
                .containsExactly("3", "null", "13", "null");
        assertThat(findings.brief("wrong-location"))
                .isNotEmpty()
                .allMatch(finding -> finding.startsWith("note wrong-location null"));
    }

    @Test
    void separatesDirectivesWhoseCallsTheOptimizerMerged() throws Exception {
        String program = """
    static double a[99], b[77];
    __attribute__((noipa)) void move(int up) {
        if (up) {
    #pragma acc update device(a)
        } else {
    #pragma acc update %s(b)
        }
    }
    int main(void) {
    #pragma acc enter data create(a, b)
        %s
    }
    """;
        String lines = "SELECT line FROM {events} WHERE kind = 'update' ORDER BY seq";

        workspace.check("p.c", program.formatted("self", "move(1); move(0);"), "-O2");
        assertThat(workspace.query(lines)).containsExactly("4", "6");
        assumeTrue(
                workspace
                                .query("SELECT DISTINCT address FROM {sites} WHERE construct = 'update'")
                                .size()
                        == 1,
                "this GCC does not merge the calls");
        workspace.check("p.c", program.formatted("self", "move(1);"), "-O2");
        assertThat(workspace.query(lines)).containsExactly("4");
        workspace.check("p.c", program.formatted("self", "move(0);"), "-O2");
        assertThat(workspace.query(lines)).containsExactly("6");

        Findings alike = workspace.check("p.c", program.formatted("device", "move(1); move(0);"), "-O2");
        assertThat(workspace.query(lines)).containsExactly("null", "null");
        assertThat(alike.brief("wrong-location"))
                .singleElement()
                .asString()
                .startsWith("note")
                .endsWith("4 6");
    }

    @Test
    void placesTheCallsThatDeclareMakesAtTheEdgesOfAScope() throws IOException {
        Findings fortran = workspace.check("p.f90", """
    module shared
      real :: b
      !$acc declare create(b)
    end module
    program main
      use shared
      real :: a, c, d
      !$acc declare create(c)
      !$acc declare create(d)
      a = 1
      a = 2
      !$acc parallel copy(a)
      a = a + b
      !$acc end parallel
    end program
    """);
        assertThat(fortran.all()).isEmpty();
        assertThat(fortran.summary("lines").get("unknown").getAsInt()).isZero();

        Findings c = workspace.check("p.c", """
    int main(void) {
        float a[9], b[9];
    #pragma acc declare create(a)
    #pragma acc declare create(b)
        a[0] = 1;
    #pragma acc update self(a)
        return 0;
    }
    """);
        assertThat(c.all()).isEmpty();
        assertThat(c.summary("lines").get("unknown").getAsInt()).isZero();
    }

    @Test
    void listsTheDirectivesThatNeverRan() throws IOException {
        workspace.write("other.c", "void unused(void) {\n#pragma acc wait(5)\n}\n");

        JsonObject summary = workspace.check("p.c", RACE, "other.c").summary("lines");

        assertThat(summary.get("exact").getAsInt()).isEqualTo(4);
        assertThat(Findings.objects(summary, "never_ran"))
                .singleElement()
                .asString()
                .contains("other.c", "\"line\":2");
    }

    @Test
    void aBaselineAcceptsOldFindingsEvenWhenTheyMove() throws IOException {
        recordRace("p.c");
        workspace.write(
                "baseline.json",
                "\uFEFF" + workspace.acct("analyze", "--format", "json").out().replace("\n", "\r\n"));
        String another = "#pragma acc update self(a) async(3)\n#pragma acc update device(a[0:9])\n#pragma acc wait\n}";
        workspace.check("p.c", "\n" + RACE.replace("}", another));

        Findings findings = workspace.analyze("--baseline", "baseline.json");

        assertThat(findings.brief()).containsExactly("error queue-race 9 8");
        assertThat(findings.json()
                        .getAsJsonObject("accepted")
                        .get("by_baseline")
                        .getAsInt())
                .isEqualTo(1);
    }

    @Test
    void namesEachVariableThatACopyMoves() throws Exception {
        workspace.check("p.c", """
                static char a[100], b[200], c[300], d[400];
                int main(void) {
                    long sum = 0;
                #pragma acc parallel loop copyin(a, b) reduction(+:sum) copy(c)
                    for (int i = 0; i < 9; i++) sum += a[i] + b[i] + c[i] + d[i];
                #pragma acc parallel copyin(a, b) reduction(+:sum) copy(c)
                    sum += a[0] + b[0] + c[0] + d[0];
                #pragma acc data copyin(a, b) copyout(c)
                    {
                #pragma acc update self(a, b) device(c)
                    }
                }
                """);

        assertThat(workspace.query("SELECT DISTINCT bytes, variable FROM {transfers} ORDER BY 1"))
                .containsExactly("8 sum", "100 a", "200 b", "300 c", "400 null");
    }

    @Test
    void namesFortranVariablesToo() throws Exception {
        workspace.check("p.f90", """
                integer(1), allocatable :: a(:), b(:)
                integer(1) :: c(300), d(400)
                integer(8) :: total
                allocate(a(100), b(200))
                !$acc parallel loop reduction(+:total) copyin(a, B) copy(c)
                do i = 1, 9
                  total = total + a(i) + b(i) + c(i) + d(i)
                end do
                end
                """);

        assertThat(workspace.query(
                        "SELECT DISTINCT bytes, variable FROM {transfers} WHERE basis = 'certain' ORDER BY 1"))
                .containsExactly("8 total", "100 a", "200 b", "300 c", "400 null");
    }
}
