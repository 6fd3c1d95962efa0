package acct.analyzers.ordering;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * The happens-before relation between timelines; ask it through {@link Timeline#precedes}. A null timeline stands for
 * the host as a whole: what that has passed comes before all later work, on any timeline.
 */
public final class Ordering {
    private final List<Timeline> byIndex = new ArrayList<>();
    private final Clock.Entries pass = (index, tick) -> {
        pass(byIndex.get(index), tick);
        return true;
    };

    /** How often the host has learnt of work that has finished. */
    private long passes;

    /** A timeline up to some moment, with all that it followed then: what a CUDA event records. */
    public static final class Point {
        private final Timeline timeline;
        private final long tick;
        private final @Nullable Clock clock;

        private Point(Timeline timeline, long tick) {
            this.timeline = timeline;
            this.tick = tick;
            this.clock = timeline.clock;
        }

        /** The timeline as it is now. */
        public static Point of(Timeline timeline) {
            return new Point(timeline, timeline.last);
        }

        /** The same without its work after a tick, for a timeline that has not waited for another since then. */
        public static Point of(Timeline timeline, long tick) {
            return new Point(timeline, Math.min(tick, timeline.last));
        }
    }

    /** Puts the waiter's later work after the point, and says whether that ordered anything new. */
    public boolean follow(@Nullable Timeline waiter, Point point) {
        return !point.timeline.equals(waiter) && follow(waiter, point.timeline, point.tick, point.clock);
    }

    /** The same for all that a timeline holds now. */
    public boolean follow(@Nullable Timeline waiter, Timeline awaited) {
        if (awaited.equals(waiter)) {
            return false;
        }
        boolean news = follow(waiter, awaited, awaited.last, awaited.clock);
        if (awaited.clock != null && (waiter == null || !isPending(awaited.clock, null, null))) {
            awaited.clock = null;
        }
        return news;
    }

    private boolean follow(@Nullable Timeline waiter, Timeline awaited, long tick, @Nullable Clock clock) {
        if (waiter == null) {
            long before = passes;
            if (clock != null) {
                clock.visit(this, 0, null, pass);
            }
            pass(awaited, tick);
            return passes != before;
        }
        if (tick > awaited.knownTo(waiter)) {
            waiter.clock = clock == null
                    ? Clock.with(waiter.clock, indexOf(awaited), tick)
                    : Clock.join(waiter.clock, Clock.with(clock, indexOf(awaited), tick));
            return true;
        } else if (clock != null && isPending(clock, waiter, waiter.clock)) {
            waiter.clock = Clock.join(waiter.clock, clock);
            return true;
        }
        return false;
    }

    private boolean isPending(Clock clock, @Nullable Timeline waiter, @Nullable Clock known) {
        return !clock.visit(this, 0, known, (index, tick) -> byIndex.get(index).precedes(tick, waiter));
    }

    private void pass(Timeline timeline, long tick) {
        if (tick > timeline.passed) {
            timeline.passed = tick;
            passes++;
        }
    }

    private int indexOf(Timeline timeline) {
        if (timeline.index < 0) {
            timeline.index = byIndex.size();
            byIndex.add(timeline);
        }
        return timeline.index;
    }

    boolean hasPassed(int index, long tick) {
        return tick == Timeline.NEVER || tick <= byIndex.get(index).passed;
    }

    /** Whether the test holds for a timeline whose pending work a wait for this one would cover. */
    public boolean anyPending(Timeline awaited, Predicate<Timeline> test) {
        return (awaited.last > awaited.passed && test.test(awaited))
                || (awaited.clock != null
                        && !awaited.clock.visit(this, 0, null, (index, tick) -> !test.test(byIndex.get(index))));
    }

    void describe(Timeline timeline, Fingerprint state) {
        state.addTick(timeline.last).addTick(timeline.passed).add(timeline.clock == null ? 0 : 1);
        if (timeline.clock != null) {
            timeline.clock.visit(
                    this,
                    0,
                    null,
                    (index, tick) -> state.add(index).addTick(tick).isUsable());
        }
    }

    /** A second relation that begins as this one is; {@code twins} must hold a twin for each indexed timeline. */
    Ordering fork(List<? extends Timeline> timelines, List<Timeline> twins) {
        Ordering fork = new Ordering();
        fork.byIndex.addAll(byIndex);
        for (int i = 0; i < timelines.size(); i++) {
            Timeline timeline = timelines.get(i);
            Timeline twin = twins.get(i);
            twin.last = timeline.last;
            twin.passed = timeline.passed;
            twin.clock = timeline.clock;
            twin.index = timeline.index;
            if (twin.index >= 0) {
                fork.byIndex.set(twin.index, twin);
            }
        }
        return fork;
    }
}
