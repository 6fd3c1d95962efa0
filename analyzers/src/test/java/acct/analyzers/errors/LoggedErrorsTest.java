package acct.analyzers.errors;

import static org.assertj.core.api.Assertions.assertThat;

import acct.analyzers.Baseline;
import acct.analyzers.Finding;
import acct.analyzers.Place;
import acct.analyzers.Report;
import acct.analyzers.Run;
import acct.analyzers.Skipped;
import acct.analyzers.lines.LinesAnalyzer;
import acct.formats.dataset.Names;
import acct.formats.imports.Import;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** From a job's log to its finding. */
class LoggedErrorsTest {
    private static final String FAULT = """
            ========= Invalid __global__ write of size 8 bytes
            =========     at tide_12_gpu+0x1a0 in /src/ocean/sea.f90:14
            =========     by thread (1,0,0) in block (2,0,0)
            =========     Address 0x7f0000001000 is out of bounds
            =========     and is 1 bytes after the nearest allocation at 0x7f0000000000 of size 4,096 bytes
            =========     Saved host backtrace up to driver entry point at kernel launch time
            =========         Host Frame: tide_ in sea.f90:12 [0x1234] in model
            =========
            """;
    private static final String ECHO = """
            Accelerator Fatal Error: call to cuStreamSynchronize returned error 700 (CUDA_ERROR_ILLEGAL_ADDRESS): Illegal address during kernel execution
             File: /a/long/path/to/the/sources/of/an/ocean/model/and/of/its/many/parts/src/ocean/main.f90
             Function: step:20
             Line: 40
            """;
    private static final String NO_MEMORY = """
            Out of memory allocating 4096 bytes of device memory
            total/free CUDA memory: 16384/1024
            Present table dump for device[1]: NVIDIA Tesla GPU 0, compute capability 8.0, threadid=1
            host:0x7e0000000000 device:0x7c0000000000 size:8192 presentcount:0+1 line:7 name:ocean%layer(k)%salt(:,:)
            host:0x7e0000010000 device:0x7c0000010000 size:2048 presentcount:0+1 line:7 name:heat(:)
            Accelerator Fatal Error: call to cuMemAlloc returned error 2 (CUDA_ERROR_OUT_OF_MEMORY): Out of memory
             File: sea.f90
             Function: tide:3
             Line: 9
            """;

    @TempDir
    Path folder;

    private Report analyze(String... logs) throws IOException {
        List<Path> files = new ArrayList<>();
        for (String log : logs) {
            files.add(Files.writeString(folder.resolve("job" + files.size()), log));
        }
        Run run = new Run(Import.of(files).convert(Files.createTempDirectory(folder, "out"), folder));
        return Report.of(run, List.of(new ErrorsAnalyzer(), new LinesAnalyzer()), Baseline.empty());
    }

