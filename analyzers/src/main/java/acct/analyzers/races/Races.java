package acct.analyzers.races;

import acct.analyzers.AccessSites;
import acct.analyzers.Check;
import acct.analyzers.Place;
import acct.analyzers.Run;
import acct.analyzers.Severity;
import acct.analyzers.memory.Access;
import acct.analyzers.memory.Operation;
import acct.analyzers.memory.PendingAccesses;
import acct.analyzers.ordering.Fingerprint;
import acct.analyzers.ordering.Queue;
import acct.analyzers.ordering.QueueOrdering;
import acct.analyzers.replay.Event;
import acct.analyzers.replay.Replay;
import acct.formats.dataset.Basis;
import acct.formats.dataset.DirectiveRow;
import acct.formats.dataset.Kind;
import acct.formats.dataset.SiteRow;
import com.carrotsearch.hppc.LongHashSet;
import com.carrotsearch.hppc.LongObjectHashMap;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Judges one process's unordered pairs of accesses, and keeps one record for each pair of sites. */
final class Races implements PendingAccesses.Conflicts {
    private final Run run;
    private final int process;
    private final boolean exact;
    private final AccessSites sites;
    private final QueueOrdering ordering;
    private final Event event;
    private final LongObjectHashMap<Race> bySites = new LongObjectHashMap<>();
    private final LongHashSet kernelQueues = new LongHashSet();

    /** For each site, a bit for each of the first queues on which it is known to launch. */
    private long[] knownLaunches = {};

    /** By queue, the last race with its work, whose fix would settle later ones too. */
    private final Map<Queue, Blame> blames = new HashMap<>();

    private final BitSet acceptedSites = new BitSet();

    /** Why waits may be missing from here on; null while none can be. */
    @Nullable
    String doubt;

    /** A race whose fix, a wait by {@code waiter} at {@code site}, would cover a queue's work up to {@code tick}. */
    private record Blame(long tick, @Nullable Queue waiter, int site, Severity severity) {}

    Races(Run run, Replay replay, AccessSites sites) {
        this.process = replay.process.process();
        this.event = replay.event;
        this.sites = sites;
        this.exact = sites.isExact(process);
        this.run = run;
        this.ordering = replay.ordering;
        for (SiteRow site : run.sites()) {
            if (site.ignoredChecks() != null && run.ignores(run.place(site.site(), "", ""), Check.QUEUE_RACE)) {
                acceptedSites.set(site.site());
            }
        }
    }

    void noteKernel(int site, Queue queue) {
        if (site >= knownLaunches.length) {
            knownLaunches = Arrays.copyOf(knownLaunches, 2 * site + 1);
        }
        long bit = queue.id < Long.SIZE ? 1L << queue.id : 0;
        if ((knownLaunches[site] & bit) == 0) {
            knownLaunches[site] |= bit;
            kernelQueues.add(pair(run.firstSiteAtPlaceOf(site), queue.id));
        }
    }

    private static long pair(int high, int low) {
        return (long) high << 32 | low;
    }

    @Override
    public void add(Access earlier, Access later, boolean onHost) {
        if (later.operation == Operation.HOST_READ && earlier.tick == event.previousSeq && isCopyBack(earlier, later)) {
            return;
        }
        Queue queue = Objects.requireNonNull(earlier.queue);
        Verdict verdict = judge(earlier, later, queue);
        if (exact && verdict == Verdict.IMPLICIT_SCALAR) {
            // A kernel wrote it without reading it, as it does a loop's counter. Only a reader on the host can mind.
            if (later.operation != Operation.HOST_READ) {
                return;
            }
            verdict = Verdict.SCALAR_RESULT;
        }
        int settledAt = settledAt(queue, earlier, later, verdict.severity);
        long key = pair(earlier.site, later.site);
        Race race = bySites.get(key);
        if (race == null || verdict.outranks(race.example.verdict())) {
            Race.Example example = new Race.Example(
                    process,
                    verdict,
                    Party.of(earlier),
                    Party.of(later),
                    earlier.sharedBytes(later),
                    onHost,
                    queue.doubtfulWait(),
                    doubt);
            if (race == null || verdict.severity != race.example.verdict().severity) {
                race = new Race(example, settledAt);
                bySites.put(key, race);
            }
            race.example = example;
        }
        if (verdict.severity == race.example.verdict().severity) {
            race.count += race.lastTick == later.tick ? 0 : event.times;
            race.lastTick = later.tick;
            race.settledAt = race.settledAt == settledAt ? settledAt : Race.NO_SITE;
            if (!earlier.operation.isMpi()) {
                race.noteQueue(queue.number);
            }
        }
    }

