package acct.formats.raw;

import static acct.formats.raw.CompiledPrograms.steps;
import static org.assertj.core.api.Assertions.assertThat;

import acct.formats.InputException;
import acct.formats.raw.Recording.Operation;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Cuts real recordings at every length, and flips every byte of them. */
@Timeout(value = 600, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class EveryOffsetTest {
    private static final int VERSION_OFFSET = 8;
    private static final String FORMAT_1 = "gpu/join.bin";
    private static final String FORMAT_2 = "collector/format2.bin";
    private static final String THREADS = "threads";

    @TempDir
    Path folder;

    private interface Check {
        void holds(int offset, @Nullable Recording damaged);
    }

    private Path raw() {
        return folder.resolve("raw.bin");
    }

    private Recording original(String name) throws IOException {
        if (name.equals(THREADS)) {
            // A spool leaves no room between chunks.
            Collector.PLAIN
                    .record(folder, steps("threads 9 mark 99"))
                    .env("ACCT_SPOOL", folder)
                    .run()
                    .succeeded();
        } else {
            Files.copy(CompiledPrograms.ROOT.resolve("testdata").resolve(name), raw());
        }
        Recording whole = Recording.of(raw());
        assertThat(whole.losses()).isEmpty();
        assertThat(whole.operations()).isNotEmpty();
        return whole;
    }

    /** Null if it is refused. */
    private @Nullable Recording read() throws IOException {
        try {
            return Recording.of(raw());
        } catch (InputException e) {
            assertThat(e.getMessage()).contains("raw.bin");
            return null;
        }
    }

    private void cutEverywhere(Check check) throws IOException {
        try (FileChannel file = FileChannel.open(raw(), StandardOpenOption.WRITE)) {
            for (int length = (int) Math.min(file.size(), usedLength()) - 1; length >= 0; length--) {
                file.truncate(length);
                check.holds(length, read());
            }
        }
    }

    private void flipEverywhere(Check check) throws IOException {
        byte[] bytes = Files.readAllBytes(raw());
        try (FileChannel file = FileChannel.open(raw(), StandardOpenOption.WRITE)) {
            for (int offset = 0, end = Math.min(bytes.length, usedLength()); offset < end; offset++) {
                for (int bits : new int[] {1 << (offset + offset / 8) % 8, 0xff}) {
                    file.write(ByteBuffer.wrap(new byte[] {(byte) (bytes[offset] ^ bits)}), offset);
                    check.holds(offset, read());
                }
                file.write(ByteBuffer.wrap(bytes, offset, 1), offset);
            }
        }
    }

    /** Without most of the zeros that an open chunk ends in. */
    private int usedLength() throws IOException {
        byte[] bytes = Files.readAllBytes(raw());
        int length = bytes.length;
        while (bytes[length - 1] == 0) {
            length--;
        }
        return length + 128;
    }

    private static boolean sameCall(Operation one, Operation other) {
        if (one.shape() instanceof EntryCall a && other.shape() instanceof EntryCall b) {
            return a.entry == b.entry
                    && a.caller.equals(b.caller)
                    && a.async == b.async
                    && Arrays.equals(a.waits, b.waits)
                    && Arrays.equals(a.arguments, b.arguments)
                    && Arrays.equals(a.maps.addresses(), b.maps.addresses())
                    && Arrays.equals(a.maps.sizes(), b.maps.sizes())
                    && Arrays.equals(a.maps.kinds(), b.maps.kinds())
                    && (one.durationNs() < 0 || one.result() == other.result());
        }
        return one.shape() instanceof Note a
                && other.shape() instanceof Note b
                && a.topic == b.topic
                && a.kind == b.kind
                && Arrays.equals(a.fields().bytes, b.fields().bytes);
    }

    private static boolean sameInAll(Operation one, Operation other) {
        return sameCall(one, other)
                && one.startNs() == other.startNs()
                && one.durationNs() == other.durationNs()
                && one.thread() == other.thread()
                && one.depth() == other.depth()
                && one.deviceType() == other.deviceType()
                && one.device() == other.device();
    }

    /** Nothing is invented, and nothing changes or goes missing without a reported loss. */
    private static void assertHonest(int offset, Recording damaged, Recording whole) {
        List<Operation> all = whole.operations();
        // No checksum covers the version, and all known versions are read alike.
        boolean sameHeader = damaged.header().equals(whole.header()) || offset == VERSION_OFFSET;
        boolean unchanged = damaged.operations().size() == all.size() && sameHeader;
        int next = 0;
        for (Operation operation : damaged.operations()) {
            while (next < all.size() && !sameCall(operation, all.get(next))) {
                next++;
            }
            if (next == all.size()) {
                throw new AssertionError("damage at " + offset + " invents " + operation);
            }
            unchanged &= sameInAll(operation, all.get(next++));
        }
        if (!unchanged) {
            assertThat(damaged.losses()).as("at %d", offset).containsAnyOf(Loss.Kind.CUT, Loss.Kind.DAMAGED);
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {FORMAT_1, FORMAT_2, THREADS})
    void everyCutIsReported(String name) throws IOException {
        Recording whole = original(name);
        cutEverywhere((length, cut) -> {
            if (cut == null) {
                assertThat(length).as("only a cut header is refused").isLessThan(1024);
            } else {
                assertThat(cut.losses()).as("at %d", length).contains(Loss.Kind.CUT);
                assertHonest(length, cut, whole);
            }
        });
    }

    @ParameterizedTest
    @ValueSource(strings = {FORMAT_1, FORMAT_2, THREADS})
    void everyFlipIsHarmlessOrReported(String name) throws IOException {
        Recording whole = original(name);
        flipEverywhere((offset, flipped) -> {
            if (flipped == null) {
                assertThat(offset)
                        .as("only a wrong magic or version is refused")
                        .isLessThan(12);
            } else {
                assertHonest(offset, flipped, whole);
            }
        });
    }

    /** Its open chunk has no checksum, so a flip there can change an operation. */
    @Test
    void aKilledProcessIsNeverTakenForWhole() throws IOException {
        Collector.PLAIN.record(folder, steps("count 30 die 9")).run();
        Recording whole = Recording.of(raw());

        flipEverywhere((offset, flipped) -> assertThat(
                        flipped == null || !flipped.losses().isEmpty())
                .as("at %d", offset)
                .isTrue());
        cutEverywhere((length, cut) -> {
            if (cut != null) {
                assertHonest(length, cut, whole);
            }
        });
    }

    /** It is of varied.c, by a collector with small tables and chunks, so that a short run has varied begins. */
    @Test
    void theStoredFileOfFormat2IsReadWhole() throws IOException {
        Recording recording = original(FORMAT_2);

        assertThat(recording.header().formatVersion()).isEqualTo(2);
        assertThat(recording.operations().stream().map(VariationTest::values))
                .containsExactlyElementsOf(Files.readAllLines(CompiledPrograms.SOURCES.resolve("format2.txt")));
    }
}
