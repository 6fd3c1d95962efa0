package acct.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HexFormat;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Keeps the fuzzer's targets in working order: each must get through to its parser, and say what a cut input lacks. */
class FuzzIT {
    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            RAW         | gpu/join.bin            | whole                      | the file ends after 312 of 624 bytes
            RECORDING   | gpu/join.bin            | events of 1 process        | has no OpenACC events
            C           | imports/wave.c          | name=wait                  | text=parallel loop present(u) async(1)
            FORTRAN     | checks/arrays.f90       | name=update                | Directive[line=34,
            FIXED_FORM  | fuzz/legacy.F           | name=kernels loop          | text=DATA COPY(A) CREATE(B)
            NVHPC       | imports/wave.log        | events of 1 process        | 1 event of 1 process
            PERF        | imports/perf.json       | the counters               | line 2 is not as perf writes a count
            PAPI        | imports/papi.json       | the counters               | at line 11; was it cut short
            NSYS        | fuzz/nsys_rows.txt      | events of 1 process        | 2 events of 1 process
            OTF2        | fuzz/otf2_script.txt    | no OpenACC or CUDA regions | no OpenACC or CUDA regions
            PAGE        | fuzz/text.page          | ends in b                  | too short
            PAGE        | fuzz/delta.page         | ends in 12                 | cannot read
            PAGE        | fuzz/boolean.page       | ends in 1                  | cannot read
            MANIFEST    | imports/papi.json       | is damaged                 | is damaged
            BASELINE    | imports/papi.json       | is no baseline             | not acct's JSON in UTF-8 at line 11
            CALIBRATION | fuzz/calibration.json   | corrected                  | is not a calibration
            SQL         | imports/nsys_schema.sql | CREATE TABLE               | false [
            """)
    void aTargetReadsItsSample(FuzzTarget target, String sample, String ofWhole, String ofHalf, @TempDir Path scratch)
            throws Exception {
        FuzzFolder folder = new FuzzFolder(scratch, Workspace.TESTDATA);
        byte[] input = Files.readAllBytes(Workspace.TESTDATA.resolve(sample));

        assertThat(target.outcome(folder, input)).contains(ofWhole);
        assertThat(target.outcome(folder, Arrays.copyOf(input, input.length / 2)))
                .contains(ofHalf);
    }

    /** Three rows of a dictionary with the one number 7, and then the page. */
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            02000000 0601   01 0600 | ends in 7
            02000000 0305   01 0300 | ends in 7
            03000000 060100 01 0600 | the marks of NULLs do not end where their length says
            03000000 030500 01 0300 | the marks of NULLs do not end where their length says
            02000000 0601   01 0800 | a run of values does not fit its page
            02000000 0305   01 0600 | a run of values does not fit its page
            02000000 0601   00 05   | a run of values does not fit its page
            """)
    void aPageHoldsNoMoreThanItsRows(String page, String expected, @TempDir Path scratch) throws Exception {
        byte[] input = HexFormat.of().parseHex(("00 0003 01 08 0700000000000000" + page).replace(" ", ""));

        assertThat(FuzzTarget.PAGE.outcome(new FuzzFolder(scratch, Workspace.TESTDATA), input))
                .contains(expected);
    }
}
