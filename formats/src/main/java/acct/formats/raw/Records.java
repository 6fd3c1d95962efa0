package acct.formats.raw;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import org.jspecify.annotations.Nullable;

/** Steps through the begin and end records of a chunk, through a small window, taking in definitions on the way. */
final class Records extends Fields {
    enum Step {
        BEGIN,
        END,
        NOTE,
        CHUNK_END
    }

    private static final int WINDOW = 65536;
    private static final int VARIED_BEGIN = Format.RECORD_VARIED_BEGIN << 2 | Format.HEAD_GENERAL;
    private static final int LONGEST_HEAD = 20;
    private static final int LONGEST_VARIATION = 2 * LONGEST_HEAD + 11 * Format.MAX_VARIED;
    private static final long LONG_CONTINUATION_BITS = 0x8080808080808080L;
    private static final int CONTINUATION_BITS = 0x80808080;

    final Definitions definitions;

    private @Nullable Chunk chunk;

    /** The window, for reading several bytes at once. */
    private ByteBuffer words = ByteBuffer.allocate(0);

    /** How many of the chunk's bytes lie before the window. */
    private int passed;

    private int recordStart;

    /** The time of the last record. */
    long ticks;

    /** Of the last begin. */
    long shapeId;

    /** Of the last end. */
    long result;

    /** How many of the pairs that were read were variations. */
    int variedPairs;

    /** The last note. */
    @Nullable
    Note note;

    Records(Definitions definitions) {
        super(new byte[0], 0, 0);
        this.definitions = definitions;
    }

    void start(Chunk next, boolean skipRepeatedShapes) {
        chunk = next;
        passed = 0;
        position = 0;
        limit = 0;
        ticks = next.ticks();
        definitions.startChunk(skipRepeatedShapes);
    }

    void skipRest() {
        chunk = null;
        position = limit;
    }

    /** How many bytes of the chunk precede the last record, whether or not that was sound. */
    int soundLength() {
        return recordStart;
    }

    /** The same as {@link #number} for up to four bytes, without the branches that noisy times would mispredict. */
    long shortNumber() throws MalformedException {
        int word = limit - position >= Integer.BYTES ? words.getInt(position) : -1;
        int ends = ~word & CONTINUATION_BITS;
        if (ends == 0) {
            return number();
        }
        position += Integer.numberOfTrailingZeros(ends) / Byte.SIZE + 1;
        word &= ends ^ (ends - 1);
        return (word & 0x7f) | ((word >>> 1) & 0x3f80) | ((word >>> 2) & 0x1fc000) | ((word >>> 3) & 0xfe00000);
    }

    /**
     * Reads on while a begin is followed at once by an end without a result, as nearly all are. Returns the index of
     * the first slot that is left as it was.
     */
    int readPairs(Slot[] slots, int first) {
        int count = first;
        while (count < slots.length
                && limit - position >= Long.BYTES
                && (bytes[position] == VARIED_BEGIN ? readVariedPair(slots[count]) : readPair(slots[count]))) {
            count++;
        }
        return count;
    }

    /** The three numbers are taken from one word, if they fit there. */
    private boolean readPair(Slot slot) {
        long word = words.getLong(position);
        long firstEnd = ~word & LONG_CONTINUATION_BITS;
        long secondEnd = firstEnd & (firstEnd - 1);
        long thirdEnd = secondEnd & (secondEnd - 1);
        int elapsedAt = payloadBitsUpTo(firstEnd);
        int endAt = payloadBitsUpTo(secondEnd);
        long bits = payloadOf(word & (thirdEnd ^ (thirdEnd - 1)));
        long end = bits >>> endAt;
        long start = ticks + ((bits & ~(-1L << endAt)) >>> elapsedAt);
        long finish = start + (end >>> 2);
        Shape shape = definitions.find((bits & ~(-1L << elapsedAt)) >>> 2);
        if (thirdEnd == 0
                || (bits & 3) != Format.HEAD_BEGIN
                || (end & 3) != Format.HEAD_END
                || finish < 0
                || shape == null) {
            return false;
        }
        position += (Long.numberOfTrailingZeros(thirdEnd) >>> 3) + 1;
        fill(slot, shape, start, finish);
        return true;
    }

