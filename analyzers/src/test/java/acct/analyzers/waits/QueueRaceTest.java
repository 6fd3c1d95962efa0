package acct.analyzers.waits;

import static org.assertj.core.api.Assertions.assertThat;

import acct.analyzers.Check;
import acct.analyzers.TraceBuilder;
import acct.analyzers.TraceBuilder.Data;
import acct.formats.dataset.AccessRow.Mode;
import acct.formats.dataset.Basis;
import acct.formats.dataset.EventRow;
import acct.formats.dataset.HealthRow.Problem;
import acct.formats.dataset.Kind;
import acct.formats.dataset.MappingRow;
import acct.formats.dataset.TransferRow;
import acct.formats.dataset.WaitRow.Evidence;
import java.io.IOException;
import java.util.List;
import org.junit.jupiter.api.Test;

class QueueRaceTest {
    private final TraceBuilder trace = new TraceBuilder();
    private final Data u = trace.data("u", 4096);

    QueueRaceTest() {
        trace.enter(1).maps(u);
    }

    private List<String> races() throws IOException {
        return trace.findings(Check.QUEUE_RACE);
    }

    private void uploadOn(long queue) {
        trace.update(10).async(queue).uploads(u);
    }

    @Test
    void aSynchronousCopyWaitsForNoQueue() throws IOException {
        uploadOn(1);
        trace.update(20).downloads(u);

        assertThat(races()).containsExactly("error 20 after 10");
    }

    @Test
    void oneQueueIsInOrder() throws IOException {
        uploadOn(1);
        trace.update(20).async(1).downloads(u);

        assertThat(races()).isEmpty();
    }

    @Test
    void theDefaultQueueIsNotQueueZeroNorIsAnotherDevicesQueueTheSame() throws IOException {
        uploadOn(EventRow.DEFAULT_QUEUE);
        trace.await(11).waitsFor(0);
        trace.device(1).await(12).waitsFor();
        trace.device(0).update(20).downloads(u);

        assertThat(races()).containsExactly("error 20 after 10");
    }

    @Test
    void aQueuesWaitOrdersThatQueueAndNotTheHost() throws IOException {
        uploadOn(1);
        trace.await(11).async(2).waitsFor(1);
        trace.kernel(12).async(2).uses(u, MappingRow.Access.READ);
        trace.update(20).downloads(u);

        assertThat(races()).containsExactly("error 20 after 10");
    }

    @Test
    void waitsAreTransitiveUpToTheirMoment() throws IOException {
        trace.update(9).async(1).uploads(u.part(0, 8));
        trace.await(11).async(2).waitsFor(1);
        trace.update(12).async(1).uploads(u.part(8, 8));
        trace.await(13).waitsFor(2);
        trace.update(20).downloads(u);

        assertThat(races()).containsExactly("error 20 after 12");
    }

    @Test
    void aSuccessfulTestIsAWait() throws IOException {
        uploadOn(1);
        trace.event(11, Kind.TEST, "acc_async_test").waitsFor(Evidence.TEST, 1);
        trace.update(20).downloads(u);

        assertThat(races()).isEmpty();
    }

    @Test
    void neighbouringBytesAndTwoReadersDoNotConflict() throws IOException {
        trace.update(10).async(1).uploads(u.part(0, 2048));
        trace.update(11).async(2).downloads(u.part(2048, 2048));
        trace.kernel(12).async(3).uses(u.part(2048, 2048), MappingRow.Access.READ);

        assertThat(races()).isEmpty();
    }

    @Test
    void aKernelsClauseGivesAWarningAndItsUnmapAnError() throws IOException {
        trace.kernel(10).async(1).uses(u);
        trace.update(20).async(2).downloads(u);
        assertThat(races()).containsExactly("warning 20 after 10");

        trace.await(21).waitsFor(2).exit(30).unmaps(u);
        assertThat(races()).contains("error 30 after 10");
    }

    @Test
    void blocksThatKeepToTheirQueuesAreANote() throws IOException {
        for (int block = 0; block < 2; block++) {
            trace.kernel(10).async(block).uses(u);
            trace.update(11).async(block).downloads(u.part(2048L * block, 2048));
        }

        assertThat(races()).isNotEmpty().allMatch(race -> race.startsWith("note"));
    }

