package acct.analyzers.waits;

import static acct.formats.parquet.Column.NULL;

import acct.analyzers.Finding;
import com.carrotsearch.hppc.IntObjectHashMap;
import java.io.Serializable;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** Whether each wait ever had anything to wait for. */
final class WaitSites {
    private final IntObjectHashMap<Tally> bySite = new IntObjectHashMap<>();

    static final class Tally implements Serializable {
        private static final long serialVersionUID = 1;

        final BitSet processes = new BitSet();
        final Finding.Example example;
        long count;
        long lastTick = Queue.NEVER;
        boolean needed;

        /** A queue that it waits for and that had no work up to then; NULL if there is none. */
        long unusedQueue = NULL;

        Tally(int process, long tick) {
            processes.set(process);
            example = new Finding.Example(process, List.of(tick));
        }
    }

    Tally note(int site, int process, long tick) {
        Tally tally = bySite.get(site);
        if (tally == null) {
            tally = new Tally(process, tick);
            bySite.put(site, tally);
        }
        tally.count += tally.lastTick == tick ? 0 : 1;
        tally.lastTick = tick;
        return tally;
    }

    Map<Integer, Tally> bySite() {
        Map<Integer, Tally> sorted = new TreeMap<>();
        for (var wait : bySite) {
            sorted.put(wait.key, wait.value);
        }
        return sorted;
    }
}
