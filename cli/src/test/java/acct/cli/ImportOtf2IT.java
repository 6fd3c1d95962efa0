package acct.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ImportOtf2IT {
    private static final String SYNCHRONIZE = """
            enter host cuStreamSynchronize
            leave host cuStreamSynchronize CUDA_STREAM_REF 0
            """;
    private static final String KERNEL = """
            enter host cuLaunchKernel CUDA_STREAM_REF 0
            leave host cuLaunchKernel
            enter stream step_gpu
            leave stream step_gpu
            """;

    private final Workspace workspace;

    ImportOtf2IT(@TempDir Path folder) {
        workspace = new Workspace(folder);
    }

    private static String region(String name, String inside) {
        return "enter host " + name + "\n" + inside + "leave host " + name.split(" ", 2)[0] + "\n";
    }

    private void trace(String script) throws IOException {
        workspace.assumeInstalled("otf2-print");
        workspace.write("script", script);
        workspace
                .run("gcc", workspace.copy("imports/write_otf2.c"), "-o", "writer", "-lopen-trace-format2")
                .succeeded();
        workspace.run("sh", "-c", "./writer <script").succeeded();
    }

    private void convert(String script) throws IOException {
        workspace.copy("imports/wave.c");
        trace(script);
        workspace
                .acct("convert", "trace", "-o", "raw.acct", "--source-root", ".")
                .succeeded();
    }

    @Test
    void regionsBecomeEventsWithTheirQueuesAndCopies() throws Exception {
        convert(region(
                "main",
                region(
                                "acc_data_enter@wave.c:3",
                                region("acc_upload@wave.c:3 acc_variable_name u[:n] acc_transfer_bytes 800", ""))
                        + region("acc_compute@wave.c:4", region("acc_launch_kernel@wave.c:4", KERNEL))
                        + region("acc_wait@wave.c:12", SYNCHRONIZE)));

        assertThat(workspace.query("SELECT rank, host, events FROM {processes}"))
                .containsExactly("0 gpu01 3", "1 gpu01 3");
        assertThat(workspace.query("SELECT kind, line, queue, start_ns, duration_ns FROM {events} WHERE process = 1"))
                .containsExactly("enter_data 2 null 10 30", "compute 5 1 50 70", "wait 12 null 130 30");
        assertThat(workspace.query("SELECT DISTINCT direction, bytes, variable FROM {transfers}"))
                .containsExactly("upload 800 u");
        assertThat(workspace.query("SELECT DISTINCT awaited, evidence FROM {waits} WHERE seq = 2"))
                .containsExactly("1 recorded");
        assertThat(workspace.query(
                        "SELECT DISTINCT seq, name, device, stream, queue, start_ns, duration_ns FROM {device_work}"))
                .containsExactly("1 step_gpu 1 13 1 90 10");
        assertThat(workspace.analyze().brief()).isEmpty();
    }

    @Test
    void scoreP2sDataRegionIsAStartAndAnEndWithTheDevicesCopies() throws Exception {
        String wait = region("acc_wait@old.f90:9 acc_implicit 1", SYNCHRONIZE);
        trace(region(
                "acc_data@old.f90:3",
                region("cuMemcpyHtoDAsync_v2", "")
                        + region("acc_compute@old.f90:5", "get 64\n" + KERNEL + wait)
                        + region("cuMemcpyDtoHAsync_v2", "put 32\n")
                        + wait));
        workspace.acct("convert", "trace/traces.otf2", "-o", "raw.acct").succeeded();

        assertThat(
                        workspace.query(
                                "SELECT kind, line, queue, direction, bytes FROM {events} LEFT JOIN {transfers} USING (process, seq) WHERE process = 0 ORDER BY seq"))
                .containsExactly(
                        "enter_data 3 null upload 64", "compute 5 null null null", "exit_data 3 null download 32");
    }

    @Test
    void plainCudaCallsAreEvents() throws Exception {
        convert(region("cudaMemcpyAsync", region("cuMemcpyHtoDAsync_v2", "")) + "get 64\n" + KERNEL + SYNCHRONIZE);

        assertThat(workspace.query("SELECT kind, queue, function FROM {events} WHERE process = 0"))
                .containsExactly("memcpy 13 cudaMemcpyAsync", "compute 13 step_gpu", "wait null cuStreamSynchronize");
        assertThat(workspace.query("SELECT DISTINCT direction, bytes FROM {transfers}"))
                .containsExactly("upload 64");
        assertThat(workspace.query("SELECT DISTINCT awaited, evidence FROM {waits}"))
                .containsExactly("13 recorded");
    }

    @Test
    void constructsAloneAreNotCalledSynchronous() throws IOException {
        trace(region("acc_compute@a.c:4", ""));

        assertThat(workspace.analyze("trace").skipped("waits"))
                .singleElement()
                .asString()
                .startsWith("all: ")
                .contains("does not name the queues");
    }

    @Test
    void eventsThatAreCutShortAreRefused() throws IOException {
        trace(region("acc_compute@a.c:4", "").repeat(15_000));
        workspace.run("truncate", "-s", "290000", "trace/traces/1.evt").succeeded();
        Workspace.Result result = workspace.acct("analyze", "trace");

        assertThat(result.status()).isEqualTo(2);
        assertThat(result.err()).contains("traces.otf2").containsAnyOf("cut short", "all whole");
    }

    @Test
    void tracesThatCannotBeReadSayWhy() throws IOException {
        trace(region("main", ""));
        assertThat(workspace.acct("analyze", "trace").err())
                .contains("no OpenACC or CUDA regions", "SCOREP_OPENACC_ENABLE");

        Files.delete(workspace.folder.resolve("trace/traces.def"));
        Workspace.Result result = workspace.acct("analyze", "trace");
        assertThat(result.status()).isEqualTo(2);
        assertThat(result.err()).contains("otf2-print cannot read", "traces.def");
    }
}
