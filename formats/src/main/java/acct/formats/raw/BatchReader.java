package acct.formats.raw;

import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Reads one thread a batch of groups at a time. A group is a top-level operation and those nested in it. */
final class BatchReader {
    /** A larger group is cut off: what is open has no duration, and the rest counts as top-level. */
    private static final int MAX_GROUP = 65536;

    private final List<Chunk> chunks;
    private final Records records;
    private final @Nullable Slot[] open = new Slot[Format.MAX_DEPTH];
    private int nextChunk;
    private int depth;
    private long lastStart;
    private long bytesStarted;
    private Slot[] slots = {};
    private int count;

    /**
     * The first {@code count} slots.
     *
     * @param bytes the size of the chunks that it began
     * @param varied whether most of its calls came as variations, which are costly to decode
     */
    @SuppressWarnings("ArrayRecordComponent")
    record Batch(Slot[] slots, int count, long bytes, boolean varied) {}

    BatchReader(List<Chunk> chunks) {
        this.chunks = chunks;
        records = new Records(new Definitions(null));
        lastStart = chunks.get(0).ticks();
    }

    /** Reuses the slots, and fills {@code size} of them, or more for the last group; none at the thread's end. */
    Batch read(Slot[] reused, int size) throws IOException {
        slots = reused;
        count = 0;
        bytesStarted = 0;
        records.variedPairs = 0;
        while (count < size && readGroup()) {
            if (depth == 0 && records.ticks >= lastStart) {
                count = records.readPairs(slots, count);
                lastStart = slots[count - 1].startTicks;
            }
        }
        return new Batch(slots, count, bytesStarted, 2 * records.variedPairs > count);
    }

    /** False if the thread has no more operations. */
    private boolean readGroup() throws IOException {
        int first = count;
        while (count - first < MAX_GROUP) {
            try {
                Records.Step step = records.next();
                if (step == Records.Step.BEGIN) {
                    begin();
                    continue;
                }
                if (step == Records.Step.END) {
                    end();
                } else if (step == Records.Step.NOTE) {
                    note(Objects.requireNonNull(records.note));
                } else if (!startNextChunk()) {
                    break;
                }
            } catch (MalformedException e) {
                records.skipRest();
                abandonOpen();
                depth = 0;
            }
            if (count > first && innermostOpen() == null) {
                return true;
            }
        }
        abandonOpen();
        return count > first;
    }

    /** Null at the top level, and where the enclosing operation's start is lost. */
    private @Nullable Slot innermostOpen() {
        return depth == 0 ? null : open[depth - 1];
    }

    private void begin() throws MalformedException {
        Shape shape = records.definitions.shape(records.shapeId);
        if (depth == Format.MAX_DEPTH) {
            throw new MalformedException();
        }
        Slot slot = add(shape, records.ticks);
        open[depth++] = slot;
    }

    private void note(Note note) {
        Slot slot = add(note, records.ticks + note.elapsedTicks);
        slot.endTicks = slot.startTicks;
    }

    private Slot add(Shape shape, long ticks) {
        if (count == slots.length) {
            grow();
        }
        Slot parent = innermostOpen();
        Slot slot = slots[count++];
        lastStart = Math.max(lastStart, ticks);
        slot.shape = shape;
        slot.depth = parent == null ? 0 : parent.depth + 1;
        slot.startTicks = lastStart;
        slot.endTicks = -1;
        slot.result = 0;
        noteDevice(slot);
        return slot;
    }

    private void grow() {
        slots = Arrays.copyOf(slots, Math.max(1, 2 * count));
        for (int i = count; i < slots.length; i++) {
            slots[i] = new Slot();
        }
    }

    private void end() {
        Slot slot = depth == 0 ? null : open[--depth];
        if (slot != null) {
            boolean point = slot.shape instanceof Callback callback && callback.isPoint();
            slot.endTicks = point ? slot.startTicks : Math.max(slot.startTicks, records.ticks);
            slot.result = records.result;
            noteDevice(slot);
        }
    }

    private void noteDevice(Slot slot) {
        slot.deviceType = records.definitions.deviceType;
        slot.deviceNumber = records.definitions.deviceNumber;
    }

    private boolean startNextChunk() {
        if (nextChunk == chunks.size()) {
            return false;
        }
        Chunk chunk = chunks.get(nextChunk);
        boolean follows = nextChunk > 0 && chunks.get(nextChunk - 1).index() == chunk.index() - 1;
        if (!follows || chunk.depth() != depth) {
            abandonOpen();
            depth = chunk.depth();
        }
        nextChunk++;
        bytesStarted += Chunk.HEADER_SIZE + chunk.length();
        records.start(chunk, false);
        return true;
    }

    /** Ends that come later must not reach these operations. */
    private void abandonOpen() {
        Arrays.fill(open, null);
    }
}
