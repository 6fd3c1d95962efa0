package acct.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Keeps the fuzzer's targets in working order: each must get through to its parser, and survive a cut input. */
class FuzzIT {
    @ParameterizedTest
    @CsvSource({
        "RAW, gpu/join.bin, whole",
        "RECORDING, gpu/join.bin, events of 1 process",
        "C, imports/wave.c, name=wait",
        "FORTRAN, checks/arrays.f90, name=update",
        "FIXED_FORM, fuzz/legacy.F, name=kernels loop",
        "NVHPC, imports/wave.log, events of 1 process",
        "PERF, imports/perf.json, the counters",
        "PAPI, imports/papi.json, the counters",
        "NSYS, fuzz/nsys_rows.txt, events of 1 process",
        "OTF2, fuzz/otf2_script.txt, no OpenACC or CUDA regions",
        "PAGE, fuzz/text.page, ends in b",
        "PAGE, fuzz/delta.page, ends in 12",
        "PAGE, fuzz/boolean.page, ends in 1",
        "MANIFEST, imports/papi.json, is damaged",
        "BASELINE, imports/papi.json, is no baseline",
        "CALIBRATION, fuzz/calibration.json, corrected",
        "SQL, imports/nsys_schema.sql, CREATE TABLE"
    })
    void aTargetReadsItsSample(FuzzTarget target, String sample, String expected, @TempDir Path scratch)
            throws Exception {
        FuzzFolder folder = new FuzzFolder(scratch, Workspace.TESTDATA);
        byte[] input = Files.readAllBytes(Workspace.TESTDATA.resolve(sample));

        assertThat(target.outcome(folder, input)).contains(expected);
        assertThat(target.outcome(folder, Arrays.copyOf(input, input.length / 2)))
                .isNotBlank();
    }
}
