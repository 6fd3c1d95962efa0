package acct.analyzers.waits;

import static acct.formats.parquet.Column.NULL;

import acct.analyzers.Finding;
import acct.analyzers.Run;
import com.carrotsearch.hppc.IntObjectHashMap;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Map;

/** Whether each wait ever had anything to wait for. */
final class WaitSites {
    private final IntObjectHashMap<Tally> bySite = new IntObjectHashMap<>();

    static final class Tally {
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

    /** Adds these to the run's, by directive: inlining gives one wait several sites. */
    void addTo(Map<String, Map.Entry<Integer, Tally>> all, Run run) {
        int[] sites = bySite.keys().toArray();
        Arrays.sort(sites);
        for (int site : sites) {
            Tally tally = bySite.get(site);
            Map.Entry<Integer, Tally> known =
                    all.putIfAbsent(run.place(site, "", "").key(), Map.entry(site, tally));
            if (known != null) {
                known.getValue().count += tally.count;
                known.getValue().needed |= tally.needed;
                known.getValue().processes.or(tally.processes);
            }
        }
    }
}