    private boolean readVariedPair(Slot slot) {
        int from = position++;
        try {
            long id = shortNumber() - 1;
            Shape call = Variation.read(this, definitions.shape(id));
            long elapsed = shortNumber();
            long end = shortNumber();
            long start = ticks + elapsed;
            long finish = start + (end >>> 2);
            if ((end & 3) == Format.HEAD_END && (elapsed | start | finish) >= 0) {
                definitions.replace(id, call);
                variedPairs++;
                fill(slot, call, start, finish);
                return true;
            }
        } catch (MalformedException e) {
            // It may only be the window that ends here, which next() will tell.
        }
        position = from;
        return false;
    }

    private void fill(Slot slot, Shape shape, long start, long finish) {
        ticks = finish;
        slot.shape = shape;
        slot.depth = 0;
        slot.startTicks = start;
        slot.endTicks = finish;
        slot.result = 0;
        slot.deviceType = definitions.deviceType;
        slot.deviceNumber = definitions.deviceNumber;
    }

    private static int payloadBitsUpTo(long lowestEnd) {
        return 7 * ((Long.numberOfTrailingZeros(lowestEnd) >>> 3) + 1);
    }

    /** The low seven bits of each byte, side by side. */
    private static long payloadOf(long word) {
        long pairs = (word & 0x007f007f007f007fL) | ((word >>> 1) & 0x3f803f803f803f80L);
        long fours = (pairs & 0x00003fff00003fffL) | ((pairs >>> 2) & 0x0fffc0000fffc000L);
        return (fours & 0xfffffffL) | ((fours >>> 32) << 28);
    }

    Step next() throws IOException, MalformedException {
        while (true) {
            recordStart = passed + position;
            if (limit - position < LONGEST_HEAD && !slide(LONGEST_HEAD)) {
                return Step.CHUNK_END;
            }
            long head = shortNumber();
            int kind = (int) head & 3;
            if (kind == Format.HEAD_BEGIN) {
                shapeId = head >>> 2;
                advance(shortNumber());
                return Step.BEGIN;
            }
            if (kind != Format.HEAD_GENERAL) {
                advance(head >>> 2);
                result = kind == Format.HEAD_END ? 0 : signed();
                return Step.END;
            }
            if (head == VARIED_BEGIN) {
                readVariedBegin();
                return Step.BEGIN;
            }
            readGeneral(head >>> 2);
            if (head >>> 2 == Format.RECORD_NOTE && note != null) {
                return Step.NOTE;
            }
        }
    }

    private void readVariedBegin() throws IOException, MalformedException {
        if (limit - position < LONGEST_VARIATION) {
            slide(LONGEST_VARIATION);
        }
        shapeId = shortNumber() - 1;
        definitions.readVariation(shapeId, this);
        advance(shortNumber());
    }

    private void advance(long elapsed) throws MalformedException {
        if ((elapsed | (ticks + elapsed)) < 0) {
            throw new MalformedException();
        }
        ticks += elapsed;
    }

    private void readGeneral(long type) throws IOException, MalformedException {
        int size = below(Format.MAX_CHUNK);
        if (limit - position < size) {
            slide(size);
        }
        if (limit - position < size) {
            throw new MalformedException();
        }
        int windowLimit = limit;
        limit = position + size;
        if (type == Format.RECORD_NOTE) {
            note = definitions.readNote(this);
        } else {
            definitions.read(type, this);
        }
        position = limit;
        limit = windowLimit;
    }

    /** Moves the window on so that it holds the wanted bytes, if the chunk has them. False if none are left. */
    private boolean slide(int wanted) throws IOException {
        if (chunk != null && passed + limit < chunk.length()) {
            passed += position;
            int size = Math.min(Math.max(wanted, WINDOW), chunk.length() - passed);
            if (bytes.length < size) {
                bytes = new byte[size];
                words = ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN);
            }
            position = 0;
            limit = Bytes.fill(chunk.file(), chunk.start() + passed, ByteBuffer.wrap(bytes, 0, size))
                    .position();
        }
        return position < limit;
    }
}
