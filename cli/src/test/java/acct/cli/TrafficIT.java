package acct.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonObject;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The checks for needless copies and allocations, on programs that run on the CPU. */
class TrafficIT {
    @TempDir
    Path folder;

    private Findings check(String name, String text) throws IOException {
        Workspace workspace = new Workspace(folder);
        workspace.write(name, text);
        workspace.build(name);
        workspace.record();
        return workspace.analyze("--data");
    }

    @ParameterizedTest
    @ValueSource(strings = {"-O0", "-O2"})
    void getsTheMarkedFindingsAndNoOthers(String level) throws IOException {
        Workspace workspace = new Workspace(folder);
        Path source = Workspace.TESTDATA.resolve("device/traffic.c");
        workspace.build(source.toString(), level);
        workspace.record().succeeded();

        Findings findings = workspace.analyze("--data");

        assertThat(findings.brief())
                .containsExactlyInAnyOrderElementsOf(MarkedProgramsIT.expected(Files.readAllLines(source)));
        assertThat(findings.json().toString()).doesNotContain("measured_ns", "upload_ns");
    }

    @Test
    void givesBytesAndTheDirectiveInTheProgramsLanguage() throws IOException {
        Findings findings = check("heat.f90", """
                program heat
                  real(8) :: u(4096)
                  integer :: step, i
                  u = 0
                  do step = 1, 10
                    !$acc parallel loop copy(u(1:4096))
                    do i = 1, 4096
                      u(i) = u(i) + 1
                    end do
                  end do
                  print *, u(1)
                end program
                """);

        JsonObject trip = findings.only("round-trip");
        assertThat(trip.get("count").getAsInt()).isEqualTo(9);
        assertThat(trip.getAsJsonObject("evidence").get("bytes").getAsLong()).isEqualTo(2 * 9 * 32768);
        assertThat(Findings.text(trip, "fix")).startsWith("put `!$acc data copy(u(1:4096))` around the loop");
        assertThat(findings.summary("data").get("peak_device_bytes").getAsLong())
                .isEqualTo(32768);
        assertThat(findings.summary("data").get("upload_bytes").getAsLong()).isEqualTo(10 * 32768);
    }

    @Test
    void keepsResultsWhenItHoistsARepeatedUpload() throws IOException {
        Findings findings = check("app.c", """
                double u[1024], v[1024], w[1024];
                int main(void) {
                #pragma acc data create(v, w)
                    for (int step = 0; step < 9; step++) {
                #pragma acc parallel copyin(u) present(v)
                        v[0] = u[0];
                #pragma acc parallel copyin(u) present(w)
                        w[0] = u[0];
                #pragma acc parallel copyout(u) present(v, w)
                        u[0] = v[0] + w[0];
                    }
                }
                """);

        assertThat(Findings.text(findings.only("duplicate-transfer"), "fix")).contains("data copy(u)");
    }

    @Test
    void keepsAClauseThatSomeRunsNeed() throws IOException {
        Findings findings = check("app.c", """
                double u[1024];
                int main(void) {
                    for (int run = 0; run < 2; run++) {
                #pragma acc data copy(u)
                        if (run) {
                #pragma acc parallel present(u)
                            u[0]++;
                        }
                    }
                }
                """);

        assertThat(Findings.text(findings.only("round-trip"), "fix")).startsWith("only 1 of its 2 runs");
    }

    @Test
    void takesKernelsToReachNestedData() throws IOException {
        Findings findings = check("app.c", """
                double values[1024];
                struct { double *data; } field = {values};
                int main(void) {
                #pragma acc enter data copyin(field)
                #pragma acc enter data copyin(field.data[0:1024])
                #pragma acc parallel present(field)
                    field.data[0]++;
                #pragma acc exit data copyout(field.data[0:1024])
                #pragma acc exit data delete(field)
                }
                """);

        assertThat(findings.brief()).isEmpty();
        assertThat(findings.skipped("data")).anyMatch(entry -> entry.startsWith("unused-transfer: kernels may reach"));
    }

    @Test
    void doesNotJudgeWhatALibraryMayUse() throws IOException {
        Findings findings = check("app.c", """
                #include <openacc.h>
                double a[1024], b[1024];
                void *volatile handed;
                int main(void) {
                #pragma acc data copy(a)
                #pragma acc host_data use_device(a)
                    handed = a;
                #pragma acc data copy(b)
                    handed = acc_deviceptr(b);
                }
                """);

        assertThat(findings.brief()).isEmpty();
        assertThat(findings.skipped("data"))
                .anyMatch(entry -> entry.startsWith("round-trip: data whose device address"));
    }

    @Test
    void callsNothingLeakedWhenTheProgramFails() throws IOException {
        Findings findings = check("app.c", """
                double a[1024];
                int main(void) {
                #pragma acc enter data create(a)
                    return 3;
                }
                """);

        assertThat(findings.brief()).isEmpty();
        assertThat(findings.skipped("data")).contains("leaked-mapping: the recording is not whole up to exit status 0");
        assertThat(new Workspace(folder)
                        .analyze("--data", "--memory", "unified")
                        .skipped("data"))
                .anyMatch(entry -> entry.startsWith("repeated-allocation: with unified memory"));
    }
}