    /** GCC maps some scalars through a temporary, which its own code reads right after the launch. */
    private boolean isCopyBack(Access download, Access read) {
        Place place = sites.place(read.site, "", "");
        DirectiveRow directive = run.directive(sites.place(download.site, "", ""));
        Integer line = place.line();
        return download.kind == Kind.COMPUTE
                && ((directive == null || line == null)
                        ? download.basis == Basis.IMPLICIT_SCALAR
                        : (directive.file().equals(place.file())
                                && line >= directive.line()
                                && line <= directive.lastLine()));
    }

    /** One missing wait lets many later operations race; all but the first are its consequences. */
    private int settledAt(Queue queue, Access earlier, Access later, Severity severity) {
        if (severity == Severity.NOTE || acceptedSites.get(earlier.site) || acceptedSites.get(later.site)) {
            return Race.NO_SITE;
        }
        Blame blame = blames.get(queue);
        if (blame != null
                && earlier.tick <= blame.tick()
                && (blame.waiter() == null || blame.waiter().equals(later.waiter()))
                && blame.severity().isAtLeast(severity)) {
            return blame.site() == later.site ? Race.NO_SITE : blame.site();
        }
        // An MPI request is mended by completing it, which settles no other race.
        if (queue.id >= 0) {
            blames.put(queue, new Blame(queue.last(), later.waiter(), later.site, severity));
        }
        return Race.NO_SITE;
    }

    private Verdict judge(Access earlier, Access later, Queue queue) {
        Basis basis = earlier.basis.weakest(later.basis);
        if (basis == Basis.IMPLICIT_SCALAR) {
            return Verdict.IMPLICIT_SCALAR;
        }
        Verdict verdict = Verdict.PROVEN;
        if (later.operation != Operation.UNMAP && (earlier.operation.isKernel() || later.operation.isKernel())) {
            verdict = judgeKernel(earlier, later, queue);
        } else if (basis != Basis.CERTAIN) {
            verdict = Verdict.ASSUMED_DATA;
        } else if (doubt != null) {
            verdict = Verdict.INCOMPLETE;
        }
        boolean mayBeOrdered = earlier.tick <= ordering.possiblyKnown(queue, later.queue);
        return mayBeOrdered && verdict.severity != Severity.NOTE ? Verdict.CANNOT_TELL : verdict;
    }

    private Verdict judgeKernel(Access earlier, Access later, Queue queue) {
        if (!surelyMayWrite(earlier.operation) && !surelyMayWrite(later.operation)) {
            return Verdict.LIKELY_READ;
        } else if (earlier.operation.isKernel() && later.operation.isKernel()) {
            boolean spread =
                    later.queue != null && kernelQueues.contains(pair(run.firstSiteAtPlaceOf(later.site), queue.id));
            return spread ? Verdict.BLOCKS : Verdict.KERNEL;
        }
        Access kernel = earlier.operation.isKernel() ? earlier : later;
        Access copy = earlier.operation.isKernel() ? later : earlier;
        boolean paired = copy.operation == Operation.DOWNLOAD
                ? copy.paired
                : copy.operation == Operation.UPLOAD && kernel.paired;
        boolean partial = copy.start > kernel.start || copy.end < kernel.end;
        return partial && paired && kernel.queue != null ? Verdict.BLOCKS : Verdict.KERNEL;
    }

    private static boolean surelyMayWrite(Operation operation) {
        return operation != Operation.KERNEL_LIKELY_READ && operation.mayWrite(false);
    }

    void describe(Fingerprint state) {
        for (int i = 0; i < ordering.queues().size() && !blames.isEmpty() && state.isUsable(); i++) {
            Blame blame = blames.get(ordering.queues().get(i));
            if (blame != null) {
                state.addTick(blame.tick).add(blame.site).add(blame.severity.ordinal());
            }
        }
    }

    Map<Long, Race> bySites() {
        Map<Long, Race> sorted = new TreeMap<>();
        for (var race : bySites) {
            sorted.put(race.key, race.value);
        }
        return sorted;
    }
}
