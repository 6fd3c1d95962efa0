package acct.analyzers.memory;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.constraints.Size;
import org.junit.jupiter.api.Test;

class LaneTest {
    private static Access access(long tick, int code) {
        Access access = new Access();
        access.tick = tick;
        access.start = code / 16;
        access.end = access.start + 1 + code % 16;
        return access;
    }

    @Property(seed = "1", tries = 300)
    void findsTheNewestOverlapThatAListWould(
            @ForAll @Size(min = 1, max = 200) List<@IntRange(max = 4000) Integer> ranges,
            @ForAll @IntRange(max = 4000) int probed,
            @ForAll @IntRange(min = -1, max = 200) int known) {
        Lane lane = new Lane(access(0, ranges.get(0)));
        for (int tick = 1; tick < ranges.size(); tick++) {
            lane.add(access(tick, ranges.get(tick)), Math.min(known, tick - 1));
        }
        Access probe = access(ranges.size(), probed);
        long expected = IntStream.range(known + 1, ranges.size())
                .filter(tick -> access(tick, ranges.get(tick)).overlaps(probe))
                .max()
                .orElse(-1);

        Access found = lane.tick > known ? lane.unordered(probe, known) : null;

        assertThat(found == null ? -1 : found.tick).isEqualTo(expected);
    }

    @Test
    void dropsWhatTheHostHasPassed() {
        Lane lane = new Lane(access(0, 0));

        for (int tick = 1; tick < 100_000; tick++) {
            lane.add(access(tick, 32 * tick), tick - 10);
        }

        assertThat(lane.kept()).isLessThan(100);
    }
}
