package acct.analyzers.errors;

import static acct.formats.parquet.Column.NULL;

import acct.analyzers.Place;
import acct.analyzers.Words;
import acct.analyzers.memory.MappedData;
import acct.analyzers.replay.CudaCall;
import acct.formats.dataset.ErrorRow;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Explains a failed allocation by what was live then. */
final class Holders {
    private static final int MOST_HOLDERS = 5;

    private final Map<Key, Block> live = new HashMap<>();
    private long requested;
    private @Nullable Long free;

    private record Key(boolean cuda, long id) {}

    /** @param variable empty if it is not known */
    private record Block(Place place, String variable, long bytes, long count, long context) {
        Block plus(Block other) {
            return new Block(place, variable, bytes + other.bytes, count + other.count, context);
        }
    }

    static void explain(Story story, Trace trace, Incident incident, boolean inDepth) throws IOException {
        Holders holders = new Holders();
        ErrorRow error = incident.first();
        // The host's own memory is not recorded.
        if (inDepth && error.source() != ErrorRow.Source.SIGNAL) {
            holders.addMappings(trace, error);
            trace.forEachCudaCall(call -> holders.take(call, error));
            holders.addPresentEntries(trace);
        }
        holders.tell(story, trace, incident);
    }

    private void addMappings(Trace trace, ErrorRow error) throws IOException {
        DeviceMemoryAt memory = new DeviceMemoryAt(trace, error, (mapping, place) -> {});
        requested = memory.requestedBytes;
        for (MappedData mapping : memory.live) {
            if (memory.device == NULL || mapping.device == memory.device) {
                live.put(
                        new Key(false, mapping.id),
                        new Block(DeviceMemoryAt.placeOf(mapping), "", mapping.bytes, 1, NULL));
            }
        }
    }

    private void take(CudaCall call, ErrorRow error) {
        if (call.startNs() > Trace.time(error)) {
            return;
        }
        switch (call.action()) {
            case ALLOCATE ->
                live.put(
                        new Key(true, call.handle()),
                        new Block(Link.placeOf(call), "", call.bytes(), 1, call.context()));
            case FREE -> live.remove(new Key(true, call.handle()));
            case RESET ->
                live.entrySet().removeIf(block -> block.getKey().cuda && block.getValue().context == call.context());
            default -> {}
        }
    }

    private void addPresentEntries(Trace trace) {
        for (ErrorRow row : trace.rows) {
            if (row.cause() == ErrorRow.Cause.PRESENT_ENTRY && row.bytes() != null) {
                live.put(new Key(true, row.id()), new Block(trace.place(row), row.message(), row.bytes(), 1, NULL));
            } else if (row.cause() == ErrorRow.Cause.FREE_MEMORY) {
                free = row.bytes();
            }
        }
    }

    private void tell(Story story, Trace trace, Incident incident) {
        Map<String, Block> byLine = new TreeMap<>();
        live.values().forEach(block -> byLine.merge(block.place.key() + block.variable, block, Block::plus));
        List<Block> largest = byLine.values().stream()
                .sorted(Comparator.comparingLong(Block::bytes).reversed())
                .limit(MOST_HOLDERS)
                .toList();
        long total = live.values().stream().mapToLong(Block::bytes).sum();
        long bytes = Objects.requireNonNullElse(incident.bytes(), requested);

        story.message = "an allocation" + (bytes > 0 ? " of " + Words.bytes(bytes) : "") + " runs out of memory";
        story.links.add(Link.certain(
                incident.place(trace),
                "origin",
                bytes > 0 ? "asks for " + Words.bytes(bytes) : Narrator.quote(incident.main())));
        List<Map<String, Object>> holders = new ArrayList<>();
        for (Block holder : largest) {
            story.links.add(Link.certain(
                    holder.place,
                    "holder",
                    (holder.variable.isEmpty() ? "holds " : holder.variable + " holds ")
                            + Words.bytes(holder.bytes)
                            + (holder.count > 1 ? " in " + Words.count(holder.count, "allocation") : "")));
            Map<String, Object> json = Link.fields(holder.place);
            json.put("variable", holder.variable.isEmpty() ? null : holder.variable);
            json.put("bytes", holder.bytes);
            json.put("allocations", holder.count);
            holders.add(json);
        }
        story.why = live.isEmpty()
                ? "no other allocation is in sight"
                : Words.bytes(total) + " in " + Words.count(live.size(), "allocation") + " of this process was live";
        story.fix = (live.isEmpty()
                        ? "ask for less, or see what else uses the memory"
                        : "ask for less, or release what is held first")
                + ", and check the result of the allocation";
        if (bytes > 0) {
            story.evidence.put("requested_bytes", bytes);
        }
        if (!live.isEmpty()) {
            story.evidence.put("live_bytes", total);
        }
        if (free != null) {
            story.why += "; the device had " + Words.bytes(free) + " free";
            story.evidence.put("free_bytes", free);
        }
        story.evidence.put("holders", holders);
    }
}
