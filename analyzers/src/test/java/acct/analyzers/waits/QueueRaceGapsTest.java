package acct.analyzers.waits;

import static org.assertj.core.api.Assertions.assertThat;

import acct.analyzers.Check;
import acct.analyzers.Skipped;
import acct.analyzers.TraceBuilder;
import acct.analyzers.TraceBuilder.Data;
import acct.analyzers.kernels.KernelsAnalyzer;
import acct.formats.dataset.AccessRow.Mode;
import acct.formats.dataset.CudaCallRow;
import acct.formats.dataset.DeviceWorkRow;
import acct.formats.dataset.HealthRow;
import acct.formats.dataset.HealthRow.Problem;
import acct.formats.dataset.Kind;
import java.io.IOException;
import java.util.List;
import org.junit.jupiter.api.Test;

/** A gap is listed when the run fell into it, with its places, and not otherwise. */
class QueueRaceGapsTest {
    private final TraceBuilder trace = new TraceBuilder();
    private final Data u = trace.data("u", 4096);

    QueueRaceGapsTest() {
        trace.enter(1).maps(u).uploads(u);
    }

    private List<String> gaps() throws IOException {
        return trace.gaps(Check.QUEUE_RACE);
    }

    @Test
    void kernelsWithClausesAndSynchronousCopiesLeaveNone() throws IOException {
        trace.kernel(2).async(1).uses(u).await(3).waitsFor().update(4).downloads(u);

        assertThat(gaps()).isEmpty();
    }

    @Test
    void anOrdinaryBuildDoesNotShowTheHostBesidePendingCopies() throws IOException {
        for (int line = 10; line < 15; line++) {
            trace.update(line).async(1).downloads(u);
        }

        assertThat(gaps())
                .singleElement()
                .asString()
                .startsWith("host code")
                .endsWith("(app.c:10, app.c:11, app.c:12 and 2 more)");
    }

    @Test
    void anExactBuildDoesButNotInCodeOutOfSight() throws IOException {
        trace.host(2, Mode.READ, u).unseen("early").update(10).async(1).downloads(u);
        assertThat(gaps()).isEmpty();

        trace.unseen("dump").await(11).waitsFor().unseen("late");
        assertThat(gaps()).singleElement().asString().endsWith("(dump)");
    }

    @Test
    void aLibrarysKernelIsNamed() throws IOException {
        trace.onGpu("gcc").kernel(2).async(1).uses(u).timed(DeviceWorkRow.Kind.KERNEL, 2000, 1000, null);
        assertThat(gaps()).isEmpty();

        trace.timed(DeviceWorkRow.Kind.KERNEL, 2500, 1000, "gemm").await(3).waitsFor();
        assertThat(gaps()).singleElement().asString().contains("libraries").endsWith("(gemm)");
    }

    @Test
    void soAreTheProgramsLaunchesAndWhereItTakesDeviceAddresses() throws IOException {
        trace.onGpu("gcc").event(2, Kind.HOST_DATA, "host_data").cuda(3, CudaCallRow.Action.LAUNCH, 0, null);

        assertThat(gaps()).singleElement().asString().endsWith("(app.c:3 and app.c:2)");
    }

    @Test
    void aKernelWithoutDataOrWithHiddenData() throws IOException {
        trace.onGpu("nvhpc").kernel(2).async(1).kernel(3).async(1).uses(u);

        assertThat(gaps())
                .hasSize(2)
                .anyMatch(gap -> gap.endsWith("(app.c:2)"))
                .anyMatch(gap -> gap.endsWith("(app.c:3)"));
    }

    @Test
    void severalThreads() throws IOException {
        trace.thread(1).kernel(2).uses(u);

        assertThat(gaps()).singleElement().asString().startsWith("host threads");
    }

    @Test
    void theConversionsRowsOfOneReasonShareAnEntry() throws IOException {
        trace.add(new HealthRow(0, Problem.UNFOLLOWED_MPI, null, "not followed", null, "halo.c", 7));
        trace.add(new HealthRow(0, Problem.UNFOLLOWED_MPI, null, "not followed", 0, null, null));

        assertThat(gaps()).containsExactly("not followed (halo.c:7 and app.c:1)");
    }

    @Test
    void racesInsideKernelsAreListedForThoseThatRunInParallel() throws IOException {
        trace.kernel(2).event(3, Kind.COMPUTE, "serial");

        assertThat(trace.report(new KernelsAnalyzer()).skipped())
                .extracting(Skipped::describe)
                .containsExactly("races inside a kernel are not checked (app.c:2)");
    }
}
