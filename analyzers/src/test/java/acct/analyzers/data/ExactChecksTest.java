package acct.analyzers.data;

import static org.assertj.core.api.Assertions.assertThat;

import acct.analyzers.Check;
import acct.analyzers.TraceBuilder;
import acct.analyzers.TraceBuilder.Data;
import acct.formats.dataset.AccessRow.Mode;
import acct.formats.dataset.Kind;
import java.io.IOException;
import java.util.List;
import org.junit.jupiter.api.Test;

class ExactChecksTest {
    private final TraceBuilder trace = new TraceBuilder();
    private final Data u = trace.data("u", 4096);

    private void computeOnDevice() {
        trace.enter(1).maps(u).uploads(u).kernel(2).touches(Mode.WRITE, u);
    }

    @Test
    void theHostsCopyIsStaleWhereNoUpdateReached() throws IOException {
        computeOnDevice();
        trace.update(3).downloads(u.part(0, 4088)).host(4, Mode.READ, u.part(0, 4088));
        assertThat(trace.findings(Check.STALE_READ)).isEmpty();

        trace.host(5, Mode.READ, u.part(4088, 8));
        assertThat(trace.findings(Check.STALE_READ)).containsExactly("error 5 after 2");
    }

    @Test
    void soIsTheDevicesAfterTheHostWrites() throws IOException {
        trace.enter(1).maps(u).uploads(u).host(2, Mode.WRITE, u).kernel(3).touches(Mode.READ, u);

        assertThat(trace.findings(Check.STALE_READ)).containsExactly("error 3 after 2");
    }

    @Test
    void anOwnWriteMakesACopyTheNewest() throws IOException {
        computeOnDevice();
        trace.host(3, Mode.WRITE, u)
                .update(4)
                .uploads(u)
                .host(5, Mode.READ, u)
                .kernel(6)
                .touches(Mode.READ, u);

        assertThat(trace.findings(Check.STALE_READ)).isEmpty();
    }

    @Test
    void anUploadOverNewerValuesIsAWarning() throws IOException {
        computeOnDevice();
        trace.update(3).uploads(u).kernel(4).touches(Mode.READ, u);

        assertThat(trace.findings(Check.STALE_READ)).containsExactly("warning 4 after 2");
    }

    @Test
    void codeOutOfSightBesideStaleBytesIsAGapAndWeakensTheProof() throws IOException {
        trace.unseen("setup");
        computeOnDevice();
        trace.unseen("checkpoint").host(4, Mode.READ, u);

        assertThat(trace.findings(Check.STALE_READ)).containsExactly("warning 4 after 2");
        assertThat(trace.gaps(Check.STALE_READ)).singleElement().asString().endsWith("(checkpoint)");
    }

    @Test
    void createdBytesAreUnsetUntilWritten() throws IOException {
        trace.enter(1).maps(u).kernel(2).touches(Mode.WRITE, u, 8, 16).kernel(3).touches(Mode.READ, u, 8, 32);
        assertThat(trace.findings(Check.UNINITIALIZED_READ)).isEmpty();

        trace.kernel(4).touches(Mode.READ, u.part(8, 8));
        assertThat(trace.findings(Check.UNINITIALIZED_READ)).containsExactly("error 4 after 1");
    }

    @Test
    void aCopyWithinTheDeviceSetsBytesAndOutdatesTheHosts() throws IOException {
        Data v = trace.data("v", 4096);
        trace.enter(1)
                .maps(u)
                .maps(v)
                .uploads(u)
                .event(2, Kind.MEMCPY, "acc_memcpy_device")
                .copiesOnDevice(u, v);
        trace.kernel(3).touches(Mode.READ, v).host(4, Mode.READ, u).host(5, Mode.READ, v);

        assertThat(trace.findings(Check.UNINITIALIZED_READ)).isEmpty();
        assertThat(trace.findings(Check.STALE_READ)).containsExactly("error 5 after 2");
    }

    @Test
    void aKernelNeedsItsBytesOnTheDevice() throws IOException {
        computeOnDevice();
        assertThat(trace.findings(Check.UNMAPPED_ACCESS)).isEmpty();

        trace.kernel(3).touches(Mode.READ, trace.data("never", 8));
        assertThat(trace.findings(Check.UNMAPPED_ACCESS)).containsExactly("error 3");
    }

    @Test
    void anOrdinaryBuildIsToldToUseAcctCc() throws IOException {
        trace.enter(1).maps(u).kernel(2).uses(u);

        for (Check check : List.of(Check.STALE_READ, Check.UNINITIALIZED_READ, Check.UNMAPPED_ACCESS)) {
            assertThat(trace.gaps(check)).singleElement().asString().endsWith("build with `acct cc`");
        }
    }

    @Test
    void anExactBuildThatDiesInAKernelIsNot() throws IOException {
        computeOnDevice();
        trace.kernel(3).takes(null);

        assertThat(trace.gaps(Check.STALE_READ)).containsExactly("a kernel never finished (app.c:3)");
    }
}
