package acct.analyzers.replay;

import static org.assertj.core.api.Assertions.assertThat;

import acct.analyzers.Analyzer;
import acct.analyzers.Baseline;
import acct.analyzers.Check;
import acct.analyzers.Report;
import acct.analyzers.Run;
import acct.analyzers.TraceBuilder;
import acct.analyzers.TraceBuilder.Data;
import acct.analyzers.data.DataAnalyzer;
import acct.analyzers.ordering.Fingerprint;
import acct.analyzers.waits.WaitsAnalyzer;
import acct.formats.dataset.AccessRow.Mode;
import acct.formats.dataset.MappingRow;
import acct.formats.dataset.WaitRow.Evidence;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** The same traces with loops cut short, and with a listener that forbids it. */
class LoopSkipperTest {
    /** Counts the events that are played. */
    private static final class Counter implements Analyzer, Listener {
        private final boolean allowsSkipping;
        long played;
        long represented;

        Counter(boolean allowsSkipping) {
            this.allowsSkipping = allowsSkipping;
        }

        @Override
        public String name() {
            return "counter";
        }

        @Override
        public void analyze(Run run, Report report) {
            report.replay(run.processes(), (any, replay) -> replay.listen(this)::name, name -> {});
        }

        @Override
        public void on(Event event) {
            played++;
            represented += event.times;
        }

        @Override
        public void describe(Fingerprint state) {
            state.require(allowsSkipping);
        }
    }

    /** Returns the share of the events that were played. */
    private static double assertSameReport(TraceBuilder trace) throws IOException {
        Run run = trace.run();
        Counter on = new Counter(true);
        Counter off = new Counter(false);
        List<Report> reports = new ArrayList<>();
        for (Counter counter : List.of(on, off)) {
            reports.add(Report.of(
                    run, List.of(new WaitsAnalyzer(false), new DataAnalyzer(false), counter), Baseline.empty()));
        }

        assertThat(reports.get(0).findings()).isEqualTo(reports.get(1).findings());
        assertThat(reports.get(0).summaries()).isEqualTo(reports.get(1).summaries());
        assertThat(reports.get(0).skipped()).isEqualTo(reports.get(1).skipped());
        assertThat(on.represented)
                .isEqualTo(off.played)
                .isEqualTo(run.processes().get(0).events());
        return (double) on.played / (double) off.played;
    }

    private final TraceBuilder trace = new TraceBuilder();
    private final Data u = trace.data("u", 8192);

    @Test
    void aTimeLoopWithARaceAndAFreshMappingIsCutShort() throws IOException {
        Data sum = trace.data("sum", 2048);
        trace.enter(1).maps(u).uploads(u);
        for (int step = 0; step < 20_000; step++) {
            trace.enter(2).maps(sum).uploads(sum);
            trace.kernel(3).async(1).uses(u).uses(sum);
            trace.update(4).downloads(u.part(0, 64));
            trace.await(5).waitsFor(1);
            trace.exit(6).downloads(sum).unmaps(sum);
        }

        assertThat(assertSameReport(trace)).isLessThan(0.01);
        assertThat(trace.report(new WaitsAnalyzer(false)).findings().get(0).count())
                .isEqualTo(20_000);
    }

    @Test
    void oneOddIterationIsFound() throws IOException {
        trace.enter(1).maps(u);
        for (int step = 0; step < 30_000; step++) {
            trace.update(2).async(1).uploads(u.part(0, 64));
            trace.await(3).waitsFor(step == 23_456 ? 2 : 1);
            trace.update(4).downloads(u.part(0, 64));
        }

        assertThat(assertSameReport(trace)).isLessThan(0.01);
        assertThat(trace.findings(Check.QUEUE_RACE)).containsExactly("error 4 after 2");
    }

    /** Each iteration hands the early upload on by one queue, so the host passes it only after 41. */
    @Test
    void aLoopThatStillOrdersEarlierWorkIsPlayed() throws IOException {
        trace.enter(1).maps(u).async(0).uploads(u);
        for (int step = 0; step < 60; step++) {
            trace.await(2).waitsFor(40);
            for (int queue = 40; queue > 0; queue--) {
                trace.await(3).async(queue).waitsFor(queue - 1);
            }
        }
        trace.update(4).downloads(u);

        assertSameReport(trace);
        assertThat(trace.findings(Check.QUEUE_RACE)).isEmpty();
    }

