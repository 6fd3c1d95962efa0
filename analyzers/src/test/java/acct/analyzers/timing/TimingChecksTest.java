package acct.analyzers.timing;

import static org.assertj.core.api.Assertions.assertThat;

import acct.analyzers.Check;
import acct.analyzers.TraceBuilder;
import acct.analyzers.TraceBuilder.Data;
import acct.formats.dataset.DeviceWorkRow;
import java.io.IOException;
import org.junit.jupiter.api.Test;

/** The checks costly-wait and lost-overlap, on a device whose times the test makes up. */
class TimingChecksTest {
    private static final long MS = 1_000_000;

    private final TraceBuilder trace = new TraceBuilder().onGpu("gcc");
    private final Data u = trace.data("u", 1 << 20);
    private final Data v = trace.data("v", 1 << 20);

    TimingChecksTest() {
        trace.enter(1).maps(u).maps(v);
    }

    /** A long kernel beside a short download, a wait, and host code that needs only the download. */
    private void waitBeforeHostCode(boolean forAll) {
        for (int step = 0; step < 5; step++) {
            long start = trace.nowNs();
            trace.kernel(2).async(1).uses(u).timed(DeviceWorkRow.Kind.KERNEL, start, 10 * MS, null);
            trace.update(3).async(2).downloads(v).timed(DeviceWorkRow.Kind.DOWNLOAD, start + 1000, MS, null);
            trace.await(4)
                    .waitsFor(forAll ? new long[0] : new long[] {2})
                    .takes(forAll ? 10 * MS : MS)
                    .pause(10 * MS);
        }
    }

    @Test
    void aWaitForAllThatNeedsOneQueueIsCostly() throws IOException {
        waitBeforeHostCode(true);

        assertThat(trace.findings(Check.COSTLY_WAIT)).containsExactly("note 4 after 2");
    }

    @Test
    void theNarrowWaitIsNot() throws IOException {
        waitBeforeHostCode(false);

        assertThat(trace.findings(Check.COSTLY_WAIT)).isEmpty();
        assertThat(trace.gaps(Check.COSTLY_WAIT)).isEmpty();
    }

    private void twoSmallKernelsInSeries(Data second) {
        for (int step = 0; step < 5; step++) {
            long start = trace.nowNs();
            trace.kernel(2).async(1).uses(u).timed(DeviceWorkRow.Kind.KERNEL, start, 10 * MS, null);
            trace.kernel(3).async(1).uses(second).timed(DeviceWorkRow.Kind.KERNEL, start + 10 * MS, 10 * MS, null);
            trace.await(4).waitsFor(1).takes(20 * MS);
        }
    }

    @Test
    void independentKernelsOnOneQueueCouldOverlap() throws IOException {
        twoSmallKernelsInSeries(v);

        assertThat(trace.findings(Check.LOST_OVERLAP)).hasSize(1);
    }

    @Test
    void kernelsOnTheSameDataCouldNot() throws IOException {
        twoSmallKernelsInSeries(u);

        assertThat(trace.findings(Check.LOST_OVERLAP)).isEmpty();
    }

    @Test
    void withoutDeviceTimesBothAreSkipped() throws IOException {
        trace.kernel(2).async(1).uses(u).await(3).waitsFor();

        assertThat(trace.gaps(Check.COSTLY_WAIT)).singleElement().asString().contains("--device-times");
        assertThat(trace.gaps(Check.LOST_OVERLAP)).isEqualTo(trace.gaps(Check.COSTLY_WAIT));
    }
}
