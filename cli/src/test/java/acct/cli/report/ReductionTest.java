package acct.cli.report;

import static org.assertj.core.api.Assertions.assertThat;

import acct.analyzers.profile.Span;
import acct.analyzers.profile.Track;
import com.google.gson.JsonElement;
import com.google.gson.JsonParser;
import com.google.gson.stream.JsonWriter;
import java.io.IOException;
import java.io.StringWriter;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.LongStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.constraints.LongRange;
import net.jqwik.api.constraints.Size;

/** What a large run loses on its way into the page, and what it must keep. */
class ReductionTest {
    private interface Part {
        void write(JsonWriter json) throws IOException;
    }

    private static JsonElement written(Part part) throws IOException {
        StringWriter text = new StringWriter();
        part.write(new JsonWriter(text));
        return JsonParser.parseString(text.toString());
    }

    private static List<Long> values(JsonElement columns, int column) {
        return columns.getAsJsonArray().get(column).getAsJsonObject().getAsJsonArray("values").asList().stream()
                .map(JsonElement::getAsLong)
                .toList();
    }

    @Property(seed = "1", tries = 100)
    void detailHoldsTheEndsAndTheMarkedEventsWithinItsBudget(
            @ForAll @IntRange(min = 1, max = 20_000) int events,
            @ForAll @Size(max = 40) List<@LongRange(max = 20_000) Long> marked) {
        DetailedEvents detail = new DetailedEvents(0, events - 1, marked, 1000);

        assertThat(detail.holds(0)).isTrue();
        assertThat(detail.holds(events - 1)).isTrue();
        assertThat(marked).allMatch(seq -> seq >= events || detail.holds(seq));
        assertThat(LongStream.range(0, events).filter(detail::holds).count())
                .isBetween(Math.min(events, 480L), 1000L + marked.size());
    }

    @Property(seed = "1", tries = 20)
    void aThinnedLevelKeepsItsPeakAndItsEnd(@ForAll long seed) throws IOException {
        List<Long> levels =
                new Random(seed).longs(50_000, 0, Long.MAX_VALUE).boxed().toList();
        ReducedLevel level = new ReducedLevel(500);
        for (int time = 0; time < levels.size(); time++) {
            level.add(time, levels.get(time));
        }

        List<Long> kept = values(written(level::write), 1);

        assertThat(kept)
                .hasSizeLessThan(2300)
                .contains(Collections.max(levels))
                .endsWith(levels.get(levels.size() - 1));
    }

    @Property(seed = "1", tries = 20)
    void blocksKeepTheCountAndTheTimeOfSpansInAnyOrder(@ForAll long seed) throws IOException {
        Random random = new Random(seed);
        Track track = new Track(Track.Type.QUEUE, 0, 1);
        ReducedLane lane = new ReducedLane(0, List.of(track), 1000);
        for (int seq = 0; seq < 10_000; seq++) {
            long start = 10L * seq + random.nextInt(5000);
            lane.sum(new Span(track, seq, 0, Span.Work.KERNEL, start, start + 7, 0, true, null));
        }

        JsonElement blocks = written(lane::write).getAsJsonObject().get("blocks");

        assertThat(values(blocks, 2).stream().mapToLong(count -> count).sum()).isEqualTo(10_000);
        assertThat(values(blocks, 3).stream().mapToLong(time -> time).sum()).isEqualTo(70_000);
        assertThat(values(blocks, 2)).hasSizeLessThanOrEqualTo(105);
    }
}
