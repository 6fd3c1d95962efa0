package acct.formats.source;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class CpuBranchesTest {
    @Test
    void findsTheTestsForACompilerThatEncloseOpenAcc() {
        String text = """
                #endif
                #ifdef _OPENACC
                #  ifndef __PGI
                #    if N > 1
                !$acc wait
                #    endif
                #  endif
                !$acc wait
                #elif defined _CRAYFTN
                call acc_wait_all()
                #endif
                #if __NVCOMPILER
                use cudafor
                #endif
                !$acc wait
                if (ACC_ON_DEVICE(acc_device_host)) stop
                """;

        assertThat(CpuBranches.in(text.lines().toList())).containsExactly(3, 9, 16);
    }
}
