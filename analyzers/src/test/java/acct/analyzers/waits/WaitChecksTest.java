package acct.analyzers.waits;

import static org.assertj.core.api.Assertions.assertThat;

import acct.analyzers.Check;
import acct.analyzers.TraceBuilder;
import acct.analyzers.TraceBuilder.Data;
import acct.formats.dataset.Kind;
import acct.formats.dataset.WaitRow.Evidence;
import java.io.IOException;
import org.junit.jupiter.api.Test;

/** The checks pending-at-exit and redundant-wait. */
class WaitChecksTest {
    private final TraceBuilder trace = new TraceBuilder();
    private final Data u = trace.data("u", 4096);

    WaitChecksTest() {
        trace.enter(1).maps(u).kernel(2).async(1).uses(u);
    }

    @Test
    void aResultThatNothingWaitedForIsAWarningAndAnUploadANote() throws IOException {
        assertThat(trace.findings(Check.PENDING_AT_EXIT)).containsExactly("warning 2");

        trace.await(3).waitsFor().update(4).async(1).uploads(u);
        assertThat(trace.findings(Check.PENDING_AT_EXIT)).containsExactly("note 4");
    }

    @Test
    void aWaitThroughAnotherQueueLeavesNothingPending() throws IOException {
        trace.await(3).async(2).waitsFor(1).await(4).waitsFor(2);

        assertThat(trace.findings(Check.PENDING_AT_EXIT)).isEmpty();
        assertThat(trace.findings(Check.REDUNDANT_WAIT)).isEmpty();
    }

    @Test
    void aKilledProcessShowsNoExit() throws IOException {
        trace.exitStatus(null);

        assertThat(trace.findings(Check.PENDING_AT_EXIT)).isEmpty();
        assertThat(trace.gaps(Check.PENDING_AT_EXIT)).singleElement().asString().contains("not whole");
    }

    @Test
    void aWaitIsRedundantOnlyIfItAlwaysIs() throws IOException {
        for (int step = 0; step < 3; step++) {
            trace.await(3).waitsFor(1).await(4).waitsFor(1).await(5).waitsFor(9);
        }

        assertThat(trace.findings(Check.REDUNDANT_WAIT)).containsExactly("note 4", "note 5");
    }

    @Test
    void aWaitAfterASuccessfulTestCouldHaveBeenNeeded() throws IOException {
        trace.event(3, Kind.TEST, "acc_async_test")
                .waitsFor(Evidence.TEST, 1)
                .await(4)
                .waitsFor(1);

        assertThat(trace.findings(Check.REDUNDANT_WAIT)).isEmpty();
    }

    @Test
    void withThreadsNoWaitIsJudged() throws IOException {
        trace.thread(1).await(3).waitsFor(9);

        assertThat(trace.findings(Check.REDUNDANT_WAIT)).isEmpty();
        assertThat(trace.gaps(Check.REDUNDANT_WAIT)).singleElement().asString().contains("several threads");
    }
}
