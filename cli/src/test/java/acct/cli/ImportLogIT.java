package acct.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonObject;
import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ImportLogIT {
    private static final String FAULT = """
            Failing in Thread:1
            Accelerator Fatal Error: call to cuStreamSynchronize returned error 700 (CUDA_ERROR_ILLEGAL_ADDRESS): Illegal address during kernel execution
             File: /src/wave.c
             Function: step:1
             Line: 13
            """;

    private final Workspace workspace;

    ImportLogIT(@TempDir Path folder) {
        workspace = new Workspace(folder);
    }

    private static String launch(int line, String queue) {
        return "launch CUDA kernel  file=/src/wave.c function=step line=" + line + " device=0 threadid=1 " + queue
                + " num_gangs=1\n";
    }

    private Findings analyze(String log) throws IOException {
        workspace.write("job.out", log);
        return workspace.analyze("job.out");
    }

    @Test
    void notifyLinesBecomeEventsOnTheirDirectives() throws Exception {
        workspace.copy("imports/wave.c");
        workspace
                .acct("convert", workspace.copy("imports/wave.log"), "-o", "raw.acct", "--source-root", ".")
                .succeeded();

        assertThat(workspace.query("SELECT kind, line, queue, start_ns FROM {events} ORDER BY seq"))
                .containsExactly(
                        "enter_data 2 null null",
                        "compute 5 1 null",
                        "wait 8 2 null",
                        "compute 9 2 null",
                        "update 15 null null");
        assertThat(workspace.query("SELECT seq, direction, bytes, variable, basis FROM {transfers}"))
                .containsExactly("0 upload 800 u certain", "0 upload 8 null captured", "4 download 400 v certain");
        Findings findings = workspace.analyze();
        assertThat(findings.brief()).isEmpty();
        assertThat(findings.skipped("waits")).anyMatch(entry -> entry.startsWith("queue-race: "));
        assertThat(findings.skipped("errors")).singleElement().asString().startsWith("all: the log has no error");
    }

    @Test
    void aFaultAtTheEndOfALongLogHasNoKnownOrigin() throws IOException {
        Findings findings = analyze("\0" + "residual 0.5\n".repeat(50_000) + "step 9: " + FAULT);

        assertThat(findings.brief()).containsExactly("error error-origin 13");
        assertThat(Findings.text(findings.only("error-origin"), "message")).contains("origin is unknown");
        assertThat(findings.skipped("waits"))
                .singleElement()
                .asString()
                .startsWith("all: ")
                .contains("NVCOMPILER_ACC_NOTIFY");
    }

    @Test
    void aKernelThatHasFinishedIsNoSuspect() throws IOException {
        assertThat(analyze(launch(9, "") + launch(5, "queue=1") + FAULT).brief())
                .containsExactly("error error-origin 5 13");
    }

    @Test
    void theOldWordingsEchoIsOneError() throws IOException {
        JsonObject finding = analyze("""
                call to cuEventSynchronize returned error 716: Misaligned address
                call to cuMemFreeHost returned error 716: Misaligned address
                """).only("error-origin");

        assertThat(finding.getAsJsonObject("evidence").get("echoes").getAsInt()).isEqualTo(1);
    }

    @Test
    void freeingAfterTheContextIsGoneIsANoteWithoutTheProgramsLines() throws IOException {
        assertThat(analyze("call to cuMemFree returned error 709: Context is destroyed\n File: out.nc\n Line: 3\n")
                        .brief())
                .containsExactly("note error-origin null null");
    }

    @Test
    void aPresentTableShowsTheOtherDevice() throws IOException {
        Findings findings = workspace.analyze(workspace.copy("imports/wrong_device.log"));

        assertThat(findings.brief()).containsExactly("error error-origin 21 40");
        assertThat(Findings.text(findings.only("error-origin"), "message"))
                .contains("used on device 0", "mapped on device 2");
    }

    @Test
    void aLackOfMemoryIsOneErrorWithItsSize() throws Exception {
        workspace.write("job.out", """
                Out of memory allocating 4096 bytes of device memory
                Failing in Thread:1
                total/free CUDA memory: 8192/1024
                Present table dump for device[1]: NVIDIA Tesla GPU 0, compute capability 8.0, threadid=1
                host:0x1000 device:0x7f0000100000 size:7168 presentcount:0+1 line:7 name:grid
                call to cuMemAlloc returned error 2: Out of memory
                """);
        workspace.acct("convert", "job.out", "-o", "raw.acct").succeeded();

        assertThat(workspace.query("SELECT cause, bytes, code FROM {errors}"))
                .containsExactly("present_entry 7168 null", "free_memory 1024 null", "out_of_memory 4096 2");
    }

    @Test
    void aProgramsOwnWordsAreNoError() throws IOException {
        workspace.write(
                "job.out",
                "FATAL ERROR: data in input file is bad\ncall to curl returned error\nupload CUDA data now\n");
        Workspace.Result result = workspace.acct("analyze", "job.out");

        assertThat(result.status()).isEqualTo(2);
        assertThat(result.err()).contains("job.out", "NVHPC");
    }

    @Test
    void openMpIsNotComparedWithDirectivesAndACutLineIsReported() throws IOException {
        workspace.write("axpy.c", "int main(void) {\n#pragma omp target\n;\n}\n");
        workspace.write("job.out", """
                Enter enter data construct file=axpy.c function=main line=2 device=0 threadid=1
                launch CUDA kernel file=axpy.c function=main line=2 device=0 host-threadid=0 num_teams=0 kernelname=k
                download CUDA data  file=axpy.c function=main li""");
        Workspace.Result result = workspace.acct("analyze", "job.out", "--source-root", ".", "--fail-on", "note");

        assertThat(result.status()).as("incomplete, and no finding").isEqualTo(3);
        assertThat(result.out()).contains("OpenMP");
        assertThat(result.err()).contains("that are cut");
    }
}
