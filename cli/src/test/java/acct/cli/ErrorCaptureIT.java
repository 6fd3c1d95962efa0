package acct.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Programs that fail on the CPU fail as they would alone, and are explained. */
class ErrorCaptureIT {
    private static final Path SOURCES = Workspace.TESTDATA.resolve("errors");
    private static final Path INCLUDE = Workspace.HOME.resolve("native-collector/include");

    @TempDir
    Path folder;

    private Workspace build(String source, String... more) throws IOException {
        Workspace workspace = new Workspace(folder);
        workspace.build(
                SOURCES.resolve(source).toString(),
                Stream.concat(Stream.of("-O0", "-I" + INCLUDE, "-pthread"), Stream.of(more))
                        .toArray(String[]::new));
        return workspace;
    }

    private static List<String> chains(Workspace workspace, String source) throws IOException {
        return ErrorChains.of(workspace.analyze("--errors"), SOURCES.resolve(source));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            kernel   | error origin:directive noticed:store
            reraise  | error origin:directive noticed:store
            recover  | note origin:survived
            jump     | error origin:unknown noticed:unknown
            abort    | error origin:aborts noticed:aborts
            runtime  | error origin:refused noticed:refused
            memory   | error origin:greedy noticed:uses holder:holder
            hang     | warning thread:hangs pending:hangs queue:queued
            teardown | note origin:teardown
            status   | note origin:exits
            script   | error origin:blur.q:3 noticed:unknown caller:blur.q:9
            """)
    void explainsAFailureWithoutChangingIt(String mode, String chain) throws IOException {
        Workspace workspace = build("failures.c", "-no-pie", "-fno-pie");

        assertThat(workspace.record(mode)).isEqualTo(workspace.run("./app", mode));
        assertThat(chains(workspace, "failures.c")).containsExactly(chain);
    }

    @Test
    void showsAProgramOnlyItsOwnSignalActions() throws IOException {
        Workspace workspace = build("failures.c");

        assertThat(workspace.record("queries").succeeded()).isEqualTo(workspace.run("./app", "queries"));
    }

    @Test
    void isCleanOnlyWithEvidence() throws IOException {
        Workspace workspace = build("failures.c").env("GOMP_DEBUG", "1");
        workspace.record("healthy").succeeded();
        Files.copy(Workspace.TESTDATA.resolve("gpu/join.bin"), folder.resolve("unwatched.bin"));

        Findings healthy = workspace.analyze("--errors");

        assertThat(healthy.all()).isEmpty();
        assertThat(healthy.skipped("errors")).isEmpty();
        assertThat(workspace.analyze("--errors", "unwatched.bin").skipped("errors"))
                .singleElement()
                .asString()
                .startsWith("all: ");
    }

    @Test
    void leavesNoFileForOtherProcesses() throws IOException {
        Workspace workspace = new Workspace(folder);
        String java = Path.of(System.getProperty("java.home"), "bin/java").toString();

        Workspace.Result result = workspace.acct(
                "record",
                "--pinpoint",
                "--",
                "sh",
                "-c",
                "\"$0\" -version; grep -c 'libcu' /proc/self/maps; exit 4",
                java);

        assertThat(result.status()).isEqualTo(4);
        assertThat(result.out()).isEqualTo("0\n");
        assertThat(folder).isEmptyDirectory();
    }

    @Test
    void namesAnUncaughtException() throws IOException {
        Workspace workspace = build("uncaught.cpp");

        assertThat(workspace.record()).isEqualTo(workspace.run("./app"));
        assertThat(chains(workspace, "uncaught.cpp")).containsExactly("error origin:throws noticed:throws");
        assertThat(workspace.acct("analyze", "--errors").out())
                .contains("uncaught exception of type std::out_of_range");
    }

    @Test
    void worksUnderGfortransHandlerAndThroughTheModule() throws IOException {
        Workspace workspace = new Workspace(folder);
        workspace.assumeInstalled("gfortran");
        workspace
                .run("gfortran", "-g", "-O2", "-c", INCLUDE.resolve("acct.f90").toString())
                .succeeded();
        build("annotated.f90", "acct.o");

        Workspace.Result recorded = workspace.record();
        Workspace.Result alone = workspace.run("./app");

        assertThat(recorded.status()).isEqualTo(alone.status());
        assertThat(recorded.err()).contains("Program received signal SIGSEGV").doesNotContain("on_signal");
        assertThat(chains(workspace, "annotated.f90"))
                .containsExactly(
                        "error origin:directive noticed:store", "note origin:reports", "note origin:deck.inp:12");
    }

    @Test
    void leavesTheLastWordToAddressSanitizer() throws IOException {
        Workspace workspace = build("failures.c", "-fsanitize=address");

        Workspace.Result recorded = workspace.record("kernel");

        assertThat(recorded.status()).isEqualTo(1);
        assertThat(recorded.err()).contains("AddressSanitizer: SEGV");
        assertThat(chains(workspace, "failures.c")).containsExactly("error origin:directive noticed:store");
    }

    @ParameterizedTest
    @ValueSource(strings = {"routine", "event"})
    void hearsARuntimesErrorHooks(String hook) throws IOException {
        String library = folder.resolve("libacchost.so").toString();
        new Workspace(folder)
                .run(
                        "gcc",
                        "-shared",
                        "-fPIC",
                        SOURCES.resolve("standin_runtime.c").toString(),
                        "-o",
                        library)
                .succeeded();
        Workspace workspace = build("error_routine.c", "-fno-openacc", library);

        assertThat(workspace.record(hook)).isEqualTo(workspace.run("./app", hook));
        Findings findings = workspace.analyze("--errors");
        assertThat(ErrorChains.of(findings, SOURCES.resolve("error_routine.c")))
                .containsExactly("error origin:fails noticed:fails");
        assertThat(ErrorChains.evidence(findings).get("requested_bytes").getAsLong())
                .isEqualTo(4096);
    }

    @Test
    void theFirstRankToFailLeads() throws IOException {
        Workspace workspace = build("failures.c").env("ACCT_RUN_ID", "job");
        List<String> modes = List.of("hang", "abort", "kernel", "memory");
        for (int rank : new int[] {2, 3, 1, 0}) {
            workspace.env("OMPI_COMM_WORLD_RANK", String.valueOf(rank)).record(modes.get(rank));
        }

        assertThat(chains(workspace, "failures.c"))
                .containsExactly(
                        "error origin:directive noticed:store consequence:aborts consequence:hangs",
                        "warning origin:greedy noticed:uses holder:holder");
    }
}
