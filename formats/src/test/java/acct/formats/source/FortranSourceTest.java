package acct.formats.source;

import static acct.formats.source.Sources.clauses;
import static acct.formats.source.Sources.extents;
import static acct.formats.source.Sources.functions;
import static acct.formats.source.Sources.index;
import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class FortranSourceTest {
    @Test
    void freeFormContinuationsMayHaveCommentsBetween() {
        SourceFile file = index("f90", """
                PROGRAM Heat
                  print *, 'no &
                     &!$acc wait'
                  !$ACC Parallel Loop & ! why
                  ! more

                  !$acc& PCOPY(Grid%U(1:n,:), &
                  !$acc   b) asy&
                  !$acc &nc(1)
                  DO i = 1, n; x = 1
                  ENDDO
                END
                """);
        Directive directive = file.directives().get(0);
        assertThat(extents(file)).containsExactly("4-9-11 parallel loop");
        assertThat(clauses(directive)).containsExactly("copy(grid%u(1:n,:)|b)", "async(1)");
        assertThat(directive.function()).isEqualTo("heat");
        assertThat(file.lookalikes()).isEmpty();
    }

    @Test
    void fixedFormKnowsItsSentinelsAndColumns() {
        SourceFile file = index("f", """
                      subroutine
                     $ step(a)
                C$ACC PARALLEL LOOP
                c     do not stop here
                *$acc1copy(a)
                !$acc+async(2)
                      do 10 i = 1, n
                c$acc0loop
                      DO10J=1,
                     !  n
                   10 a(i, j) = 0
                c$acc\tkernels loop
                \tdo 20, i = 1,
                \t1 n
                20\tend do
                """ + "%-72sSTEP0160\n%-72sSTEP0170\n".formatted("c$acc wait", "      end"));
        assertThat(extents(file))
                .containsExactly("3-6-11 parallel loop", "8-8-11 loop", "12-12-15 kernels loop", "16-16-16 wait");
        assertThat(clauses(file.directives().get(0))).containsExactly("copy(a)", "async(2)");
        assertThat(clauses(file.directives().get(3))).isEmpty();
        assertThat(functions(file)).containsExactly("step 1-17");
    }

    @Test
    void aFixedFormNameMayHoldFreeFormText() {
        SourceFile file = index("F", "subroutine s\n  !$acc update &\n  !$acc self(a)\nend\n");
        assertThat(extents(file)).containsExactly("2-3-3 update");
        assertThat(file.lookalikes()).isEmpty();
    }

    @Test
    void endDirectivesSetTheExtent() {
        assertThat(extents(index("f90", """
                !$acc data copy(a)
                !$acc parallel loop
                rows: do i = 1, n
                  !$acc atomic capture
                  k = k + 1
                  j = k
                  !$acc end atomic
                  !$acc atomic
                  end = 1
                  do = 2
                end do rows
                !$acc end parallel loop
                !$acc kernels loop
                do while (x)
                end do
                !$acc kernels
                a = 0
                !$acc endkernels
                !$acc end data
                !$acc serial
                end
                """)))
                .containsExactly(
                        "1-1-19 data",
                        "2-2-12 parallel loop",
                        "4-4-7 atomic",
                        "8-8-9 atomic",
                        "13-13-15 kernels loop",
                        "16-16-18 kernels",
                        "20-20-20 serial");
    }

    @Test
    void branchesMayEachStartOrFinishADirective() {
        SourceFile file = index("F90", """
                #ifdef A
                subroutine s(a)
                !$acc data copy(a)
                #else
                subroutine s(a, b)
                !$acc data copy(a, b)
                #endif
                !$acc update &
                #ifdef A
                !$acc self(a)
                #else
                !$acc device(b)
                #endif
                #if 0
                !$acc wait
                #endif
                /*
                !$acc wait
                */
                !$acc end data
                end
                """);
        assertThat(extents(file)).containsExactly("3-3-20 data", "6-6-20 data", "8-12-12 update");
        assertThat(functions(file)).containsExactly("s 2-21", "s 5-21");
        assertThat(file.lookalikes()).isEmpty();
    }

    @Test
    void containedProceduresAreUnitsAndInterfacesAreNot() {
        SourceFile file = index("f90", """
                module M
                  interface swap
                    module procedure a
                    subroutine outside(x)
                    end subroutine
                  end interface
                  type t
                    real function
                  end type
                  !$acc declare create(g)
                contains
                  pure real(kind=8) function Norm(x) result(r)
                    block
                    end block
                    !$acc wait
                  contains
                    subroutine inner
                      !$acc wait
                    endsubroutine
                  end function
                end module
                submodule (m) part
                contains
                  module procedure a
                  end procedure
                end submodule
                """);
        assertThat(functions(file)).containsExactly("m 1-21", "norm 12-20", "inner 17-19", "part 22-26", "a 24-25");
        assertThat(file.directives()).extracting(Directive::function).containsExactly("m", "norm", "inner");
    }

    @Test
    void macrosMayStandForSentinelsAndProcedureHeads() {
        SourceFile file = index("F90", """
                #ifdef _OPENACC
                #define GPU(x) !$acc x
                #define CPU !!!
                #else
                #define GPU(x)
                #define CPU !$omp
                #endif
                #define ROUTINE pure subroutine
                ROUTINE s
                  GPU(parallel loop async(1))
                  CPU do
                  do i = 1, n
                  end do
                end
                """);
        assertThat(extents(file)).containsExactly("10-10-13 parallel loop");
        assertThat(file.directives().get(0).macro()).isEqualTo("GPU");
        assertThat(file.directives().get(0).function()).isEqualTo("s");
    }
}
