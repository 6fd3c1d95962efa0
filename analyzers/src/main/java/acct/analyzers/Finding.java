package acct.analyzers;

import java.io.Serializable;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * One cause, however often it occurred.
 *
 * @param processes those in which it occurred; empty if it concerns the source
 * @param location where to look first
 * @param evidence numbers, strings, booleans, and lists and maps of these
 * @param example events that show it
 */
public record Finding(
        Check check,
        Severity severity,
        String message,
        long count,
        BitSet processes,
        Place location,
        List<Place> related,
        String why,
        String fix,
        Map<String, Object> evidence,
        @Nullable Example example) {

    public record Example(int process, List<Long> seqs) implements Serializable {}
}