    @Test
    void aLoopThatLeaksIsPlayedWhole() throws IOException {
        for (int step = 0; step < 3000; step++) {
            trace.enter(1).maps(u).kernel(2).uses(u);
        }

        assertThat(assertSameReport(trace)).isEqualTo(1);
    }

    /** The rows differ only in the mapping's number, as they do for memory without a host address. */
    @Test
    void aLoopOverOlderMappingsIsPlayedWhole() throws IOException {
        List<Data> buffers = Stream.generate(u::anew).limit(3000).toList();
        trace.enter(1);
        buffers.forEach(trace::maps);
        buffers.forEach(buffer -> trace.kernel(2).async(1).uses(buffer));
        trace.exit(3).unmaps(buffers.get(2000));

        assertThat(assertSameReport(trace)).isEqualTo(1);
        assertThat(trace.findings(Check.QUEUE_RACE)).containsExactly("error 3 after 2");
    }

    private static Runnable randomStep(Random random, TraceBuilder trace, List<Data> all, int line) {
        Data whole = all.get(random.nextInt(all.size()));
        Data data = random.nextBoolean() ? whole : whole.part(2048L * random.nextInt(4), 2048);
        Data fresh = trace.data("t" + line, 2048);
        long queue = random.nextInt(4) - 1L;
        long[] awaited = random.nextInt(4) == 0 ? new long[0] : new long[] {random.nextInt(3)};
        Evidence evidence =
                List.of(Evidence.TEST, Evidence.POSSIBLE, Evidence.RECORDED).get(Math.min(2, random.nextInt(12)));
        MappingRow.Access access = MappingRow.Access.values()[random.nextInt(3)];
        UnaryOperator<TraceBuilder> queued = event -> queue < 0 ? event : event.async(queue);
        return switch (random.nextInt(11)) {
            case 0, 1, 2 -> () -> queued.apply(trace.kernel(line)).uses(data, access);
            case 3 -> () -> queued.apply(trace.update(line)).uploads(data);
            case 4 -> () -> queued.apply(trace.update(line)).downloads(data);
            case 5 ->
                () -> queued.apply(trace.kernel(line))
                        .maps(fresh)
                        .uploads(fresh)
                        .uses(fresh, access)
                        .downloads(fresh)
                        .unmaps(fresh);
            case 6 ->
                () -> queued.apply(
                                trace.exit(line).downloads(whole).unmaps(whole).enter(line))
                        .maps(whole)
                        .uploads(whole);
            case 7 ->
                () -> trace.mpi(line, "MPI_Irecv", Mode.WRITE, data, 7L)
                        .kernel(line)
                        .mpi(line, "MPI_Wait", Mode.COMPLETE, data, 7L);
            default -> () -> queued.apply(trace.await(line)).waitsFor(evidence, awaited);
        };
    }

    @Test
    void randomLoopsGiveTheSameReport() throws IOException {
        int cutShort = 0;
        int seeds = Integer.getInteger("acct.seeds", 1) * 150;
        for (int seed = 0; seed < seeds; seed++) {
            Random random = new Random(seed);
            TraceBuilder program = new TraceBuilder();
            List<Data> all = List.of(program.data("a", 8192), program.data("b", 8192));
            all.forEach(data -> program.enter(1).maps(data));
            // Before, a loop, between, a loop, after.
            for (int part = 0, line = 10; part < 5; part++) {
                List<Runnable> body = new ArrayList<>();
                for (int steps = 1 + random.nextInt(7); steps > 0; steps--) {
                    body.add(randomStep(random, program, all, line++));
                }
                for (int pass = part % 2 == 0 ? 1 : 200 + random.nextInt(200); pass > 0; pass--) {
                    program.pause(random.nextInt(100));
                    body.forEach(Runnable::run);
                }
            }
            cutShort += assertSameReport(program) < 0.9 ? 1 : 0;
        }

        assertThat(cutShort).isGreaterThan(seeds / 2);
    }
}
