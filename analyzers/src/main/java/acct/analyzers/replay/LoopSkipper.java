package acct.analyzers.replay;

import acct.analyzers.ordering.Fingerprint;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/**
 * Plays a process, and cuts its loops short. Once an iteration has left the state as it found it, every later one with
 * the same rows would do the same. So those are only compared, and the last but one is played for them all. The last is
 * played as it is, so that what comes after the loop meets its true events.
 */
final class LoopSkipper {
    /** The events in which a period is looked for. A failure widens that, and then lengthens the pause. */
    private static final int NARROWEST = 1 << 9;

    private static final int WIDEST = 1 << 17;
    private static final long LONGEST_PAUSE = 1 << 22;
    private static final int PLAYED_AT_THE_END = 2;

    private final Replay replay;
    private final List<Cursor> tables;
    private final Cursor events;

    LoopSkipper(Replay replay) {
        this.replay = replay;
        this.tables = replay.reader.tables();
        this.events = tables.get(0);
    }

    void play() throws IOException {
        int window = NARROWEST;
        long pause = NARROWEST / 4;
        while (replay.play(pause)) {
            int period = Period.find(tables, window);
            long skipped = period > 0 ? skipLoop(period) : 0;
            if (skipped >= window) {
                pause = 1;
            } else {
                pause = Math.min(
                        LONGEST_PAUSE, window < WIDEST ? window / 4 + 1 : Math.max(2 * pause, 8L * window) + 1);
                window = Math.min(WIDEST, 4 * window);
            }
        }
    }

    /** Returns how many events it passed over. */
    private long skipLoop(int period) throws IOException {
        long loopStart = events.position();
        replay.play(playToFindCalmestPhase(period));
        List<Repetition> loop = new ArrayList<>();
        for (Cursor table : tables) {
            loop.add(new Repetition(table, events.position(), period));
        }
        // Two are played to compare them, two must be worth skipping, and the last ones are played.
        if (iterationsAhead(loop, 4 + PLAYED_AT_THE_END) < 4 + PLAYED_AT_THE_END) {
            return 0;
        }
        fingerprint(loopStart, period);
        replay.play(period);
        Fingerprint first = fingerprint(loopStart, period);
        replay.play(period);
        if (!fingerprint(loopStart, period).matches(first)) {
            return 0;
        }
        long skipped = 0;
        long step = PLAYED_AT_THE_END + Math.max(1L, Cursor.CHUNK / period);
        for (long ahead; (ahead = iterationsAhead(loop, step)) > PLAYED_AT_THE_END; ) {
            for (Repetition table : loop) {
                table.skip(ahead - PLAYED_AT_THE_END);
            }
            skipped += ahead - PLAYED_AT_THE_END;
        }
        replay.event.times = skipped + 1;
        replay.play(period);
        replay.event.times = 1;
        replay.play(period);
        return skipped * period;
    }

    /** An iteration can begin anywhere. It is steadiest where least is mapped, right after the host has waited. */
    private int playToFindCalmestPhase(int period) throws IOException {
        int calmest = 0;
        long least = Long.MAX_VALUE;
        Event event = replay.event;
        for (int phase = 1; phase <= period && replay.next(); phase++) {
            boolean waited = !event.waits.isEmpty() && event.waits.get(0).byHost;
            long unrest = 2L * (replay.mappings.size() - event.unmaps.size()) + (waited ? 0 : 1);
            if (unrest < least) {
                least = unrest;
                calmest = phase % period;
            }
        }
        return calmest;
    }

    private Fingerprint fingerprint(long loopStart, int period) {
        replay.reader.forgetLast();
        return replay.describe(new Fingerprint(loopStart, events.position(), period));
    }

    /** How many whole iterations are alike from here on, up to a most. */
    private long iterationsAhead(List<Repetition> loop, long most) throws IOException {
        long ahead = most;
        for (Repetition table : loop) {
            ahead = table.iterationsAhead(events.position(), ahead);
        }
        return ahead;
    }
}
