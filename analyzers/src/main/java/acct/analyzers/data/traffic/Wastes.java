package acct.analyzers.data.traffic;

import acct.analyzers.Finding;
import acct.analyzers.Run;
import acct.analyzers.ordering.Fingerprint;
import acct.formats.dataset.SiteRow;
import com.carrotsearch.hppc.LongObjectHashMap;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** One process's waste, by cause and directive. */
final class Wastes {
    private final Run run;
    private final int process;
    private final LongObjectHashMap<Waste> all = new LongObjectHashMap<>();

    /** How often each directive ran. */
    final long[] runs;

    /** How many like events the current one stands for. */
    long times = 1;

    /** A hash of what has been found since the last fingerprint. */
    private long found;

    Wastes(Run run, int process) {
        runs = new long[run.sites().stream().mapToInt(SiteRow::site).max().orElse(0) + 1];
        this.run = run;
        this.process = process;
    }

    private static long key(Cause cause, int site) {
        return (long) cause.ordinal() << 32 | site;
    }

    /** Data that goes from one directive of a loop to the next has one cause, and one fix. */
    static List<Waste> joinLoops(Map<Long, Waste> total) {
        Map<Long, Waste> left = new TreeMap<>(total);
        List<Waste> joined = new ArrayList<>();
        for (Waste waste : total.values()) {
            if (left.remove(key(waste.cause, waste.site)) == null) {
                continue;
            }
            joined.add(waste);
            Deque<Integer> linked = new ArrayDeque<>(waste.cause.needsRepeats ? waste.otherSites : List.of());
            while (!linked.isEmpty()) {
                Waste other = left.remove(key(waste.cause, linked.pop()));
                if (other != null) {
                    linked.addAll(other.otherSites);
                    waste.merge(other);
                }
            }
        }
        return joined;
    }

    Waste of(Cause cause, int site, long seq, int otherSite, long otherSeq) {
        int directive = run.firstSiteAtPlaceOf(site);
        long key = key(cause, directive);
        Waste waste = all.get(key);
        if (waste == null) {
            List<Long> seqs =
                    seq == otherSeq ? List.of(seq) : List.of(Math.min(seq, otherSeq), Math.max(seq, otherSeq));
            waste = new Waste(cause, directive, run.firstSiteAtPlaceOf(otherSite), new Finding.Example(process, seqs));
            all.put(key, waste);
        }
        return waste;
    }

    Waste add(Cause cause, Transfer needless, Transfer other, boolean certain) {
        return add(cause, needless, other.site, other.seq, certain && other.certain);
    }

    Waste add(Cause cause, Transfer needless, int otherSite, long otherSeq, boolean certain) {
        Waste waste = of(cause, needless.site, needless.seq, otherSite, otherSeq);
        occur(waste, needless.seq, needless.data.mapping.variable);
        waste.certain &= certain;
        waste.add(needless, times);
        return waste;
    }

    void occur(Waste waste, long seq, @Nullable String variable) {
        waste.occur(seq, variable, times);
        found = Fingerprint.mix(found, key(waste.cause, waste.site));
    }

    void describe(Fingerprint state) {
        state.add(found);
        found = 0;
    }

    /** Adds those that count to the run's; each process must repeat by itself. */
    void addTo(Map<Long, Waste> total, boolean whole) {
        for (int site = 0; site < runs.length; site++) {
            int first = run.firstSiteAtPlaceOf(site);
            runs[first] += first == site ? 0 : runs[site];
        }
        for (var entry : all) {
            Waste waste = entry.value;
            boolean repeats = waste.count >= Waste.REPEATS;
            waste.certain &= whole;
            waste.repeats = repeats;
            waste.runs = runs[waste.site];
            // A loop's first or last pass can look like another cause.
            Cause ofLoop = waste.cause == Cause.DROPPED_UPLOAD
                    ? Cause.OVERWRITTEN_UPLOAD
                    : waste.cause == Cause.UNCHANGED_DOWNLOAD ? Cause.MAPPED_BACK : waste.cause;
            Waste loop = all.get(key(ofLoop, waste.site));
            if (repeats || (!waste.cause.needsRepeats && (loop == null || loop.count < Waste.REPEATS))) {
                total.merge(entry.key, waste, Waste::merge);
            }
        }
    }
}
