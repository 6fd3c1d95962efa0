package acct.analyzers.errors;

import acct.analyzers.Place;
import acct.formats.dataset.ErrorRow;
import acct.formats.dataset.ErrorRow.Cause;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The records of one failure: a failed call and the runtime's messages about it, or a fault and its echoes. */
final class Incident {
    final List<ErrorRow> rows = new ArrayList<>();
    /** How sure it is that this follows from the incident before it in its chain. */
    Link.Confidence confidence = Link.Confidence.CERTAIN;

    /** What the process did between this and the next incident. */
    boolean ranKernel;

    long nextAllocationNs = Long.MAX_VALUE;
    long nextAllocationBytes;
    Place nextAllocationPlace = Link.NOWHERE;

    Incident(ErrorRow first) {
        rows.add(first);
    }

    ErrorRow first() {
        return rows.get(0);
    }

    /** The record that says the most; a runtime's own message is what the user saw. */
    ErrorRow main() {
        return Collections.min(rows, Comparator.comparing(ErrorRow::cause).thenComparing(ErrorRow::source));
    }

    Cause cause() {
        return main().cause();
    }

    boolean isFatal() {
        return rows.stream().anyMatch(row -> Boolean.TRUE.equals(row.fatal()));
    }

    @Nullable
    Long bytes() {
        return rows.stream()
                .filter(row -> row.cause() == cause())
                .map(ErrorRow::bytes)
                .filter(Objects::nonNull)
                .findFirst()
                .orElse(null);
    }

    /** A driver's thread has no place, so a later record may tell it. */
    Place place(Trace trace) {
        return rows.stream()
                .filter(row -> row.cause() != Cause.EXIT || row.equals(first()))
                .map(trace::place)
                .filter(Link::isKnown)
                .findFirst()
                .orElse(Link.NOWHERE);
    }

    /** Whether a later record only says more of this failure. */
    boolean covers(ErrorRow later) {
        ErrorRow last = rows.get(rows.size() - 1);
        boolean sameThread = Objects.equals(later.thread(), last.thread());
        boolean sameOperation = later.seq() != null && later.seq().equals(last.seq());
        boolean raisedAgain = last.source() == ErrorRow.Source.SIGNAL
                && later.source() == last.source()
                && Objects.equals(later.code(), last.code())
                && Objects.equals(later.line(), last.line());
        return isFatal() || (sameThread && (sameOperation || raisedAgain));
    }

    /** Keeps the first allocation after it, unless a kernel has run since. */
    void noteAllocation(long timeNs, long size, Place place) {
        if (timeNs < nextAllocationNs && !ranKernel) {
            nextAllocationNs = timeNs;
            nextAllocationBytes = size;
            nextAllocationPlace = place;
        }
    }
}
