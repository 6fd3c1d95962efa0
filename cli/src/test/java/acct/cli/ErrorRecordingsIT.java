package acct.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The programs in testdata/errors/gpu/, as recorded on a GPU. */
class ErrorRecordingsIT {
    private static final Path GPU = Workspace.TESTDATA.resolve("errors/gpu");

    @TempDir
    Path folder;

    private Findings analyze(String recording) throws IOException {
        Workspace workspace = new Workspace(folder);
        workspace
                .run("jar", "xf", GPU.resolve("datasets.zip").toString(), recording + ".acct")
                .succeeded();
        return workspace.analyze("--errors", recording + ".acct");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            fault         | first_queue_faults.c    | error suspect:before suspect:culprit suspect:after noticed:noticed
            pin           | first_queue_faults.c    | error origin:culprit noticed:noticed
            leaked        | mappings.c              | error origin:leaked noticed:overlaps
            ended         | mappings.c              | error origin:ended noticed:misses mapped:mapped
            short         | mappings.c              | error origin:short noticed:longer
            never         | mappings.c              | error origin:never noticed:never
            acc_oom       | acc_memory.c            | error origin:fails noticed:fails holder:holder
            acc_handled   | acc_memory.c            | note origin:refused holder:holder
            oom           | unchecked_allocation.cu | error origin:origin noticed:noticed suspect:suspect holder:holder holder:small
            streams       | streams.cu              | note origin:streams.cu:18
            streams_fault | streams.cu              | error suspect:before suspect:culprit suspect:after noticed:noticed
            streams_pin   | streams.cu              | error origin:streams.cu:5
            hang          | streams.cu              | warning thread:noticed pending:before pending:culprit pending:after
            interp        | denoise.q               | error origin:denoise.q:4 noticed:unknown caller:denoise.q:5 holder:denoise.q:2 holder:denoise.q:1
            """)
    void getsItsAnswer(String recording, String source, String chain) throws IOException {
        assertThat(ErrorChains.of(analyze(recording), GPU.resolve(source))).containsExactly(chain);
    }

    @ParameterizedTest
    @ValueSource(strings = {"launches", "mixed"})
    void aHealthyRunIsClean(String recording) throws IOException {
        Findings findings = analyze(recording);

        assertThat(findings.all()).isEmpty();
        assertThat(findings.skipped("errors")).isEmpty();
    }

    @ParameterizedTest
    @CsvSource({
        "fault, device_fault",
        "pin, device_fault",
        "ended, mapping",
        "oom, out_of_memory",
        "interp, out_of_memory"
    })
    void theRawFileShowsTheCauseWithoutItsBinary(String recording, String cause) throws IOException {
        Files.copy(GPU.resolve(recording + ".bin"), folder.resolve("raw.bin"));

        Findings findings = new Workspace(folder).analyze("--errors");

        assertThat(Findings.text(ErrorChains.evidence(findings), "cause")).isEqualTo(cause);
    }

    @Test
    void aCudaSynchronizationMayBeTheMissingWait() throws IOException {
        Files.copy(GPU.resolve("mixed.bin"), folder.resolve("raw.bin"));

        assertThat(new Workspace(folder).analyze("--waits").brief()).allMatch(finding -> finding.startsWith("note"));
    }
}