    private List<String> brief(String... logs) throws IOException {
        return analyze(logs).findings().stream()
                .map(finding -> Names.of(finding.severity()) + " "
                        + finding.evidence().get("cause") + " "
                        + (finding.location().line() == null
                                ? "-"
                                : finding.location().name())
                        + finding.related().stream()
                                .filter(place -> place.line() != null
                                        && !place.line()
                                                .equals(finding.location().line()))
                                .map(place -> " " + place.role() + " " + place.line())
                                .collect(Collectors.joining()))
                .toList();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            ACC: find_in_present_table failed for 'u(:)' (0x10-0x50) from sea.f90:9;ACC: libcrayacc/acc_runtime.c:890 CRAY_ACC_ERROR - Variable not found in present table | error mapping sea.f90:9
            ACC: libcrayacc/acc_runtime.c:890 CRAY_ACC_ERROR - Variable not found in present table | error mapping -
            3: ACC: libcrayacc/acc_present.c:762 CRAY_ACC_ERROR - Host region (4000 to 4200) overlaps present region (4000 to 4100 index 1) but is not contained for 'u' from sea.f90:9 | error mapping sea.f90:9
            ACC: libcrayacc/acc_hw_amd.c:1496 CRAY_ACC_ERROR -  hipStreamSynchronize returned hipErrorIllegalAddress: 'an illegal memory access was encountered' from sea.f90:9 | error device_fault sea.f90:9
            ACC: acc_hw_nvidia.c:560 CRAY_ACC_ERROR -  cuMemAlloc returned CUDA_ERROR_OUT_OF_MEMORY from sea.f90:9 | error out_of_memory sea.f90:9
            Memory access fault by GPU node-4 (Agent handle: 0x1) on address (nil). Reason: Unknown. | error device_fault -
            ========= Invalid __global__ read of size 4;=========  at 0x000001d8 in /src/sea.f90:46:tide_ | error device_fault sea.f90:46
            Invalid __shared__ read of size 4 bytes;at ns::mix(float *, int)+0x70 in sea.cu:4 | error device_fault sea.cu:4
            ========= Invalid __global__ read of size 4;========= at 0x20 in mix(int*);========= Host Frame:main in sea.cu:30 [0x1] | error device_fault -
            ========= Invalid __global__ atomic of size 4;========= at add+0x2 in /usr/include/atomic.h:7;========= Device Frame:mix(int*)+0x20 in sea.cu:5 | error device_fault sea.cu:5
            ========= Uninitialized __global__ memory read of size 4 bytes;========= at mix+0x180 in sea.cu:6 | warning other sea.cu:6
            ========= Error: Race reported between Write access at mix+0x100 in sea.cu:4;========= and Read access at mix+0x200 in sea.cu:5 [3 hazards] | warning other sea.cu:4
            ========= Leaked 10 bytes at 0x1303d80000;========= Host Frame: main in sea.cu:25 [0x8a81] in app | note other sea.cu:25
            ========= Program hit cudaErrorInvalidValue (error 1) due to 'invalid argument' on CUDA API call to cudaFree. | note other -
            """)
    void eachKindOfReportHasItsCauseAndLine(String log, String expected) throws IOException {
        assertThat(brief(log.replace(';', '\n'))).containsExactly(expected);
    }

    @Test
    void theSanitizersLineIsTheOriginOfTheRuntimesErrorWhereverThatStands() throws IOException {
        String hit =
                "========= Program hit CUDA_ERROR_ILLEGAL_ADDRESS (error 700) due to \"an illegal memory access\" on CUDA API call to cuStreamSynchronize.\n";
        List<String> expected = List.of("error device_fault sea.f90:14 noticed 40");

        assertThat(brief(FAULT + FAULT + hit + ECHO)).isEqualTo(expected);
        assertThat(brief(ECHO + FAULT)).isEqualTo(expected);
        assertThat(brief(ECHO, FAULT)).isEqualTo(expected);
        assertThat(analyze(FAULT.repeat(300)).findings())
                .extracting(Finding::count)
                .containsExactly(300L);
    }

    @Test
    void anotherRanksFaultIsNotExplainedByIt() throws IOException {
        assertThat(brief(FAULT.replaceAll("(?m)^", "1: ") + ECHO.replaceAll("(?m)^", "2: ")))
                .hasSize(2);
    }

    @Test
    void aStatementIsNotMovedToItsDirective() throws IOException {
        Files.writeString(
                folder.resolve("sea.f90"),
                "\n".repeat(10) + "subroutine tide\n!$acc parallel loop\ndo i = 1, 9\nu(i) = 0\nend do\nend\n");

        assertThat(analyze(FAULT).findings())
                .extracting(Finding::location)
                .extracting(place -> place.file() + ":" + place.line())
                .containsExactly(folder.resolve("sea.f90") + ":14");
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "Present table dump.*\n"})
    void holdersAreNamedWithTheFreeMemory(String missing) throws IOException {
        Finding finding =
                analyze(NO_MEMORY.replaceFirst(missing, "")).findings().get(0);

        assertThat(finding.related())
                .extracting(Place::label)
                .contains("ocean%layer(k)%salt(:,:) holds 8 KiB", "heat(:) holds 2 KiB");
        assertThat(finding.evidence()).containsEntry("free_bytes", 1024L).containsEntry("requested_bytes", 4096L);
    }

    @ParameterizedTest
    @ValueSource(ints = {60, 72, 80, 100})
    void wrappedLinesSayTheSame(int width) throws IOException {
        String absent = """
                12: FATAL ERROR: data in PRESENT clause was not found on device 1: name=ocean%layer(k)%salt(:,:) host:0x494a43e0
                12:  file:/scratch/someone/a/case/with/a/long/name/build/sea/shared/diagnostics.f90 sea_surface_load line:1532
                """;
        String cray = """
                ACC:            find_in_present_table failed for 'ocean%salt(:,:)' (0x14542ec0-0x1467f540) from ../src/sea.f90:1338
                ACC: libcrayacc/acc_runtime.c:703 CRAY_ACC_ERROR - Variable not found in present table
                """;
        for (String log : List.of(FAULT + ECHO, NO_MEMORY, absent, cray)) {
            String cut = log.replaceAll("(.{" + width + "})(?=.)", "$1\n");
            String byWords = log.replaceAll("(?m)(?=.{" + (width + 1) + "})(.{1," + width + "}) ", "$1\n");

            assertThat(brief(cut)).as(cut).isEqualTo(brief(log));
            assertThat(brief(byWords)).as(byWords).isEqualTo(brief(log));
        }
    }

    @Test
    void aNumberAfterAWholeLineIsTheProgramsOwn() throws IOException {
        String log = """
                FATAL ERROR: data in PRESENT clause was not found on device 1: name=u host:0x40
                 file:/a/path/that/is/longer/than/the/line/before/it/and/than/any/other/sea.f90 tide line:15
                32
                """;

        assertThat(brief(log)).containsExactly("error mapping sea.f90:15");
    }

    @Test
    void whatWasNotReadIsAGap() throws IOException {
        String entries = IntStream.range(0, 1001)
                .mapToObj("host:0x%x device:0x1 size:8 presentcount:0+1 line:7 name:u\n"::formatted)
                .collect(Collectors.joining());

        assertThat(gaps("========= Something new\n========= ERROR SUMMARY: 1 error\n"))
                .contains("counted errors");
        assertThat(gaps("========= ERROR SUMMARY: 0 errors\n")).contains("has no error");
        assertThat(gaps(ECHO.repeat(101))).contains("first 100 errors");
        assertThat(gaps(entries + ECHO)).contains("1000 largest");
        assertThat(gaps(ECHO.repeat(100))).isEmpty();
    }

    private String gaps(String log) throws IOException {
        return analyze(log).skipped().stream()
                .filter(gap -> gap.analyzer().equals("errors"))
                .map(Skipped::reason)
                .collect(Collectors.joining());
    }
}
