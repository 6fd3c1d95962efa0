package acct.analyzers.errors;

import static acct.formats.parquet.Column.NULL;

import acct.analyzers.Place;
import acct.analyzers.Words;
import acct.analyzers.errors.Link.Confidence;
import acct.formats.dataset.ErrorRow;
import acct.formats.dataset.Rows;
import acct.formats.dataset.Tables;
import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Explains data that is not present, or only in part, by the mappings that its address has had. */
final class AddressHistory {
    private static final int MOST_SHOWN = 4;

    private final ErrorRow error;
    private final long start;
    private final long end;
    private final Map<Long, Stay> live = new LinkedHashMap<>();
    private @Nullable Stay lastEnded;
    private Place endedAt = Link.NOWHERE;
    private long device;

    private record Stay(Place place, long start, long bytes, long device) {}

    private AddressHistory(ErrorRow error) {
        this.error = error;
        this.start = Objects.requireNonNullElse(error.address(), 0L);
        this.end = start + Math.max(1, Objects.requireNonNullElse(error.bytes(), 1L));
        this.device = Objects.requireNonNullElse(error.device(), NULL);
    }

    static void explain(Story story, Trace trace, Incident incident, boolean inDepth) throws IOException {
        AddressHistory history = new AddressHistory(incident.main());
        Place noticed = incident.place(trace);
        boolean looked = inDepth && history.start != 0;
        if (looked) {
            history.read(trace);
            story.evidence.put("address", "0x" + Long.toHexString(history.start));
        }
        if (!history.tell(story)) {
            boolean complete = looked && trace.process.events() > 0;
            story.links.add(Link.of(
                    noticed,
                    "origin",
                    "needs data that is not on the device",
                    complete ? Confidence.LIKELY : Confidence.POSSIBLE));
            story.why = complete
                    ? "no earlier directive mapped any of these bytes"
                    : "the history of this data is not in the trace";
            story.fix = "map the data before this, with `enter data` or a data region";
        }
        story.links.add(1, Link.certain(noticed, "noticed", Narrator.quote(history.error)));
    }

    private void read(Trace trace) throws IOException {
        trace.walk(this::take);
        if (device == NULL && error.seq() != null) {
            try (Rows events = trace.open(Tables.EVENTS, "seq", "device")) {
                while (events.nextUpTo(error.seq())) {
                    device = events.get(1);
                }
            }
        }
        for (ErrorRow row : trace.rows) {
            if (row.cause() == ErrorRow.Cause.PRESENT_ENTRY && row.address() != null && row.bytes() != null) {
                add(
                        -1L - row.id(),
                        new Stay(
                                trace.place(row),
                                row.address(),
                                row.bytes(),
                                Objects.requireNonNullElse(row.device(), NULL)));
            }
        }
    }

    private void take(Trace.Step step) {
        if (step.seq == NULL || step.timeNs > Trace.time(error) || Objects.equals(error.seq(), step.seq)) {
            return;
        }
        if (step.type == Trace.Step.Type.ALLOCATE && step.hostAddress != NULL) {
            add(step.key, new Stay(step.place, step.hostAddress, step.bytes, step.device));
        } else if (step.type == Trace.Step.Type.RELEASE && live.containsKey(step.key)) {
            lastEnded = live.remove(step.key);
            endedAt = step.place;
        }
    }

    private void add(long key, Stay stay) {
        if (stay.start < end && start < stay.start + stay.bytes) {
            live.put(key, stay);
        }
    }

    private boolean isHere(Stay stay) {
        return device == NULL || stay.device == NULL || stay.device == device;
    }

    /** False if the address has no history. */
    private boolean tell(Story story) {
        List<Stay> here =
                live.values().stream().filter(this::isHere).limit(MOST_SHOWN).toList();
        if (!here.isEmpty()) {
            tellOverlap(story, here);
        } else if (!live.isEmpty()) {
            Stay stay = live.values().iterator().next();
            story.evidence.put("history", "wrong_device");
            story.message = "data is used on device " + device + ", but was mapped on device " + stay.device;
            story.links.add(Link.certain(stay.place, "origin", "maps it on device " + stay.device));
            story.why = "each device has its own mappings";
            story.fix = "select the device before the first mapping, or map the data on both";
        } else if (lastEnded != null) {
            story.evidence.put("history", "ended");
            story.message = "data is used after its mapping has ended";
            boolean ownEnd = endedAt.equals(lastEnded.place);
            story.links.add(Link.of(
                    endedAt,
                    "origin",
                    ownEnd ? "maps it only until its own end" : "ends the mapping",
                    Confidence.LIKELY));
            if (!ownEnd) {
                story.links.add(Link.certain(lastEnded.place, "mapped", "maps " + Words.bytes(lastEnded.bytes)));
            }
            story.why = "this was the last mapping of that address, though the host may have reused the address since";
            story.fix = "end the mapping after the last use, or map the data again";
        }
        return !story.links.isEmpty();
    }

    private void tellOverlap(Story story, List<Stay> here) {
        for (Stay stay : here) {
            long shared = Math.min(end, stay.start + stay.bytes) - Math.max(start, stay.start);
            story.links.add(Link.certain(
                    stay.place,
                    story.links.isEmpty() ? "origin" : "mapped",
                    "maps " + Words.bytes(stay.bytes) + " and is never released; " + Words.bytes(shared) + " overlap"));
        }
        Stay first = here.get(0);
        boolean covered = first.start <= start && end <= first.start + first.bytes;
        story.evidence.put("history", covered ? "mapped" : "partly_present");
        story.message =
                covered ? story.message : "data is partly present, through an earlier mapping that is still there";
        story.why = covered ? "this mapping holds the address" : "a range must be mapped as a whole or not at all";
        story.fix =
                "if the earlier data is no longer needed, release it with `exit data`; otherwise map the whole range there";
    }
}