    @Test
    void aNewMappingHasFreshBytes() throws IOException {
        trace.kernel(10).async(1).uses(u).exit(11).async(1).unmaps(u);
        trace.enter(12).maps(u).kernel(13).uses(u);

        assertThat(races()).isEmpty();
    }

    @Test
    void theRuntimesOwnCopiesNeverConflict() throws IOException {
        trace.kernel(10).async(1).copies(TransferRow.Direction.UPLOAD, u, Basis.CAPTURED);
        trace.update(20).downloads(u);

        assertThat(races()).isEmpty();
    }

    @Test
    void aCopyWithinTheDeviceReadsOneEndAndWritesTheOther() throws IOException {
        Data v = trace.data("v", 4096);
        trace.enter(2)
                .maps(v)
                .event(10, Kind.MEMCPY, "acc_memcpy_device_async")
                .async(1)
                .copiesOnDevice(u, v);
        trace.update(20).downloads(u).update(21).downloads(v);

        assertThat(races()).containsExactly("error 21 after 10");
    }

    @Test
    void columnsOfAnExactBuildRaceOnlyWhereTheyMeet() throws IOException {
        for (int column = 0; column < 32; column++) {
            trace.kernel(10).async(column).touches(Mode.WRITE, u.part(8L * column, 3848), 8, 256);
        }
        assertThat(races()).isEmpty();

        trace.kernel(20).async(3).touches(Mode.READ, u.part(8 * 4, 3848), 8, 256);
        assertThat(races()).containsExactly("error 20 after 10");
    }

    @Test
    void atomicsRaceWithPlainAccessesOnly() throws IOException {
        trace.kernel(10)
                .async(1)
                .touches(Mode.ATOMIC_UPDATE, u)
                .kernel(11)
                .async(2)
                .touches(Mode.ATOMIC_UPDATE, u);
        trace.await(12).waitsFor(2).kernel(20).touches(Mode.READ, u);

        assertThat(races()).containsExactly("error 20 after 10");
    }

    @Test
    void theHostsReadComesBeforeTheWaitThatFollowsIt() throws IOException {
        trace.update(10)
                .async(1)
                .downloads(u)
                .host(20, Mode.READ, u)
                .await(21)
                .waitsFor(1)
                .host(22, Mode.READ, u);

        assertThat(races()).containsExactly("error 20 after 10");
    }

    @Test
    void anMpiRequestIsPendingUntilItCompletes() throws IOException {
        trace.mpi(10, "MPI_Irecv", Mode.WRITE, u, 5L)
                .await(11)
                .waitsFor()
                .update(20)
                .uploads(u);
        trace.mpi(21, "MPI_Wait", Mode.COMPLETE, u, 5L).update(22).uploads(u);

        assertThat(races()).containsExactly("error 20 after 10");
    }

    @Test
    void aWaitThatMayHaveHappenedLeavesANoteAndAGap() throws IOException {
        uploadOn(1);
        trace.await(11).waitsFor(Evidence.POSSIBLE, 1).update(20).downloads(u);

        assertThat(races()).containsExactly("note 20 after 10");
        assertThat(trace.gaps(Check.QUEUE_RACE)).anyMatch(gap -> gap.startsWith("cannot tell"));
    }

    @Test
    void afterLostEventsARaceIsAWarning() throws IOException {
        uploadOn(1);
        trace.problem(Problem.DAMAGED, "a chunk is lost").update(20).downloads(u);

        assertThat(races()).containsExactly("warning 20 after 10");
        assertThat(trace.gaps(Check.QUEUE_RACE)).anyMatch(gap -> gap.endsWith("a chunk is lost"));
    }

    @Test
    void unifiedMemoryHasNoCopiesButTheHostMeetsKernels() throws IOException {
        trace.kernel(10).async(1).touches(Mode.WRITE, u).update(11).downloads(u).host(20, Mode.READ, u);

        assertThat(trace.report(new WaitsAnalyzer(true)).findings())
                .filteredOn(finding -> finding.check() == Check.QUEUE_RACE)
                .extracting(finding -> finding.location().line())
                .containsExactly(20);
    }
}
