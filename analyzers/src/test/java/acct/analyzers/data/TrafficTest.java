package acct.analyzers.data;

import static org.assertj.core.api.Assertions.assertThat;

import acct.analyzers.Check;
import acct.analyzers.TraceBuilder;
import acct.analyzers.TraceBuilder.Data;
import acct.analyzers.errors.ErrorsAnalyzer;
import acct.formats.dataset.ErrorRow;
import acct.formats.dataset.HealthRow.Problem;
import acct.formats.dataset.MappingRow;
import java.io.IOException;
import java.util.List;
import org.junit.jupiter.api.Test;

/** The checks of needless copies and allocations. */
class TrafficTest {
    private final TraceBuilder trace = new TraceBuilder();
    private final Data u = trace.data("u", 1 << 20);

    private void copyAroundKernels(int times) {
        for (int step = 0; step < times; step++) {
            trace.kernel(1).maps(u).uploads(u).uses(u).downloads(u).unmaps(u);
        }
    }

    @Test
    void dataThatGoesBackAndForthInALoop() throws IOException {
        copyAroundKernels(5);

        assertThat(trace.findings(Check.ROUND_TRIP)).hasSize(1);
        assertThat(trace.findings(Check.REPEATED_ALLOCATION)).hasSize(1);
    }

    @Test
    void twoPhasesAreNoLoop() throws IOException {
        copyAroundKernels(2);

        assertThat(trace.findings(Check.ROUND_TRIP)).isEmpty();
        assertThat(trace.findings(Check.REPEATED_ALLOCATION)).isEmpty();
    }

    @Test
    void aSecondDownloadIsNeedlessUnlessAKernelMayHaveWritten() throws IOException {
        trace.enter(1)
                .maps(u)
                .kernel(2)
                .uses(u)
                .update(3)
                .downloads(u)
                .kernel(4)
                .uses(u)
                .update(5)
                .downloads(u);
        assertThat(trace.findings(Check.DUPLICATE_TRANSFER)).isEmpty();

        trace.kernel(6).uses(u, MappingRow.Access.READ).update(7).downloads(u);
        assertThat(trace.findings(Check.DUPLICATE_TRANSFER))
                .singleElement()
                .asString()
                .contains(" 7");
    }

    @Test
    void anUploadIsUnusedIfNoKernelFollows() throws IOException {
        trace.enter(1)
                .maps(u)
                .uploads(u)
                .kernel(2)
                .uses(u)
                .update(3)
                .uploads(u)
                .exit(4)
                .unmaps(u);

        assertThat(trace.findings(Check.UNUSED_TRANSFER))
                .singleElement()
                .asString()
                .contains(" 3");
    }

    @Test
    void whereAKernelsDataIsHiddenEveryUploadMayBeUsed() throws IOException {
        Data other = trace.data("other", 8);
        trace.onGpu("nvhpc")
                .enter(1)
                .maps(u)
                .maps(other)
                .uploads(u)
                .kernel(2)
                .uses(other)
                .exit(3)
                .unmaps(u);

        assertThat(trace.findings(Check.UNUSED_TRANSFER)).isEmpty();
        assertThat(trace.gaps(Check.UNUSED_TRANSFER)).singleElement().asString().contains("may reach data");
    }

    @Test
    void aMappingLeaksOnlyInARunThatEndsWell() throws IOException {
        trace.enter(1).maps(u);
        assertThat(trace.findings(Check.LEAKED_MAPPING)).containsExactly("note 1");

        trace.exitStatus(1);
        assertThat(trace.findings(Check.LEAKED_MAPPING)).isEmpty();
        assertThat(trace.gaps(Check.LEAKED_MAPPING)).hasSize(1);

        trace.exitStatus(0).exit(2).unmaps(u);
        assertThat(trace.findings(Check.LEAKED_MAPPING)).isEmpty();
    }

    @Test
    void aRuntimeThatHidesItsClausesIsNotJudged() throws IOException {
        copyAroundKernels(5);
        trace.problem(Problem.NO_QUEUES, "only callbacks");

        for (Check check : List.of(Check.ROUND_TRIP, Check.DUPLICATE_TRANSFER, Check.REPEATED_ALLOCATION)) {
            assertThat(trace.findings(check)).isEmpty();
            assertThat(trace.gaps(check)).containsExactly("the runtime does not show its data clauses");
        }
    }

    @Test
    void aFailedAllocationIsNotMapped() throws IOException {
        Data huge = trace.data("huge", 1L << 36);
        trace.enter(1).maps(u).enter(2).maps(huge).uploads(huge).fails(ErrorRow.Cause.OUT_OF_MEMORY, null);

        assertThat(trace.report(new DataAnalyzer(false)).summaries().get(0).data())
                .containsEntry("peak_device_bytes", 1L << 20)
                .containsEntry("upload_bytes", 0L);
        assertThat(trace.report(new ErrorsAnalyzer()).findings().get(0).evidence())
                .containsEntry("requested_bytes", 1L << 36)
                .containsEntry("live_bytes", 1L << 20);
    }
}
