package acct.formats.dataset.footprints;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import java.util.BitSet;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

class ByteSetTest {
    private static final int SPACE = 5 * Bits.PAGE;

    /** The same bytes, twice. */
    private record Sample(ByteSet set, BitSet bits) {}

    private static Sample sample(Random random) {
        ByteSet.Builder builder = new ByteSet.Builder();
        BitSet bits = new BitSet();
        for (int ranges = random.nextInt(6); ranges > 0; ranges--) {
            int start = random.nextBoolean() ? random.nextInt(SPACE) : 64 * random.nextInt(SPACE / 64);
            int length = 1 + random.nextInt(random.nextBoolean() ? 70 : 3 * Bits.PAGE);
            builder.add(start, start + length);
            bits.set(start, start + length);
        }
        return new Sample(builder.build(), bits);
    }

    private static BitSet bits(ByteSet set) {
        BitSet bits = new BitSet();
        for (long at = set.next(0); at != ByteSet.NONE; at = set.next(at + 1)) {
            bits.set((int) at);
        }
        return bits;
    }

    @Property(tries = 200, seed = "1")
    void agreesWithABitSet(@ForAll long seed) {
        Random random = new Random(seed);
        Sample one = sample(random);
        Sample other = sample(random);
        int start = random.nextInt(SPACE);
        int end = start + random.nextInt(SPACE);
        BitSet both = (BitSet) one.bits().clone();
        both.and(other.bits());
        int longest = one.bits().stream()
                .filter(at -> at == 0 || !one.bits().get(at - 1))
                .map(at -> one.bits().nextClearBit(at) - at)
                .max()
                .orElse(0);

        assertThat(bits(one.set())).isEqualTo(one.bits());
        assertThat(bits(one.set().and(other.set()))).isEqualTo(both);
        assertThat(one.set().within(start, end).size())
                .isEqualTo(one.bits().get(start, end).cardinality());
        assertThat(one.set().and(ByteSet.of(start, end)).size())
                .isEqualTo(one.bits().get(start, end).cardinality());
        assertThat(one.set().hasRun(longest)).isEqualTo(longest > 0);
        assertThat(one.set().hasRun(longest + 1L)).isFalse();
    }

    @Property(tries = 100, seed = "2")
    void aMapKeepsEachBytesLastOwner(@ForAll long seed) {
        Random random = new Random(seed);
        ByteMap<Integer> map = new ByteMap<>();
        int[] owners = new int[2 * SPACE];
        for (int step = 1; step <= 8; step++) {
            Sample sample = sample(random);
            int owner = random.nextInt(3) == 0 ? 0 : step;
            if (owner == 0) {
                map.remove(sample.set());
            } else {
                map.put(sample.set(), owner);
            }
            sample.bits().stream().forEach(at -> owners[at] = owner);
        }

        int[] found = new int[owners.length];
        map.owners(ByteSet.of(0, owners.length))
                .forEach((owner, bytes) -> bits(bytes).stream().forEach(at -> found[at] += owner));
        assertThat(Arrays.mismatch(found, owners)).isEqualTo(-1);
    }

    @Test
    void refusesRangesThatNoProgramHas() {
        Footprints footprints = new Footprints();

        assertThat(footprints.add(0, 4096, 8, 3, 16)).isTrue();
        assertThat(footprints.add(1, 4096, Long.MAX_VALUE, 1, 0)).isFalse();
        assertThat(footprints.add(1, 4096, 8, Long.MAX_VALUE, 16)).isFalse();
        assertThat(footprints.add(1, -8, 8, 1, 8)).isFalse();
    }
}
