package acct.analyzers.diff;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.constraints.Size;
import org.junit.jupiter.api.Test;

class PairingTest {
    private record Item(int key, int position) {}

    private static List<Item> items(List<Integer> keys) {
        return IntStream.range(0, keys.size())
                .mapToObj(i -> new Item(keys.get(i), i))
                .toList();
    }

    @Property(seed = "1", tries = 200)
    void pairsAsManyAsPossibleAndEachOnce(
            @ForAll @Size(max = 12) List<@IntRange(max = 4) Integer> before,
            @ForAll @Size(max = 12) List<@IntRange(max = 4) Integer> after) {
        List<Item> earlier = items(before);
        List<Item> later = items(after);
        Pairing<Item> pairing = new Pairing<>(earlier, later);

        pairing.by(item -> "" + item.key(), item -> "" + item.key());

        List<Item> taken =
                later.stream().map(pairing::earlierOf).filter(Objects::nonNull).toList();
        assertThat(Stream.concat(taken.stream(), pairing.onlyEarlier().stream()))
                .containsExactlyInAnyOrderElementsOf(earlier);
        for (Item item : later) {
            if (pairing.earlierOf(item) == null) {
                assertThat(pairing.onlyEarlier()).noneMatch(left -> left.key() == item.key());
            } else {
                assertThat(pairing.earlierOf(item).key()).isEqualTo(item.key());
            }
        }
    }

    @Test
    void aWeakKeyDoesNotGuessAmongSeveral() {
        List<Item> later = items(List.of(1, 1, 2));
        Pairing<Item> pairing = new Pairing<>(items(List.of(1, 2)), later);

        pairing.whereCountsAgree(item -> "" + item.key(), item -> "" + item.key());

        assertThat(later.stream().map(pairing::earlierOf)).containsExactly(null, null, new Item(2, 1));
    }
}
