package acct.formats.source;

import static acct.formats.source.Sources.index;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class LookalikeTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            c   | #pragma update self(a[0:n]) async(2) | #pragma acc update self(a[0:n]) async(2) | `acc` is missing
            c   | #pragma parallel loop                | #pragma acc parallel loop    | `acc` is missing
            c   | #pragma loop gang private(t)         | #pragma acc loop gang private(t) | `acc` is missing
            c   | #pragma data copyin(a)               | #pragma acc data copyin(a)   | `acc` is missing
            c   | _Pragma("wait(1)")                   | #pragma acc wait(1)          | `acc` is missing
            c   | #pragma ACC kernels copy(A)          | #pragma acc kernels copy(A)  | `ACC` should be
            c   | #pragma openacc wait                 | #pragma acc wait             | `openacc` should be
            c   | #pragma ac routine seq               | #pragma acc routine seq      | `ac` should be
            c   | #pragma acc paralell loop            | #pragma acc parallel loop    | `paralell
            c   | #pragma acc WAIT                     | #pragma acc wait             | `WAIT` is not
            c   | #pragma acc enter dta copyin(a)      | #pragma acc enter data copyin(a) | `enter dta` is not
            c   | #pragma acc host data use_device(a)  | #pragma acc host_data use_device(a) | `host data` is not
            c   | #pragma acc copyin(a)                | #pragma acc enter data copyin(a) | `copyin` is not
            c   | !$acc wait                           | #pragma acc wait             | Fortran's sentinel
            f90 | ! $acc wait(1)                       | !$acc wait(1)                | `! $acc`
            f90 | !acc parallel loop &                 | !$acc parallel loop &        | `!acc`
            f90 | $!acc wait                           | !$acc wait                   | `$!acc`
            f90 | !$ ACC end data ! why                | !$acc end data               | `!$ ACC`
            f90 | !$aac wait                           | !$acc wait                   | `!$aac`
            f90 | !$accwait                            | !$acc wait                   | a blank is missing
            f90 | !$update self(a)                     | !$acc update self(a)         | `acc` is missing
            f90 | !$acc updtae self(a)                 | !$acc update self(a)         | `updtae` is not
            f90 | !$acc end kernel                     | !$acc end kernels            | `kernel` is not
            f90 | x = 1 !$acc wait                     | !$acc wait                   | a line of its own
            F90 | #pragma acc wait                     | !$acc wait                   | is for C
            f   | '  !$acc wait'                       | !$acc wait                   | column 1
            f   | '     !$acc wait'                    | !$acc wait                   | column 1
            f   | c $acc wait                          | !$acc wait                   | `c $acc`
            """)
    void aSlipIsReportedWithItsCorrection(String extension, String line, String correction, String problem) {
        SourceFile file = index(extension, "\n" + line + "\n");
        assertThat(file.directives()).isEmpty();
        assertThat(file.lookalikes()).singleElement().satisfies(lookalike -> {
            assertThat(lookalike.line()).isEqualTo(2);
            assertThat(lookalike.correction()).isEqualTo(correction);
            assertThat(lookalike.problem()).contains(problem);
        });
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "#pragma omp parallel loop",
                "#pragma GCC ivdep",
                "#pragma unroll 4",
                "#pragma loop count(8)",
                "#pragma loop",
                "#pragma loop(no_vector)",
                "#pragma vector always",
                "#pragma simd",
                "#pragma parallel",
                "#pragma ivdep",
                "#pragma parallel always",
                "#pragma parallel private(i)",
                "#pragma HLS dataflow",
                "#pragma init(start)",
                "#pragma data_seg(\"x\")",
                "#pragma once",
                "#pragma",
                "// #pragma acc wait",
                "/* #pragma update self(a) */",
                "#if 0\n#pragma update self(a)\n#endif",
                "#pragma acc CONSTRUCT copy(a)",
            })
    void otherPragmasAreQuiet(String text) {
        assertThat(index("c", text).lookalikes()).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "!!$acc wait",
                "! !$acc wait",
                "!!!$acc wait",
                "c!$acc wait",
                "cc$acc wait",
                "!@acc use openacc",
                "!$omp parallel loop",
                "! acc data",
                "!acc data is copied here",
                "! $acc parallel regions are slow",
                "! accumulate",
                "!$ wait(1)",
                "!$ use omp_lib",
                "!dir$ ivdep",
                "!$cuf kernel do",
                "! update self(a)",
                "!",
                "!$",
                "!$acc",
                "      end do !acc kernels",
                "      print *, '!$acc wait'",
            })
    void proseAndCommentedOutDirectivesAreQuiet(String line) {
        for (String extension : Set.of("f90", "f")) {
            SourceFile file = index(extension, extension.equals("f90") && line.startsWith("c") ? "!" + line : line);
            assertThat(file.lookalikes()).isEmpty();
            assertThat(file.directives()).isEmpty();
        }
    }

    @Test
    void anIgnoreCommentCoversOneDirective() {
        SourceFile file = index("c", """
                void f(void) {
                  // acct: ignore queue-race, costly-wait because of the well-known halo
                #pragma acc wait
                #pragma acc wait /* acct: ignore redundant-wait */
                #pragma acc wait
                #pragma wait // acct: ignore ignored-directive
                }
                """);
        assertThat(file.directives())
                .extracting(Directive::ignoredChecks)
                .containsExactly(Set.of("queue-race", "costly-wait"), Set.of("redundant-wait"), Set.of());
        assertThat(file.lookalikes().get(0).ignoredChecks()).containsExactly("ignored-directive");
        assertThat(file.lookalikes().get(0).function()).isEqualTo("f");
    }

    @Test
    void fortranIgnoreCommentsMayBeInAnyCaseAndOnAContinuation() {
        SourceFile file = index(
                "f", "C     ACCT: IGNORE QUEUE-RACE\nC$ACC WAIT\nC$ACC&ASYNC ! acct: ignore costly-wait\nC$ACC WAIT");
        assertThat(file.directives())
                .extracting(Directive::ignoredChecks)
                .containsExactly(Set.of("queue-race", "costly-wait"), Set.of());
    }
}
