package acct.analyzers.errors;

import acct.analyzers.Place;
import acct.analyzers.errors.Link.Confidence;
import acct.analyzers.replay.Event;
import acct.analyzers.replay.Replay;
import acct.analyzers.replay.ScriptLines;
import acct.formats.dataset.CudaCallRow;
import acct.formats.dataset.ErrorRow;
import acct.formats.dataset.ErrorRow.Cause;
import acct.formats.dataset.HealthRow;
import acct.formats.dataset.Kind;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Incidents of one process, each of which follows from the one before. */
final class Chain {
    /** An allocation this much smaller than a refused one is hardly its replacement. */
    private static final int SMALLEST_FALLBACK = 64;

    private static final long NULL_PAGES = 65536;

    final List<Incident> incidents = new ArrayList<>();
    /** An earlier failed allocation that the program seems to have made up for. */
    @Nullable
    Incident doubtfulOrigin;
    /** The records that only repeat a fault. */
    long echoes;
    /** Whether the process ended with it. */
    boolean terminal;

    private Chain(Incident origin) {
        incidents.add(origin);
    }

    Incident origin() {
        return incidents.get(0);
    }

    Incident last() {
        return incidents.get(incidents.size() - 1);
    }

    @Nullable
    Incident fault() {
        return incidents.stream()
                .filter(each -> each.cause() == Cause.DEVICE_FAULT)
                .findFirst()
                .orElse(null);
    }

    static List<Chain> of(Trace trace) throws IOException {
        List<Incident> incidents = incidents(trace);
        if (!incidents.isEmpty()) {
            noteProgress(trace, incidents);
        }
        List<Chain> chains = new ArrayList<>();
        Chain open = null;
        for (Incident incident : incidents) {
            if (open != null && open.absorb(incident, trace)) {
                continue;
            }
            Chain chain = new Chain(incident);
            if (open != null
                    && open.origin().cause() == Cause.OUT_OF_MEMORY
                    && open.fitsNullPointer(incident)
                    && !open.wasRetried(trace)) {
                chain.doubtfulOrigin = open.origin();
            }
            chains.add(chain);
            // What fails while the program exits must not come between a failure and the exit status.
            open = incident.first().teardown() && open != null && incident.cause() != Cause.DEVICE_FAULT ? open : chain;
        }
        if (open != null && trace.process.exitStatus() == null && !open.last().ranKernel) {
            // A log shows no end. A killed process ends with an error only if that was a signal or stopped its call.
            ErrorRow last = open.last().first();
            // An export may end before its program does, which can have handled a failed call.
            open.terminal |= (!trace.has(HealthRow.Problem.UNFINISHED) && last.source() != ErrorRow.Source.CUDA)
                    || last.source() == ErrorRow.Source.SIGNAL
                    || open.fault() != null;
        }
        chains.forEach(chain -> chain.terminal |= chain.incidents.stream().anyMatch(Incident::isFatal));
        return chains;
    }

    private static List<Incident> incidents(Trace trace) {
        List<Incident> incidents = new ArrayList<>();
        Incident last = null;
        for (ErrorRow row : trace.rows) {
            if (row.cause().isError() && last != null && last.covers(row)) {
                last.rows.add(row);
            } else if (row.cause().isError()) {
                last = new Incident(row);
                incidents.add(last);
            }
        }
        return incidents;
    }

    private static void noteProgress(Trace trace, List<Incident> incidents) throws IOException {
        TreeMap<Long, Incident> byTime = new TreeMap<>();
        incidents.stream()
                .filter(each -> !each.first().teardown())
                .forEach(each -> byTime.put(Trace.time(each.first()), each));
        try (Replay replay = trace.replay()) {
            ScriptLines scripts = new ScriptLines(replay);
            for (Event event = replay.event; replay.next(); ) {
                Place place = trace.place(event, scripts);
                long timeNs = event.time().startNs;
                Map.Entry<Long, Incident> before = byTime.lowerEntry(timeNs);
                if (before != null) {
                    before.getValue().ranKernel |= event.kind == Kind.COMPUTE;
                    if (!event.maps.isEmpty()) {
                        before.getValue().noteAllocation(timeNs, event.maps.get(0).bytes, place);
                    }
                }
            }
        }
        trace.forEachCudaCall(call -> {
            Map.Entry<Long, Incident> before = byTime.lowerEntry(call.startNs());
            if (before != null && call.action() == CudaCallRow.Action.ALLOCATE) {
                before.getValue().noteAllocation(call.startNs(), call.bytes(), Link.placeOf(call));
            } else if (before != null) {
                before.getValue().ranKernel |= call.action() == CudaCallRow.Action.LAUNCH;
            }
        });
    }

