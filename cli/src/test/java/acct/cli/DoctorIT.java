package acct.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class DoctorIT {
    @TempDir
    Path folder;

    @Test
    void saysWhatWorksAndGivesARemedyForTheRest() throws IOException {
        Workspace work = new Workspace(folder).env("ACCT_PAPI", "missing.so").env("ACCT_CUPTI", "missing.so");

        String out = work.acct("doctor", "--counters", "PAPI_TOT_INS")
                .succeeded()
                .out()
                .replaceAll("\\s+", " ");

        assertThat(out)
                .contains(
                        "ok Java",
                        "ok binutils",
                        "ok gcc",
                        "ok collector",
                        "GPU driver",
                        "no CUPTI",
                        "set ACCT_CUPTI",
                        "no PAPI",
                        "no counters PAPI_TOT_INS: ");
        assertThat(folder).isEmptyDirectory();
    }
}
