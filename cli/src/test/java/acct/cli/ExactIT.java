package acct.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonObject;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Builds programs with `acct cc`. Those in testdata/exact/ are marked as for {@link MarkedProgramsIT}. */
class ExactIT {
    private static final String STALE = """
            static int v[64];
            void fill(int *all);
            int main(void) {
            #pragma acc data copyin(v)
              {
            #pragma acc parallel loop present(v)
                for (int i = 0; i < 64; i++) v[i] = 1;
                BETWEEN;
                volatile int seen = v[3];
              }
            }
            """;
    private static final String FILL = "void fill(int *all) { all[3] = 1; }\n";

    @TempDir
    Path folder;

    static void build(Workspace workspace, String source, String... more) throws IOException {
        List<String> command = new ArrayList<>(List.of("cc", workspace.compilerFor(source), source, "-o", "app"));
        command.addAll(List.of(more));
        workspace.acct(command.toArray(String[]::new)).succeeded();
    }

    private Findings check(Workspace workspace, String text, String... compilerArguments) throws IOException {
        workspace.write("main.c", text);
        build(workspace, "main.c", compilerArguments);
        workspace.record().succeeded();
        return workspace.analyze("--waits", "--data");
    }

    /** The findings without the other checks' advice on traffic. */
    static List<String> faults(Findings findings) {
        return findings.brief().stream()
                .filter(finding -> finding.matches("\\w+ (queue-race|\\w+-read|unmapped-access) .*"))
                .toList();
    }

    /** The same findings whatever the order of their related lines. */
    static List<String> unordered(List<String> findings) {
        return findings.stream()
                .map(finding -> {
                    String[] words = finding.split(" ", -1);
                    Arrays.sort(words, 3, words.length);
                    return String.join(" ", words);
                })
                .toList();
    }

    @ParameterizedTest
    @CsvSource({
        "races.c, -O0, 12",
        "races.c, -O3, 12",
        "races.c, -O2, 15",
        "data.c, -O0, 12",
        "data.c, -O2, 12",
        "data.c, -O2, 15",
        "types.f90, -O0, 12",
        "types.f90, -O2, 12",
        "types.f90, -O2, 15",
        "classes.cpp, -O2, 12",
        "classes.cpp, -O0, 15"
    })
    void getsTheMarkedFindingsAndNoOthers(String name, String level, int gcc) throws IOException {
        Workspace workspace = new Workspace(folder).gcc(gcc);
        Path source = Workspace.TESTDATA.resolve("exact").resolve(name);
        build(workspace, source.toString(), level);
        Workspace.Result alone = workspace.run("./app").succeeded();

        assertThat(workspace.record().succeeded().out()).isEqualTo(alone.out());
        Findings findings = workspace.analyze("--waits", "--data");
        assertThat(unordered(faults(findings)))
                .containsExactlyInAnyOrderElementsOf(unordered(MarkedProgramsIT.expected(Files.readAllLines(source))));
    }

    @Test
    void anOrdinaryBuildSkipsTheChecksAndNamesTheRemedy() throws IOException {
        Findings findings = new Workspace(folder).check("main.c", STALE, "-DBETWEEN=");

        assertThat(findings.of("stale-read")).isEmpty();
        assertThat(findings.skipped("data"))
                .filteredOn(entry -> entry.contains("acct cc"))
                .extracting(entry -> entry.substring(0, entry.indexOf(':')))
                .contains("stale-read", "uninitialized-read", "unmapped-access");
    }

    @Test
    void codeWithoutHooksIsNoGroundForAnError() throws IOException {
        Workspace workspace = new Workspace(folder);
        workspace.write("fill.c", FILL);
        workspace.run("gcc", "-c", "fill.c").succeeded();

        JsonObject finding =
                check(workspace, STALE, "-DBETWEEN=fill(v)", "fill.o").only("stale-read");

        assertThat(Findings.brief(finding)).startsWith("warning");
        assertThat(finding.toString()).contains("`fill` may have written");
    }

    /** Each line that ends in a comment such as {@code gap: WORDS} is a gap's place, and the conversion found no other. */
    static void assertListsMarkedGaps(Workspace workspace, Path source) throws IOException, SQLException {
        List<String> lines = Files.readAllLines(source);
        List<JsonObject> gaps =
                Findings.objects(workspace.analyze("--waits", "--data").json(), "skipped");
        List<String> marked = new ArrayList<>();
        for (int i = 0; i < lines.size(); i++) {
            String[] parts = lines.get(i).split("// gap: ", -1);
            String line = String.valueOf(i + 1);
            if (parts.length > 1) {
                marked.add(line);
                assertThat(gaps)
                        .filteredOn(gap -> Findings.text(gap, "reason").contains(parts[1]))
                        .flatMap(gap -> Findings.objects(gap, "places"))
                        .as(lines.get(i))
                        .anyMatch(place -> Findings.text(place, "line").equals(line));
            }
        }
        assertThat(workspace.query(
                        "SELECT DISTINCT coalesce(h.line, s.line) FROM {health} h LEFT JOIN {sites} s USING (site)"))
                .containsExactlyInAnyOrderElementsOf(marked);
    }

