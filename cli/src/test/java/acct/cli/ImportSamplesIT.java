package acct.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import java.io.IOException;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;

/** Other people's real files, which are not ours to ship. Without ACCT_SAMPLES, which names their folder, there are no tests. */
class ImportSamplesIT {
    private final @Nullable String samples = System.getenv("ACCT_SAMPLES");
    private final Workspace workspace;

    ImportSamplesIT(@TempDir Path folder) {
        workspace = new Workspace(folder);
    }

    private Findings analyze(String sample) throws IOException {
        workspace.acct("convert", samples + "/" + sample, "-o", "raw.acct").succeeded();
        return workspace.analyze();
    }

    private List<String> bytes() throws SQLException {
        return workspace.query("SELECT direction, sum(bytes) FROM {transfers} GROUP BY 1 ORDER BY 1");
    }

    @TestFactory
    List<DynamicTest> realFiles() {
        return samples == null
                ? List.of()
                : List.of(
                        dynamicTest("OpenACC export", this::openAccExport),
                        dynamicTest("asynchronous export", this::asynchronousExport),
                        dynamicTest("CUDA export", this::cudaExport),
                        dynamicTest("notify lines", this::notifyLines),
                        dynamicTest("fatal errors", this::fatalErrors));
    }

    private void openAccExport() throws Exception {
        assertThat(analyze("nsys/openacc_nsys2023.3_heat.sqlite").brief()).isEmpty();
        assertThat(bytes()).containsExactly("download 8", "upload 1048584");
        assertThat(workspace.query("SELECT count(*), count(queue) FROM {events} WHERE kind = 'compute'"))
                .containsExactly("100 0");
        assertThat(workspace.query("SELECT count(*) FROM {device_work} WHERE kind = 'kernel'"))
                .containsExactly("101");
        assertThat(workspace.query("SELECT count(*) FROM {nvtx_ranges}")).containsExactly("102");
    }

    private void asynchronousExport() throws Exception {
        workspace
                .run("sh", "-c", "xz -dc \"$0\"/nsys/openacc_async_*.xz > async.sqlite", String.valueOf(samples))
                .succeeded();
        workspace.acct("convert", "async.sqlite", "-o", "raw.acct").succeeded();

        assertThat(workspace.analyze().brief()).isEmpty();
        assertThat(workspace.query("SELECT direction, count(*), sum(bytes) FROM {transfers} GROUP BY 1 ORDER BY 1"))
                .containsExactly("download 932 64226336", "upload 946 64249304");
        assertThat(workspace.query("SELECT count(DISTINCT queue) FROM {events}"))
                .containsExactly("1");
    }

    private void cudaExport() throws Exception {
        assertThat(analyze("nsys/cuda_nsys2026.2_h100_2gpu_1s.sqlite").brief()).isEmpty();
        assertThat(workspace.query("SELECT waiter, count(*) FROM {waits} GROUP BY 1 ORDER BY 1"))
                .containsExactly("host 8", "queue 236");
        assertThat(workspace.query("SELECT DISTINCT process, device FROM {events} ORDER BY 1"))
                .containsExactly("0 0", "1 1");
    }

    private void notifyLines() throws Exception {
        assertThat(analyze("notify/csc_notify31_fortran.log").brief()).isEmpty();
        assertThat(bytes()).containsExactly("download 1638400", "upload 1638656");
    }

    private void fatalErrors() throws IOException {
        assertThat(analyze("nvhpc-errors/launch_failed.log").brief()).containsExactly("error error-origin 188");
        assertThat(analyze("nvhpc-errors/sticky_old_wording.log").brief()).containsExactly("error error-origin null");
        assertThat(analyze("nvhpc-errors/wrong_device_rank_prefixed.log").brief())
                .containsExactly("error error-origin 57 91");
    }
}
