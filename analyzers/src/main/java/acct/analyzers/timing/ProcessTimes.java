package acct.analyzers.timing;

import acct.formats.dataset.ProcessRow;
import java.io.Serializable;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.ToLongFunction;

/** Where one process's time went, by directive, from its first launch on. */
final class ProcessTimes implements Serializable {
    /** Advice on more queues than this could not be written as a list. */
    static final int MOST_QUEUES = 8;

    private static final long serialVersionUID = 1;

    final ProcessRow process;
    final Map<Integer, DirectiveTimes> directives = new TreeMap<>();
    final long[] criticalNs = new long[CriticalPath.Part.values().length];
    boolean hasDeviceTimes;
    boolean hasForeignWork;
    boolean hasOneThreadAndDevice;
    long highestQueue;

    ProcessTimes(ProcessRow process) {
        this.process = process;
    }

    long spanNs() {
        return Arrays.stream(criticalNs).sum();
    }

    /** Those for which the measure is above 0, the largest first. */
    List<DirectiveTimes> largest(int most, ToLongFunction<DirectiveTimes> measure) {
        return directives.values().stream()
                .filter(directive -> measure.applyAsLong(directive) > 0)
                .sorted(Comparator.comparingLong(measure).reversed())
                .limit(most)
                .toList();
    }
}