    @Test
    void listsWhatItCouldNotSee() throws IOException, SQLException {
        Workspace workspace = new Workspace(folder);
        Path source = Workspace.TESTDATA.resolve("exact/gaps.c");
        workspace.build(source.toString(), "-DPLAIN_PART", "-c");
        Files.move(folder.resolve("app"), folder.resolve("plain.o"));
        build(workspace, source.toString(), "-fopenmp", "plain.o");
        workspace.record().succeeded();

        assertListsMarkedGaps(workspace, source);
    }

    @ParameterizedTest
    @CsvSource({"'text.assign(4, 1)', warning", "text.size(), error", "'write(1, &text[0], 0)', error"})
    void aLibraryIsHarmlessOnlyIfItWritesNothing(String call, String severity) throws IOException {
        Workspace workspace = new Workspace(folder);
        workspace.write("main.cpp", """
                #include <string>
                #include <unistd.h>
                int main() {
                  std::string text(64, 0);
                  char *bytes = &text[0];
                #pragma acc serial copyin(bytes[0:64])
                  bytes[1] = 2;
                  CALL;
                  return write(1, bytes + 1, 1) != 1;
                }
                """);
        build(workspace, "main.cpp", "-DCALL=" + call);
        workspace.record().succeeded();

        assertThat(faults(workspace.analyze("--data"))).containsExactly(severity + " stale-read 9 6 7");
    }

    @Test
    void aSignalHandlerInAKernelIsNoGroundForAnError() throws IOException {
        Findings findings = check(new Workspace(folder), """
                #include <signal.h>
                static int ticks;
                static void tick(int number) { ticks++; }
                #pragma acc routine(raise) seq
                int main(void) {
                  signal(SIGALRM, tick);
                #pragma acc serial
                  raise(SIGALRM);
                }
                """);

        assertThat(faults(findings)).containsExactly("warning unmapped-access 7 3");
    }

    @Test
    void declaredDataOfAnotherBuildIsNoGroundForAnError() throws IOException {
        Workspace workspace = new Workspace(folder);
        workspace.write("table.c", "int table[8];\n");
        workspace.run("gcc", "-c", "table.c").succeeded();

        Findings findings = check(workspace, """
                extern int table[8];
                #pragma acc declare create(table)
                int main(void) {
                #pragma acc serial
                  table[1] = 1;
                }
                """, "table.o");

        assertThat(faults(findings)).containsExactly("warning unmapped-access 4 5");
    }

    @Test
    void aBuildThatDiesInItsFirstKernelIsNotToldToUseAcctCc() throws IOException {
        Workspace workspace = new Workspace(folder);
        workspace.write("main.c", """
                int main(void) {
                #pragma acc serial
                  __builtin_trap();
                }
                """);
        build(workspace, "main.c", "-fcompare-debug");
        assertThat(workspace.record().status()).isNotZero();

        assertThat(workspace.analyze("--data").skipped("data")).noneMatch(gap -> gap.contains("build with `acct cc`"));
    }

    @Test
    void theEndOfMainIsNoCodeOutOfSight() throws IOException {
        Findings findings = check(new Workspace(folder), STALE, "-DBETWEEN=");

        assertThat(findings.skipped("data")).noneMatch(gap -> gap.contains("did not build"));
    }

    @Test
    void aCallerWithoutHooksIsNoGroundEither() throws IOException {
        Workspace workspace = new Workspace(folder);
        workspace.write("driver.c", """
                void compute(int *v);
                int look(int *v);
                int main(void) { static int v[64]; compute(v); v[3] = 0; return look(v); }
                """);
        workspace.run("gcc", "-c", "driver.c").succeeded();

        Findings findings = check(workspace, """
                void compute(int *v) {
                #pragma acc parallel loop copyin(v[0:64])
                  for (int i = 0; i < 64; i++) v[i] = 1;
                }
                int look(int *v) { return v[3]; }
                """, "driver.o");

        assertThat(faults(findings)).containsExactly("warning stale-read 5 2 3");
    }

