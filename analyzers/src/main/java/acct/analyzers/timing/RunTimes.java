package acct.analyzers.timing;

import java.util.BitSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** What advice needs of all processes' profiles. Only the longest is kept whole. */
final class RunTimes {
    /** The processes that have device times. */
    final BitSet timed = new BitSet();

    @Nullable
    ProcessTimes longest;

    boolean hasForeignWork;

    private final Map<Integer, Wait> waits = new HashMap<>();

    /** One wait directive in all processes. */
    private static final class Wait {
        final List<TimedEvent.Await> awaits;
        final Set<Long> copyingQueues = new HashSet<>();
        boolean alike = true;

        Wait(List<TimedEvent.Await> awaits) {
            this.awaits = awaits;
        }
    }

    void add(ProcessTimes profile) {
        timed.set(profile.process.process(), profile.hasDeviceTimes);
        if (profile.spanNs() == 0) {
            return;
        } else if (longest == null || profile.spanNs() > longest.spanNs()) {
            longest = profile;
        }
        hasForeignWork |= profile.hasForeignWork;
        for (DirectiveTimes directive : profile.directives.values()) {
            Wait wait = waits.computeIfAbsent(directive.site, any -> new Wait(directive.waits));
            wait.alike &= directive.steady
                    && directive.waits.equals(wait.awaits)
                    && directive.busyQueues.size() <= ProcessTimes.MOST_QUEUES;
            wait.copyingQueues.addAll(directive.copyingQueues);
        }
    }

    /** Whether the wait is the same in all processes, and meets copies on no other queues than these. */
    boolean waitsForCopiesOnlyOn(int site, Set<Long> queues) {
        Wait wait = waits.get(site);
        return wait != null && wait.alike && queues.containsAll(wait.copyingQueues);
    }
}
