package acct.formats.raw;

import acct.formats.Parallel;
import java.io.IOException;
import java.util.List;
import java.util.concurrent.ForkJoinPool;
import java.util.concurrent.FutureTask;
import org.jspecify.annotations.Nullable;

/** One thread's place in its current batch. Where decoding is costly, another core reads the next batch meanwhile. */
final class ThreadCursor {
    private static final int BATCH = 128;

    /** Large enough to be worth handing over. */
    private static final int BATCH_AHEAD = 4096;

    /** Only so many threads of a process read ahead, since that takes memory. */
    private static final int MOST_AHEAD = 4;

    private final BatchReader reader;
    private final int order;
    private @Nullable FutureTask<BatchReader.Batch> ahead;
    private Slot[] spare = {};

    /** The batch is the slots from {@code next} up to {@code count}. */
    Slot[] slots = {};

    int next;
    int count;

    /** When the next group starts; before the first one is read, a time no later than that. */
    long nextTicks;

    /** Its number in {@link Operations#thread}, once it has appeared there. */
    int number = -1;

    ThreadCursor(List<Chunk> chunks) {
        reader = new BatchReader(chunks);
        order = chunks.get(0).thread();
        nextTicks = chunks.get(0).ticks();
    }

    boolean precedes(ThreadCursor other) {
        return nextTicks < other.nextTicks || (nextTicks == other.nextTicks && order < other.order);
    }

    /** Leaves the batch empty if the thread has no more operations. Returns the size of the chunks that it began. */
    long readBatch() throws IOException {
        BatchReader.Batch batch;
        if (ahead == null) {
            batch = reader.read(slots, BATCH);
        } else {
            ahead.run(); // Unless another core has begun it.
            batch = Parallel.await(ahead);
            spare = slots;
        }
        slots = batch.slots();
        next = 0;
        count = batch.count();
        nextTicks = count > 0 ? slots[0].startTicks : nextTicks;
        ahead = null;
        if (batch.varied() && order < MOST_AHEAD) {
            ahead = new FutureTask<>(() -> reader.read(spare, BATCH_AHEAD));
            ForkJoinPool.commonPool().execute(ahead);
        }
        return batch.bytes();
    }
}
