package acct.analyzers.timing;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

class EngineTest {
    @Test
    void smallKernelsOverlapAndFullOnesDoNot() {
        Engine engine = new Engine();

        assertThat(engine.book(0, 100, 0.5)).isEqualTo(100);
        assertThat(engine.book(0, 100, 0.5)).isEqualTo(100);
        assertThat(engine.book(50, 100, 1)).isEqualTo(200);
    }

    @Test
    void laterWorkFillsAnEarlierGap() {
        Engine engine = new Engine();
        engine.book(1000, 100, 1);

        assertThat(engine.book(0, 100, 1)).isEqualTo(100);
        assertThat(engine.book(950, 100, 1)).isEqualTo(1150);
    }

    @Property(tries = 200, seed = "8")
    void workIsNeitherFasterThanAloneNorSlowerThanInSeries(@ForAll long seed) {
        Random random = new Random(seed);
        Engine engine = new Engine();
        long last = 0;
        double load = 0;
        long now = 0;
        for (int i = 0; i < 50; i++) {
            now += random.nextInt(100);
            long ready = now + random.nextInt(1000);
            long duration = random.nextInt(2000);
            double share = (1 + random.nextInt(8)) / 8.0;
            engine.forgetBefore(now);

            long end = engine.book(ready, duration, share);

            assertThat(end).isBetween(ready + duration, Math.max(last, ready) + duration);
            last = Math.max(last, end);
            load += (double) duration * share;
            assertThat((double) last).isGreaterThanOrEqualTo(load);
        }
    }
}