    @Test
    void followsTheHooksIntoASharedLibraryThroughMake() throws IOException {
        Workspace workspace = new Workspace(folder);
        workspace.write("main.c", STALE);
        workspace.write("fill.c", "void fill(int *all) { all[2] = 1; }\n");
        workspace.write("Makefile", """
                CFLAGS = -O2 -pipe -flto -fPIC -MMD -Wall -Wno-unused '-DBETWEEN=fill(v)'
                app: main.o libfill.so; $(CC) main.o -L. -lfill '-Wl,-rpath,$$ORIGIN' -o $@
                libfill.so: fill.o; $(CC) -shared $^ -o $@
                """);
        workspace
                .run("make", "CC=" + Workspace.HOME.resolve("acct") + " cc gcc")
                .succeeded();
        workspace.record().succeeded();

        assertThat(workspace.analyze("--data").brief("stale-read")).containsExactly("error stale-read 9 6 7");
    }

    @Test
    void anotherThreadsWriteIsNoGroundForAnError() throws IOException {
        String fill = """
void fill(int *all) {
#pragma omp parallel for num_threads(2)
  for (int i = 0; i < 2; i++) all[2 + i] = 1;
}
""";

        Findings findings = check(new Workspace(folder), STALE + fill, "-fopenmp", "-DBETWEEN=fill(v)");

        assertThat(faults(findings)).containsExactly("warning stale-read 9 6 7");
    }

    @Test
    void kernelsOfSeveralThreadsAreCheckedAndTheHostIsSaidNotToBe() throws IOException {
        Findings findings = check(new Workspace(folder), """
                #include <pthread.h>
                static int v[64];
                static void *work(void *queue) {
                #pragma acc parallel loop present(v) async((int)(long)queue)
                  for (int i = 0; i < 64; i++) v[i] = i;
                  return 0;
                }
                int main(void) {
                #pragma acc enter data create(v)
                  for (long queue = 1; queue <= 2; queue++) {
                    pthread_t thread;
                    pthread_create(&thread, 0, work, (void *)queue);
                    pthread_join(thread, 0);
                  }
                #pragma acc wait
                }
                """, "-pthread");

        assertThat(findings.brief("queue-race")).singleElement().asString().startsWith("error queue-race 4");
        assertThat(findings.skipped("data")).anyMatch(entry -> entry.contains("main thread"));
    }

    @Test
    void unifiedMemoryKeepsRacesAndHasNoStaleReads() throws IOException {
        Workspace workspace = new Workspace(folder);
        Findings discrete = check(workspace, """
                #include <stdlib.h>
                int main(void) {
                  int *v = calloc(128, sizeof *v);
                #pragma acc parallel loop async(1)
                  for (int i = 0; i < 64; i++) v[i] = 1;
                  volatile int seen = v[64];
                  seen = v[63];
                #pragma acc wait
                  seen = v[0];
                }
                """);

        Findings unified = workspace.analyze("--waits", "--data", "--memory", "unified");

        assertThat(faults(discrete)).containsExactly("error unmapped-access 4 5");
        assertThat(faults(unified)).containsExactly("error queue-race 7 4 5");
        assertThat(unified.skipped("data")).anyMatch(entry -> entry.startsWith("stale-read"));
    }

    @Test
    void whatFollowsCountingTheGpusIsNoError() throws IOException {
        String counts = "-DBETWEEN=if (acc_get_num_devices(acc_device_nvidia)) acc_update_self(v, sizeof v)";

        Findings findings = check(new Workspace(folder), STALE, counts, "-include", "openacc.h");

        assertThat(findings.brief("stale-read")).containsExactly("warning stale-read 9 6 7");
    }

    @Test
    void aCommentAtTheKernelAcceptsItsFinding() throws IOException {
        String accepted = STALE.replace("present(v)", "present(v) // acct: ignore stale-read");

        assertThat(check(new Workspace(folder), accepted, "-DBETWEEN=").of("stale-read"))
                .isEmpty();
    }

    @Test
    void aRecordingGrowsWithTheDataAndNotWithTheAccesses() throws IOException {
        Workspace workspace = new Workspace(folder);
        Findings findings = check(workspace, """
                static double a[1 << 16], b[1 << 16];
                int main(void) {
                #pragma acc data copy(a, b)
                  for (int step = 0; step < 100; step++) {
                #pragma acc parallel loop present(a, b)
                    for (unsigned i = 0; i < 1 << 14; i++) b[4 * i] = a[i * i * 2654435761u >> 16];
                  }
                }
                """, "-O1");

        assertThat(faults(findings)).isEmpty();
        assertThat(Files.size(folder.resolve("raw.bin"))).isLessThan(8 << 16);
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "-O2|name the compiler first",
                "no-such-compiler|was not found",
                "gcc -fsanitize=address|cannot be combined"
            })
    void refusesWhatItCannotBuild(String arguments, String message) throws IOException {
        Workspace.Result result = new Workspace(folder).acct(("cc " + arguments).split(" ", -1));

        assertThat(result.status()).isEqualTo(2);
        assertThat(result.err()).contains(message);
    }
}
