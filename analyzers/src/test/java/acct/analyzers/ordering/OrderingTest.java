package acct.analyzers.ordering;

import static org.assertj.core.api.Assertions.assertThat;

import acct.analyzers.ordering.Ordering.Point;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

class OrderingTest {
    private final Ordering ordering = new Ordering();
    private final Timeline a = new Timeline();
    private final Timeline b = new Timeline();
    private final Timeline c = new Timeline();

    @Test
    void anEdgeReachesUpToItsPointAndNoFurther() {
        a.advance(1);
        Point recorded = Point.of(a);
        a.advance(2);

        assertThat(ordering.follow(b, recorded)).isTrue();

        assertThat(a.precedes(1, b)).isTrue();
        assertThat(a.precedes(2, b)).isFalse();
        assertThat(a.precedes(1, null)).as("the host has not waited").isFalse();
        assertThat(ordering.follow(b, recorded)).as("again").isFalse();
    }

    @Test
    void aPointKeepsWhatItsTimelineFollowedThenAndNothingLater() {
        a.advance(1);
        Point early = Point.of(b);
        ordering.follow(b, a);
        Point late = Point.of(b);

        ordering.follow(c, early);
        assertThat(a.precedes(1, c)).isFalse();
        ordering.follow(c, late);
        assertThat(a.precedes(1, c)).isTrue();
    }

    @Test
    void aHostThreadThatWaitsOrdersOnlyWhatFollowsThatThread() {
        Timeline queue = a;
        Timeline waiting = b;
        Timeline other = c;
        queue.advance(1);

        ordering.follow(waiting, queue);
        assertThat(queue.precedes(1, other)).isFalse();
        ordering.follow(other, waiting);
        assertThat(queue.precedes(1, other)).as("after a join").isTrue();
    }

    @Test
    void whatTheHostHasPassedPrecedesEverything() {
        a.advance(1);
        ordering.follow(b, a);
        ordering.follow(null, b);

        assertThat(a.precedes(1, c)).isTrue();
        assertThat(b.isBusy()).isFalse();
    }

    /** With copied clocks this would need 40 GB. */
    @Test
    void aLongChainCanBeWalkedTwice() {
        List<Timeline> chain = Stream.generate(Timeline::new).limit(100_000).toList();
        for (int tick = 0; tick < 2 * chain.size(); tick++) {
            int step = tick % chain.size();
            ordering.follow(chain.get(step), chain.get(Math.max(0, step - 1)));
            chain.get(step).advance(tick);
        }

        assertThat(chain.get(0).knownTo(chain.get(99_999))).isEqualTo(100_000);
        assertThat(chain.get(99_999).knownTo(chain.get(0))).isEqualTo(Timeline.NEVER);
    }

    /** The last row of the table is the host's. */
    @Property(seed = "1", tries = 200)
    void agreesWithAPlainTableOfClocks(@ForAll long seed) {
        Random random = new Random(seed);
        int count = 2 + random.nextInt(random.nextBoolean() ? 4 : 90);
        Ordering engine = new Ordering();
        List<Timeline> timelines = Stream.generate(Timeline::new).limit(count).toList();
        long[][] known = new long[count + 1][count];
        Arrays.stream(known).forEach(row -> Arrays.fill(row, Timeline.NEVER));
        for (int tick = 0; tick < 400; tick++) {
            int one = random.nextInt(count);
            int waiter = random.nextInt(12) == 0 ? count : random.nextInt(count);
            if (random.nextBoolean()) {
                timelines.get(one).advance(tick);
                known[one][one] = tick;
                continue;
            }
            boolean news = false;
            for (int i = 0; i < count; i++) {
                news |= known[one][i] > Math.max(known[waiter][i], known[count][i]);
                known[waiter][i] = Math.max(known[waiter][i], known[one][i]);
            }
            Timeline later = waiter == count ? null : timelines.get(waiter);

            assertThat(engine.follow(later, timelines.get(one))).isEqualTo(news);
            for (int i = 0; i < count; i++) {
                if (i != waiter) {
                    assertThat(timelines.get(i).knownTo(later)).isEqualTo(Math.max(known[waiter][i], known[count][i]));
                }
            }
        }
    }
}
