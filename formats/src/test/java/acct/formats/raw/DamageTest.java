package acct.formats.raw;

import static acct.formats.raw.CompiledPrograms.steps;
import static acct.formats.raw.Recording.upTo;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import acct.formats.InputException;
import acct.formats.raw.Recording.Operation;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Cuts and flips real recordings of "count", whose operations number themselves. */
class DamageTest {
    private static final int COUNT = 9000;
    private static final Map<String, byte[]> RECORDINGS = new HashMap<>();

    private static Path scratch() throws IOException {
        return Files.createDirectories(CompiledPrograms.TARGET.resolve("damage"))
                .resolve("raw.bin");
    }

    private static byte[] recorded(String ending) throws IOException {
        if (!RECORDINGS.containsKey(ending)) {
            Files.deleteIfExists(scratch());
            Collector.PLAIN
                    .record(scratch().getParent(), steps("count " + COUNT + " " + ending))
                    .run();
            RECORDINGS.put(ending, Files.readAllBytes(scratch()));
        }
        return RECORDINGS.get(ending).clone();
    }

    private static byte[] finished() throws IOException {
        return recorded("exit 0");
    }

    private static Recording read(byte[] bytes) throws IOException {
        return Recording.of(Files.write(scratch(), bytes));
    }

    private static List<Integer> chunkOffsets(byte[] bytes) {
        ByteBuffer words = ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN);
        return upTo(bytes.length / 8).stream()
                .map(word -> 8 * word)
                .filter(offset -> words.getLong(offset) == Format.CHUNK_MAGIC)
                .toList();
    }

    /** What is read is true, what is not is owned up to, and only one chunk is lost. */
    private static void assertSurvivesFlip(int offset, int bit) throws IOException {
        byte[] bytes = finished();
        List<Operation> whole = read(bytes).operations();
        bytes[offset] ^= (byte) (1 << bit);
        Recording recording = read(bytes);

        Set<Integer> marks = new HashSet<>(recording.marks());
        assertThat(recording.marks()).isSorted().hasSameSizeAs(marks).allMatch(mark -> mark >= 0 && mark < COUNT);
        assertThat(recording.survey().chunks())
                .isGreaterThanOrEqualTo(chunkOffsets(finished()).size() - 1L);
        for (int mark = 0; mark < COUNT; mark++) {
            long startNs = whole.get(mark).startNs();
            if (!marks.contains(mark)) {
                assertThat(recording.survey().losses())
                        .anyMatch(loss -> loss.kind() == Loss.Kind.DAMAGED && loss.fromNs() <= startNs + 1000);
                return;
            }
        }
    }

    @Property(tries = 60, seed = "1")
    void aCutFileGivesAllThatIsLeft(@ForAll @IntRange(max = 1_000_000) int position) throws IOException {
        byte[] bytes = finished();
        int start = chunkOffsets(bytes).get(0) + Chunk.HEADER_SIZE;
        int length = start + (int) (position * 7919L % (bytes.length - 8 - start));
        Recording recording = read(Arrays.copyOf(bytes, length));

        assertThat(recording.marks()).isEqualTo(upTo(recording.operations().size()));
        assertThat(recording.operations()).hasSizeGreaterThanOrEqualTo((length - 2000) / (bytes.length / COUNT + 3));
        assertThat(recording.losses()).containsExactly(Loss.Kind.CUT);
    }

    @Property(tries = 60, seed = "2")
    void aFlipAnywhereCostsAtMostItsChunk(@ForAll @IntRange(max = 1_000_000) int position) throws IOException {
        assertSurvivesFlip(12 + (int) (position * 7919L % (finished().length - 12)), position % 8);
    }

    @Test
    void aFlipInAChunksHeaderCostsAtMostThatChunk() throws IOException {
        int second = chunkOffsets(finished()).get(1);
        for (int i = 0; i < Chunk.HEADER_SIZE; i++) {
            assertSurvivesFlip(second + i, 7 - i % 4 * 2);
        }
        assertSurvivesFlip(second + 51, 7);
    }

    @Property(tries = 150, seed = "3")
    void damageToAnOpenChunkSparesTheSealedOnes(@ForAll @IntRange(min = 8, max = 400) int offset, @ForAll byte value)
            throws IOException {
        byte[] bytes = recorded("die 9");
        List<Integer> chunks = chunkOffsets(bytes);
        int last = chunks.get(chunks.size() - 1);
        List<String> sealed = read(Arrays.copyOf(bytes, last)).summaries();
        bytes[last + offset] = value;

        assertThat(read(bytes).summaries().subList(0, sealed.size()))
                .isNotEmpty()
                .isEqualTo(sealed);
    }

    @ParameterizedTest
    @ValueSource(ints = {12, 20, 70, 73, 76, 79, 110, 240})
    void aDamagedFileHeaderCostsNoOperation(int offset) throws IOException {
        byte[] bytes = finished();
        bytes[offset] ^= (byte) 0x80;
        Recording recording = read(bytes);

        assertThat(recording.marks()).isEqualTo(upTo(COUNT));
        assertThat(recording.losses()).containsExactly(Loss.Kind.DAMAGED);
    }

    @Test
    void halfAChunkPastTheStatedLengthIsNoDamage() throws IOException {
        byte[] bytes = recorded("die 9");
        byte[] longer = Arrays.copyOf(bytes, bytes.length + 200);
        System.arraycopy(bytes, chunkOffsets(bytes).get(0), longer, bytes.length, 200);

        assertThat(read(longer).losses()).containsExactly(Loss.Kind.UNFINISHED);
    }

    @Test
    void aZeroedChunkIsMissed() throws IOException {
        byte[] bytes = finished();
        List<Integer> chunks = chunkOffsets(bytes);
        Arrays.fill(bytes, chunks.get(1), chunks.get(2), (byte) 0);

        assertThat(read(bytes).losses()).containsExactly(Loss.Kind.DAMAGED);
    }

    @Test
    void anUnusableFileGetsOneLine() throws IOException {
        byte[] newer = finished();
        newer[8] = Format.FORMAT_VERSION + 1;

        assertRefused(new byte[0], "is empty");
        assertRefused(new byte[] {'h', 'i'}, "is not a recording");
        assertThat(RawFile.hasMagic(scratch())).isFalse();
        assertRefused(newer, "use a newer acct");
        assertThat(RawFile.hasMagic(scratch())).isTrue();
        for (int length = 8; length < chunkOffsets(newer).get(0) && length < 280; length += 17) {
            assertRefused(Arrays.copyOf(finished(), length), "cut off inside its header");
        }
    }

    private static void assertRefused(byte[] bytes, String reason) {
        assertThatThrownBy(() -> read(bytes))
                .isInstanceOf(InputException.class)
                .hasMessageContainingAll("raw.bin", reason);
    }
}
