package acct.formats.raw;

import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Reads one thread a group at a time: a top-level operation, followed by those nested in it. */
final class ThreadCursor {
    /** A larger group is cut off: what is open has no duration, and the rest counts as top-level. */
    private static final int MAX_GROUP = 65536;

    /** An operation of the group. The objects are reused. */
    static final class Slot {
        @Nullable
        Shape shape;

        int depth;
        int deviceType;
        int deviceNumber;
        long startTicks;

        /** -1 if it never ended. */
        long endTicks;

        long result;
    }

    private final List<Chunk> chunks;
    private final Records records = new Records(new Definitions(null));
    private final @Nullable Slot[] open = new Slot[Format.MAX_DEPTH];
    private int nextChunk;
    private int depth;
    private long lastStart;

    Slot[] group = {new Slot()};
    int groupSize;

    /** Its number in {@link Operations#thread}, once it has appeared there. */
    int number = -1;

    /** The size of the chunks that it has started on since this was last reset. */
    long bytesStarted;

    ThreadCursor(List<Chunk> chunks) {
        this.chunks = chunks;
        lastStart = chunks.get(0).ticks();
    }

    /** When the group starts; before the first one is read, a time no later than that. */
    long startTicks() {
        return groupSize == 0 ? lastStart : group[0].startTicks;
    }

    /** False if the thread has no more operations. */
    boolean readGroup() throws IOException {
        groupSize = 0;
        while (groupSize < MAX_GROUP) {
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
            if (groupSize > 0 && innermostOpen() == null) {
                return true;
            }
        }
        abandonOpen();
        return groupSize > 0;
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
        if (groupSize == group.length) {
            group = Arrays.copyOf(group, 2 * groupSize);
            Arrays.setAll(group, i -> i < groupSize ? group[i] : new Slot());
        }
        Slot parent = innermostOpen();
        Slot slot = group[groupSize++];
        lastStart = Math.max(lastStart, ticks);
        slot.shape = shape;
        slot.depth = parent == null ? 0 : parent.depth + 1;
        slot.startTicks = lastStart;
        slot.endTicks = -1;
        slot.result = 0;
        noteDevice(slot);
        return slot;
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