    private boolean absorb(Incident next, Trace trace) {
        if (fault() != null && next.first().source() != ErrorRow.Source.PROGRAM) {
            next.rows.stream().filter(row -> row.cause() != Cause.EXIT).forEach(row -> echoes += row.repeats());
            terminal |= next.isFatal();
            Incident fault = Objects.requireNonNull(fault());
            if (!Link.isKnown(fault.place(trace)) && !next.first().teardown()) {
                fault.rows.addAll(next.rows);
                next.rows.stream().filter(row -> row.cause() != Cause.EXIT).forEach(row -> echoes -= row.repeats());
            }
            return true;
        }
        Confidence confidence = next.first().teardown() ? null : follows(next, trace);
        if (confidence != null) {
            next.confidence = confidence;
            incidents.add(next);
        }
        return confidence != null;
    }

    /** Null if it does not follow from this chain. */
    private @Nullable Confidence follows(Incident next, Trace trace) {
        ErrorRow row = next.first();
        ErrorRow previous = last().first();
        boolean fetched =
                String.valueOf(row.name()).endsWith("LastError") && Objects.equals(row.code(), previous.code());
        if (fetched && Objects.equals(row.thread(), previous.thread())) {
            return Confidence.CERTAIN;
        } else if (origin().cause() == Cause.OUT_OF_MEMORY && (wasRetried(trace) || hadFallback())) {
            return null;
        }
        boolean reports = next.cause() == Cause.EXIT
                || next.cause() == Cause.ABORT
                || (row.source() == ErrorRow.Source.PROGRAM && previous.source() != ErrorRow.Source.PROGRAM);
        if (reports && !last().ranKernel && !origin().first().teardown()) {
            return Confidence.LIKELY;
        }
        boolean sameAgain =
                next.cause() == Cause.OUT_OF_MEMORY && next.place(trace).equals(origin().place(trace));
        return origin().cause() == Cause.OUT_OF_MEMORY && !sameAgain && fitsNullPointer(next)
                ? Confidence.LIKELY
                : null;
    }

    /** Whether memory that was never obtained could cause this. */
    private boolean fitsNullPointer(Incident next) {
        Long address = next.main().address();
        return switch (next.cause()) {
            case DEVICE_FAULT, OTHER, OUT_OF_MEMORY -> !next.first().teardown();
            case CRASH ->
                address != null
                        && address >= 0
                        && address
                                < Math.max(
                                        NULL_PAGES,
                                        Math.min(1L << 32, Objects.requireNonNullElse(origin().bytes(), 0L)));
            default -> false;
        };
    }

    private boolean wasRetried(Trace trace) {
        Place asked = origin().place(trace);
        return asked.line() != null
                && incidents.stream()
                        .anyMatch(each -> each.nextAllocationPlace.key().equals(asked.key()) && isSmaller(each, true));
    }

    private boolean hadFallback() {
        return incidents.stream()
                .anyMatch(each -> isSmaller(each, false)
                        && each.nextAllocationBytes
                                >= Objects.requireNonNullElse(origin().bytes(), 0L) / SMALLEST_FALLBACK);
    }

    private boolean isSmaller(Incident after, boolean orUnknown) {
        Long asked = origin().bytes();
        return after.nextAllocationBytes > 0 && (asked == null ? orUnknown : after.nextAllocationBytes <= asked);
    }
}
