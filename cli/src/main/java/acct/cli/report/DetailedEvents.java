package acct.cli.report;

import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** The events that a page shows one by one: all of a small run; of a large one, stretches that fit a budget. */
final class DetailedEvents {
    private static final int SAMPLES = 12;

    /** The first and last seq of each stretch. They do not overlap. */
    private final TreeMap<Long, Long> stretches = new TreeMap<>();

    private long askedSeq = -1;
    private boolean answer;

    /** Half the budget goes to the marked events' surroundings, and half is spread from the first event to the last. */
    DetailedEvents(long firstSeq, long lastSeq, List<Long> marked, long budget) {
        long events = lastSeq - firstSeq + 1;
        if (events <= budget) {
            stretches.put(firstSeq, lastSeq);
            return;
        }
        long reach = budget / 4 / Math.max(SAMPLES / 2, marked.size());
        marked.forEach(seq -> add(seq - reach, seq + reach));
        long length = budget / 2 / SAMPLES;
        for (int i = 0; i < SAMPLES; i++) {
            long first = firstSeq + (events - length) * i / (SAMPLES - 1);
            add(first, first + length - 1);
        }
    }

    private void add(long first, long last) {
        Map.Entry<Long, Long> before = stretches.floorEntry(first);
        long start = before != null && before.getValue() >= first ? before.getKey() : first;
        Map<Long, Long> covered = stretches.subMap(start, true, Math.max(start, last), true);
        long end = covered.values().stream().reduce(last, Math::max);
        covered.clear();
        stretches.put(start, end);
    }

    boolean holds(long seq) {
        if (seq != askedSeq) {
            Map.Entry<Long, Long> stretch = stretches.floorEntry(seq);
            askedSeq = seq;
            answer = stretch != null && seq <= stretch.getValue();
        }
        return answer;
    }
}
