package acct.cli;

import static acct.cli.ImportExport.COMPUTE;
import static acct.cli.ImportExport.DOWNLOAD;
import static acct.cli.ImportExport.ENTER_DATA;
import static acct.cli.ImportExport.UPDATE;
import static acct.cli.ImportExport.UPLOAD;
import static acct.cli.ImportExport.WAIT;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ImportNsysIT {
    private final Workspace workspace;
    private final ImportExport export = new ImportExport();

    ImportNsysIT(@TempDir Path folder) throws IOException {
        workspace = new Workspace(folder);
    }

    private void convert(String... more) throws Exception {
        export.write(workspace.folder.resolve("my report?.sqlite"));
        workspace
                .acct(Stream.concat(Stream.of("convert", "my report?.sqlite", "-o", "raw.acct"), Stream.of(more))
                        .toArray(String[]::new))
                .succeeded();
    }

    private void addSource() throws IOException {
        workspace.write("tree/src/wave.c", Files.readString(Workspace.TESTDATA.resolve("imports/wave.c")));
    }

    private void upload() {
        export.construct(ENTER_DATA, 3, 16, () -> {
            export.transfer(UPLOAD, "u[:?]", 800);
            export.implicitWait();
        });
    }

    /** The lines are next to the directives', as NVHPC reports them. */
    private void wave(int lineOfWait) {
        upload();
        export.range("round", () -> {
            export.construct(COMPUTE, 4, 17, export::launch);
            export.construct(COMPUTE, 9, 18, export::launch);
            export.construct(WAIT, lineOfWait, 18, () -> {});
        });
        export.construct(UPDATE, 16, 16, () -> {
            export.transfer(DOWNLOAD, "v[:?]", 400);
            export.implicitWait();
        });
    }

    @Test
    void oldExportsHaveSizesOnlyInTheirCudaRowsAndStaleStreamsOnConstructs() throws Exception {
        export.construct(UPDATE, 2, 7, () -> {
            export.oldTransfer(UPLOAD, 13, 800);
            export.implicitWait();
        });
        export.construct(COMPUTE, 5, 7, () -> export.construct(ImportExport.LAUNCH, 5, 14, () -> {}));
        export.construct(WAIT, 12, 14, () -> export.construct(WAIT, 12, 13, () -> {}));
        export.construct(UPDATE, 15, 14, () -> {
            export.oldTransfer(DOWNLOAD, 13, 400);
            export.implicitWait();
        });
        convert();

        assertThat(workspace.query("SELECT kind, queue FROM {events} ORDER BY seq"))
                .containsExactly("update null", "compute 14", "wait null", "update null");
        assertThat(workspace.query("SELECT direction, bytes FROM {transfers} ORDER BY seq"))
                .containsExactly("upload 800", "download 400");
    }

    @Test
    void theSourceGivesLinesQueueNumbersAndSilentWaits() throws Exception {
        addSource();
        wave(12);
        convert("--source-root", "tree");

        assertThat(workspace.query("SELECT kind, line, queue, device FROM {events} ORDER BY seq"))
                .containsExactly(
                        "enter_data 2 null 1",
                        "compute 5 1 1",
                        "wait 8 2 1",
                        "compute 9 2 1",
                        "wait 12 null 1",
                        "update 15 null 1");
        assertThat(workspace.query("SELECT seq, awaited, waiting_queue, evidence FROM {waits}"))
                .containsExactly("2 1 2 source", "4 2 null recorded");
        assertThat(workspace.query("SELECT seq, direction, bytes, variable, modelled FROM {transfers}"))
                .containsExactly("0 upload 800 u false", "5 download 400 v false");
        assertThat(
                        workspace.query(
                                "SELECT seq, kind, queue, stream, duration_ns, call_duration_ns, pageable, blocks, multiprocessors FROM {device_work}"))
                .containsExactly(
                        "0 upload null 16 3 10 true null null",
                        "1 kernel 1 17 7 10 null 8 80",
                        "3 kernel 2 18 7 10 null 8 80",
                        "5 download null 16 3 10 false null null");
        assertThat(workspace.query("SELECT name, first_seq, end_seq FROM {nvtx_ranges}"))
                .containsExactly("round 1 5");
        Findings findings = workspace.analyze();
        assertThat(findings.brief()).isEmpty();
        assertThat(findings.skipped("waits"))
                .anyMatch(entry -> entry.startsWith("queue-race: ") && entry.contains("addresses"));
        assertThat(Files.readString(workspace.folder.resolve("raw.acct/_manifest.json")))
                .contains("check:queue-race", "check:pending-at-exit")
                .doesNotContain("queue_numbers", "hunter2");
    }

    @Test
    void withoutTheSourceQueuesAreStreams() throws Exception {
        wave(12);
        convert();

        assertThat(workspace.query("SELECT kind, line, queue FROM {events} ORDER BY seq"))
                .containsExactly("enter_data 3 null", "compute 4 17", "compute 9 18", "wait 12 null", "update 16 null");
        assertThat(workspace.query("SELECT awaited, evidence FROM {waits}")).containsExactly("18 recorded");
        assertThat(Files.readString(workspace.folder.resolve("raw.acct/_manifest.json")))
                .contains("queue_numbers");
        Findings findings = workspace.analyze();
        assertThat(findings.brief()).isEmpty();
        assertThat(findings.skipped("lines")).singleElement().asString().contains("wave.c", "--source-root");
    }

    @Test
    void aLinePastTheEndIsFound() throws Exception {
        workspace.copy("imports/wave.c");
        wave(280);
        convert();

        assertThat(workspace.analyze().brief()).containsExactly("warning wrong-location null 280 8 12");
    }

    @Test
    void synchronousWorkCannotRaceAndThreadsKeepTheirPieces() throws Exception {
        export.construct(ENTER_DATA, 3, 16, () -> {
            export.onThread(2);
            upload();
            export.onThread(1);
            export.transfer(UPLOAD, "v[:?]", 100);
            export.implicitWait();
        });
        convert();

        assertThat(workspace.query(
                        "SELECT seq, thread, queue, variable FROM {events} JOIN {transfers} USING (seq) ORDER BY seq"))
                .containsExactly("0 0 null v", "1 1 null u");
        assertThat(workspace.analyze().skipped("waits"))
                .filteredOn(entry -> entry.startsWith("queue-race"))
                .singleElement()
                .asString()
                .contains("host threads");
    }

    @Test
    void aDownloadThatIsLeftRunningMakesItsStreamAQueue() throws Exception {
        export.construct(COMPUTE, 4, 17, () -> {
            export.launch();
            export.implicitWait();
        });
        export.construct(UPDATE, 16, 17, () -> export.transfer(DOWNLOAD, "v[:?]", 400));
        convert();

        assertThat(workspace.query("SELECT kind, queue FROM {events}"))
                .containsExactly("compute 17", "wait null", "update 17");
    }

    @Test
    void plainCudaHasStreamsAsQueuesAndOnlySureWaitsAsRecorded() throws Exception {
        export.newSchema();
        export.copy("cudaMemcpyAsync_v3020", 7, 1, 64);
        export.recordEvent(7, 1);
        export.sync("cudaStreamWaitEvent_v3020", 2, 8, 1, 0);
        export.kernel("cudaLaunchKernel_v7000", 7, "scale");
        export.sync("cudaStreamWaitEvent_v3020", 2, 8, 1, 0);
        export.sync("cudaStreamWaitEvent_v3020", 2, 8, 99, 0);
        export.sync("cudaStreamQuery_v3020", 3, 7, -1, 600);
        export.sync("cudaStreamQuery_v3020", 3, 7, -1, 0);
        export.sync("cudaDeviceSynchronize_v3020", 4, -1, -1, 0);
        export.copy("none", 7, 11, 4096);
        convert();

        assertThat(
                        workspace.query(
                                "SELECT kind, queue, device, e.function, construct FROM {events} e JOIN {sites} USING (site) WHERE seq IN (0, 1, 2, 5) ORDER BY seq"))
                .containsExactly(
                        "memcpy 7 1 cudaMemcpyAsync cudaMemcpyAsync",
                        "wait 8 1 cudaStreamWaitEvent cudaStreamWaitEvent",
                        "compute 7 1 scale cudaLaunchKernel",
                        "test null 1 cudaStreamQuery cudaStreamQuery");
        assertThat(workspace.query("SELECT seq, awaited, waiting_queue, evidence FROM {waits}"))
                .containsExactly(
                        "1 7 8 recorded",
                        "3 7 8 possible",
                        "4 null 8 possible",
                        "6 7 null test",
                        "7 null null recorded");
        assertThat(workspace.query("SELECT seq, waiting_stream, awaited_stream, awaited_up_to_ns FROM {stream_waits}"))
                .containsExactly("1 8 7 30", "3 8 7 30");
        assertThat(workspace.query("SELECT bytes FROM {transfers}")).containsExactly("64");
        assertThat(workspace.query("SELECT bytes FROM {device_work} WHERE site IS NULL"))
                .containsExactly("4096");
        assertThat(workspace.query("SELECT * FROM {errors}")).isEmpty();
    }

    @Test
    void workFromBeforeTheTraceKeepsItsPlaceInTheStream() throws Exception {
        export.kernel("cudaLaunchKernel_v7000", 7, "early");
        export.kernel("cudaLaunchKernel_v7000", 7, "late");
        export.sql("DELETE FROM CUPTI_ACTIVITY_KIND_RUNTIME WHERE correlationId = 1");
        export.sql("UPDATE CUPTI_ACTIVITY_KIND_KERNEL SET start = start + 1000, end = end + 1000");
        convert();

        assertThat(workspace.query("SELECT function, thread, start_ns FROM {events}"))
                .containsExactly("early null 29", "late 0 30");
    }

    @Test
    void aFaultIsTracedToThePendingKernel() throws Exception {
        addSource();
        upload();
        export.construct(COMPUTE, 4, 17, export::launch);
        export.construct(WAIT, 12, 17, () -> export.call("cuStreamSynchronize", 700));
        for (int i = 0; i < 10; i++) {
            export.call("cuMemFree_v2", 700);
        }
        convert("--source-root", "tree");

        assertThat(workspace.analyze().brief()).containsExactly("error error-origin 5 12");
        assertThat(workspace.query("SELECT name, count(*), sum(repeats) FROM {errors} GROUP BY name ORDER BY name"))
                .containsExactly("cuMemFree 3 10", "cuStreamSynchronize 1 1");
    }

    @Test
    void aFailedCallAloneIsNoError() throws Exception {
        export.kernel("cudaLaunchKernel_v7000", 7, "scale");
        export.call("cuPointerGetAttribute", 1);
        export.call("cudaDeviceEnablePeerAccess_v4000", 704);
        export.call("cudaHostRegister_v4000", 1);
        convert();

        assertThat(workspace.query("SELECT name FROM {errors}")).containsExactly("cudaHostRegister");
        assertThat(workspace.analyze().brief("error-origin")).containsExactly("note error-origin null");
    }

    @Test
    void filesThatCannotBeReadSayWhy() throws Exception {
        export.write(workspace.folder.resolve("idle.sqlite"));
        wave(12);
        byte[] whole = Files.readAllBytes(export.write(workspace.folder.resolve("whole.sqlite")));
        Files.write(workspace.folder.resolve("cut.sqlite"), Arrays.copyOf(whole, whole.length / 2));
        export.sql("ALTER TABLE CUPTI_ACTIVITY_KIND_KERNEL DROP streamId")
                .write(workspace.folder.resolve("future.sqlite"));
        export.sql("DROP TABLE StringIds").write(workspace.folder.resolve("other.db"));
        workspace.write("it's.nsys-rep", "packed");

        Map.of(
                        "idle.sqlite", "no OpenACC or CUDA activity",
                        "cut.sqlite", "cut short or damaged",
                        "future.sqlite", "no such column: streamId",
                        "other.db", "no export of Nsight Systems",
                        "it's.nsys-rep", "`nsys export --type sqlite -o 'it'\\''s.sqlite' 'it'\\''s.nsys-rep'`")
                .forEach((file, cause) -> {
                    try {
                        Workspace.Result result = workspace.acct("analyze", file);
                        assertThat(result.status()).isEqualTo(2);
                        assertThat(result.err()).contains(file, cause);
                    } catch (IOException e) {
                        throw new UncheckedIOException(e);
                    }
                });
    }
}
