package acct.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.sql.SQLException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The collector's use of CUPTI, against a stand-in. */
class ErrorCuptiIT {
    private static final Path USER = Workspace.TESTDATA.resolve("errors/standin_user.c");

    @TempDir
    Path folder;

    static Workspace build(Path folder) throws IOException {
        Workspace workspace = new Workspace(folder);
        String library = workspace.folder.resolve("libcuda.so.1").toString();
        workspace
                .run(
                        "gcc",
                        "-shared",
                        "-fPIC",
                        "-Wl,-soname,libcuda.so.1",
                        USER.resolveSibling("standin_cuda.c").toString(),
                        "-o",
                        library)
                .succeeded();
        workspace.build(USER.toString(), "-O0", library, "-Wl,-rpath," + workspace.folder);
        return workspace.env("ACCT_CUPTI", library);
    }

    @Test
    void aFailedProbeIsNoError() throws IOException, SQLException {
        Workspace workspace = build(folder);
        workspace.record("healthy").succeeded();

        Findings findings = workspace.analyze("--errors");

        assertThat(findings.all()).isEmpty();
        assertThat(findings.skipped("errors")).isEmpty();
        assertThat(workspace.query(
                        "SELECT action, count(*), count(DISTINCT line) FROM {cuda_calls} GROUP BY 1 ORDER BY 1"))
                .containsExactly("allocate 1 1", "launch 1000 1", "sync_stream 1 1");
    }

    @Test
    void anUncheckedAllocationIsTheOrigin() throws IOException {
        Workspace workspace = build(folder);
        workspace.record("unchecked");

        Findings findings = workspace.analyze("--errors");

        assertThat(ErrorChains.of(findings, USER))
                .containsExactly("error origin:refused noticed:noticed suspect:first suspect:second holder:holder");
        assertThat(ErrorChains.evidence(findings).get("requested_bytes").getAsLong())
                .isEqualTo(800);
        assertThat(ErrorChains.evidence(findings).get("echoes").getAsLong()).isEqualTo(100);
    }

    @Test
    void anAllocationThatWasReplacedIsNot() throws IOException {
        Workspace workspace = build(folder);
        workspace.record("fallback");

        assertThat(ErrorChains.of(workspace.analyze("--errors"), USER))
                .containsExactly(
                        "error suspect:first suspect:second noticed:noticed possible_origin:refused",
                        "note origin:refused holder:holder");
    }

    @ParameterizedTest
    @CsvSource({
        "healthy, ACCT_CUPTI, /absent/libcupti.so, not found",
        "healthy, ACCT_CUPTI, off, is off",
        "healthy, STANDIN_TAKEN, 1, another tool",
        "healthy, CUDA_INJECTION64_PATH, libm.so.6, another tool",
        "healthy, ACCT_PINPOINT, 1, --pinpoint",
        "profiles, UNUSED, 1, for itself"
    })
    void saysWhyThereIsNoCupti(String mode, String variable, String value, String reason) throws IOException {
        Workspace workspace = build(folder).env(variable, value);

        assertThat(workspace.record(mode).succeeded().err()).isEmpty();
        assertThat(workspace.analyze("--errors").skipped("errors"))
                .singleElement()
                .asString()
                .contains(reason);
    }

    @Test
    void ourDeclarationsAreTheToolkits() throws IOException {

        new Workspace(folder)
                .run(
                        "gcc",
                        "-fsyntax-only",
                        Workspace.cudaIncludes("cupti.h"),
                        USER.resolveSibling("cupti_abi.c").toString())
                .succeeded();
    }
}
