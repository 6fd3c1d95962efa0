package acct.analyzers.errors;

import static acct.formats.parquet.Column.NULL;

import acct.analyzers.Place;
import acct.analyzers.memory.MappedData;
import acct.analyzers.replay.DataRange;
import acct.analyzers.replay.Event;
import acct.analyzers.replay.Replay;
import acct.analyzers.replay.ScriptLines;
import acct.formats.dataset.ErrorRow;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.BiConsumer;

/** What OpenACC had mapped when an error came, without what the failing event did. */
final class DeviceMemoryAt {
    /** The oldest first. */
    final List<MappedData> live = new ArrayList<>();

    /** What the failing event asked for, and its device; NULL if there is no such event. */
    long requestedBytes;

    long device = NULL;

    /** @param ends gets each earlier mapping that has ended, and where */
    DeviceMemoryAt(Trace trace, ErrorRow error, BiConsumer<MappedData, Place> ends) throws IOException {
        try (Replay replay = trace.replay()) {
            ScriptLines scripts = new ScriptLines(replay);
            for (Event event = replay.event; replay.next() && event.time().startNs <= Trace.time(error); ) {
                Place place = trace.place(event, scripts);
                boolean failing = Objects.equals(error.seq(), event.seq);
                if (failing) {
                    requestedBytes = event.refusedBytes
                            + event.maps.stream()
                                    .mapToLong(mapping -> mapping.bytes)
                                    .sum();
                    device = event.device.number;
                } else {
                    event.maps.forEach(mapping -> mapping.attachment = place);
                }
                for (DataRange unmap : event.unmaps) {
                    if (unmap.mapping != null && failing) {
                        live.add(unmap.mapping);
                    } else if (unmap.mapping != null && unmap.mapping.attachment != null) {
                        ends.accept(unmap.mapping, place);
                    }
                }
            }
            live.addAll(replay.mappings.all());
            live.removeIf(mapping -> mapping.attachment == null);
        }
    }

    /** Where one of these mappings was made. */
    static Place placeOf(MappedData mapping) {
        return (Place) Objects.requireNonNull(mapping.attachment);
    }
}
