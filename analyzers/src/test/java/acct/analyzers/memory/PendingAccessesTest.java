package acct.analyzers.memory;

import static acct.formats.parquet.Column.NULL;
import static org.assertj.core.api.Assertions.assertThat;

import acct.analyzers.ordering.DeviceQueues;
import acct.analyzers.ordering.Queue;
import acct.analyzers.ordering.QueueOrdering;
import acct.formats.dataset.Kind;
import acct.formats.dataset.WaitRow.Evidence;
import acct.formats.dataset.footprints.ByteSet;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.TreeSet;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

/** The deferred accesses, the frontiers, the backlogs and their index against a plain list of all accesses. */
class PendingAccessesTest {
    private static final List<Operation> OPERATIONS =
            List.of(Operation.LOAD, Operation.LOAD, Operation.STORE, Operation.ATOMIC_STORE, Operation.UPLOAD);

    private static Access randomAccess(Random random, long tick, Queue queue) {
        Access access = new Access();
        access.begin(random.nextInt(2), tick, Kind.COMPUTE, null, queue);
        access.operation = OPERATIONS.get(random.nextInt(OPERATIONS.size()));
        access.start = 64L * random.nextInt(400);
        access.end = access.start + (64L << random.nextInt(8));
        if (access.operation.isInKernel() && random.nextBoolean()) {
            ByteSet.Builder column = new ByteSet.Builder();
            for (long at = access.start + 8L * random.nextInt(8); at < access.end; at += 64) {
                column.add(at, at + 8);
            }
            access.exactly = column.build();
        }
        return access;
    }

    private static String lane(Access access) {
        return access.queue.id + " " + access.site + " " + access.operation;
    }

    @Property(seed = "1", tries = 120)
    void findsEveryLaneWithAnUnorderedConflict(@ForAll long seed) {
        Random random = new Random(seed);
        int queues = List.of(1, 2, 6, 30, 60).get(random.nextInt(5));
        int hostWaitsOneIn = List.of(3, 30, 300).get(random.nextInt(3));
        QueueOrdering ordering = new QueueOrdering();
        DeviceQueues device = ordering.device("host", 0);
        Set<String> found = new TreeSet<>();
        PendingAccesses pending =
                new PendingAccesses(new LiveMappings(), (earlier, later, onHost) -> found.add(lane(earlier)));
        List<Access> all = new ArrayList<>();
        for (int tick = 0; tick < 400; tick++) {
            Queue queue = random.nextInt(10) == 0 ? null : ordering.queue(device, random.nextInt(queues));
            for (int waits = random.nextInt(3); waits > 0; waits--) {
                Queue waiter = random.nextInt(hostWaitsOneIn) == 0 ? null : queue;
                ordering.await(
                        device,
                        random.nextInt(40) == 0 ? NULL : random.nextInt(queues),
                        waiter,
                        Evidence.RECORDED,
                        0,
                        1);
            }
            Access access = randomAccess(random, tick, queue);
            Set<String> expected = new TreeSet<>();
            for (Access earlier : all) {
                if (!earlier.queue.precedes(earlier.tick, queue)
                        && earlier.operation.conflictsWith(access.operation, true)
                        && !earlier.bytes(0).and(access.bytes(0)).isEmpty()) {
                    expected.add(lane(earlier));
                }
            }
            if (queue != null) {
                ordering.enqueue(queue, tick);
                all.add(access);
            }
            found.clear();

            pending.begin(1, queue != null && ordering.isOnlyBusy(queue));
            pending.onHost(access);

            assertThat(found).as("at %d", tick).isEqualTo(expected);
        }
    }
}
