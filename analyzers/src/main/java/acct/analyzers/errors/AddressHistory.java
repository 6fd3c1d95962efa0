package acct.analyzers.errors;

import static acct.formats.parquet.Column.NULL;

import acct.analyzers.Place;
import acct.analyzers.Words;
import acct.analyzers.errors.Link.Confidence;
import acct.analyzers.memory.MappedData;
import acct.formats.dataset.ErrorRow;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Explains data that is not present, or only in part, by the mappings that its address has had. */
final class AddressHistory {
    private static final int MOST_SHOWN = 4;

    private final ErrorRow error;
    private final long start;
    private final long end;
    private final List<Mapped> live = new ArrayList<>();
    private @Nullable Mapped lastEnded;
    private Place endedAt = Link.NOWHERE;
    private long device;

    private record Mapped(Place place, long start, long bytes, long device) {
        static Mapped of(MappedData mapping) {
            return new Mapped(DeviceMemoryAt.placeOf(mapping), mapping.hostAddress, mapping.bytes, mapping.device);
        }
    }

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
        DeviceMemoryAt memory = new DeviceMemoryAt(trace, error, (mapping, place) -> {
            if (overlaps(Mapped.of(mapping))) {
                lastEnded = Mapped.of(mapping);
                endedAt = place;
            }
        });
        memory.live.forEach(mapping -> live.add(Mapped.of(mapping)));
        device = device == NULL ? memory.device : device;
        for (ErrorRow row : trace.rows) {
            if (row.cause() == ErrorRow.Cause.PRESENT_ENTRY && row.address() != null && row.bytes() != null) {
                live.add(new Mapped(
                        trace.place(row), row.address(), row.bytes(), Objects.requireNonNullElse(row.device(), NULL)));
            }
        }
        live.removeIf(mapped -> !overlaps(mapped));
    }

    private boolean overlaps(Mapped mapped) {
        return mapped.start != NULL && mapped.start < end && start < mapped.start + mapped.bytes;
    }

    private boolean isHere(Mapped mapped) {
        return device == NULL || mapped.device == NULL || mapped.device == device;
    }

    /** False if the address has no history. */
    private boolean tell(Story story) {
        List<Mapped> here = live.stream().filter(this::isHere).limit(MOST_SHOWN).toList();
        if (!here.isEmpty()) {
            tellOverlap(story, here);
        } else if (!live.isEmpty()) {
            Mapped mapped = live.get(0);
            story.evidence.put("history", "wrong_device");
            story.message = "data is used on device " + device + ", but was mapped on device " + mapped.device;
            story.links.add(Link.certain(mapped.place, "origin", "maps it on device " + mapped.device));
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

    private void tellOverlap(Story story, List<Mapped> here) {
        for (Mapped mapped : here) {
            long shared = Math.min(end, mapped.start + mapped.bytes) - Math.max(start, mapped.start);
            story.links.add(Link.certain(
                    mapped.place,
                    story.links.isEmpty() ? "origin" : "mapped",
                    "maps " + Words.bytes(mapped.bytes) + " and is never released; " + Words.bytes(shared)
                            + " overlap"));
        }
        Mapped first = here.get(0);
        boolean covered = first.start <= start && end <= first.start + first.bytes;
        story.evidence.put("history", covered ? "mapped" : "partly_present");
        story.message =
                covered ? story.message : "data is partly present, through an earlier mapping that is still there";
        story.why = covered ? "this mapping holds the address" : "a range must be mapped as a whole or not at all";
        story.fix =
                "if the earlier data is no longer needed, release it with `exit data`; otherwise map the whole range there";
    }
}
