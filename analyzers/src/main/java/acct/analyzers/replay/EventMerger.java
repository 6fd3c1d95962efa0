package acct.analyzers.replay;

import static acct.formats.parquet.Column.NULL;

import acct.analyzers.memory.LiveMappings;
import acct.analyzers.memory.MappedData;
import acct.analyzers.memory.Operation;
import acct.analyzers.ordering.QueueOrdering;
import acct.formats.dataset.Dataset;
import acct.formats.dataset.ErrorRow;
import acct.formats.dataset.EventRow;
import acct.formats.dataset.Kind;
import acct.formats.dataset.MappingRow;
import acct.formats.dataset.ProcessRow;
import acct.formats.dataset.SiteRow;
import acct.formats.dataset.Tables;
import com.carrotsearch.hppc.LongHashSet;
import java.io.Closeable;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Merges the tables of one process by seq, into an {@link Event}. */
final class EventMerger implements Closeable {
    private static final Layout LAYOUT = new Layout(Tables.EVENTS, false);
    private static final int KIND = LAYOUT.column("kind");
    private static final int SITE = LAYOUT.column("site");
    private static final int QUEUE = LAYOUT.column("queue");
    private static final int DEVICE = LAYOUT.column("device");
    private static final int DEVICE_TYPE = LAYOUT.column("device_type");
    private static final int USES_SEQ = LAYOUT.serial("uses_seq");

    final Event event;
    final Cursors cursors;

    private final ProcessRow process;
    private final QueueOrdering ordering;
    private final LiveMappings live;
    private final Cursor events;
    private final Cursor waits;
    private final Cursor transfers;
    private final Cursor mappings;
    private final TouchReader touches;
    private final TimedWork.@Nullable Reader work;

    /** A kernel that repeats its site's last uses has no rows for them. */
    private final List<@Nullable Slots<DataRange>> usesBySite = new ArrayList<>();

    private final LongHashSet outOfMemory = new LongHashSet();
    private long deviceType = NULL;

    static EventMerger open(Dataset dataset, ProcessRow process, QueueOrdering ordering, LiveMappings live)
            throws IOException {
        Cursors cursors = new Cursors(dataset, process.process());
        try {
            return new EventMerger(dataset, process, ordering, live, cursors);
        } catch (IOException | RuntimeException e) {
            cursors.close();
            throw e;
        }
    }

    private EventMerger(Dataset dataset, ProcessRow process, QueueOrdering ordering, LiveMappings live, Cursors cursors)
            throws IOException {
        this.process = process;
        this.ordering = ordering;
        this.live = live;
        this.cursors = cursors;
        event = new Event(ordering.device(null, NULL), new EventTimes(cursors));
        events = cursors.open(LAYOUT);
        waits = cursors.open(Wait.LAYOUT);
        transfers = cursors.open(DataRange.TRANSFERS);
        mappings = cursors.open(DataRange.MAPPINGS);
        touches = new TouchReader(cursors);
        Cursor workRows = process.modelled() ? null : cursors.open(TimedWork.LAYOUT);
        work = workRows == null || workRows.count == 0 ? null : new TimedWork.Reader(workRows);
        for (SiteRow site : dataset.all(Tables.SITES)) {
            if (site.site() >= 0 && site.site() < dataset.all(Tables.SITES).size() + (1 << 20)) {
                usesBySite.addAll(Collections.nCopies(Math.max(0, site.site() + 1 - usesBySite.size()), null));
                usesBySite.set(site.site(), new Slots<>(DataRange::new));
            }
        }
        if (!Objects.equals(process.exitStatus(), 0)) {
            for (ErrorRow error : dataset.of(Tables.ERRORS, process.process(), ErrorRow::process)) {
                if (error.cause() == ErrorRow.Cause.OUT_OF_MEMORY && error.seq() != null) {
                    outOfMemory.add(error.seq());
                }
            }
        }
    }

    boolean hasDeviceTimes() {
        return work != null;
    }

    /** The tables that say what an event is, the events first. */
    List<Cursor> tables() {
        return List.of(events, waits, transfers, mappings, touches.rows);
    }

    /** After the last event it gives false, and the event holds what came later. */
    boolean next() throws IOException {
        forgetLast();
        long seq = events.position();
        boolean more = events.next();
        event.previousSeq = event.seq;
        event.seq = seq;
        while (waits.nextUpTo(more ? seq : Long.MAX_VALUE - 1)) {
            event.waits.append().read(waits);
        }
        touches.read(event);
        if (more) {
            readEvent();
        }
        if (work != null) {
            work.read(event);
        }
        return more;
    }

    /** Ends the current event, and with it the mappings that it unmaps. */
    void forgetLast() {
        for (int i = 0; i < event.unmaps.size(); i++) {
            MappedData mapping = event.unmaps.get(i).mapping;
            if (mapping != null) {
                live.remove(mapping);
            }
        }
        if (!event.maps.isEmpty()) {
            event.maps.clear();
        }
        event.waits.reset();
        event.transfers.reset();
        event.deviceCopies.reset();
        event.unmaps.reset();
        event.refusedBytes = 0;
    }

    private void readEvent() throws IOException {
        long site = events.get(SITE);
        Slots<DataRange> uses = site >= 0 && site < usesBySite.size() ? usesBySite.get((int) site) : null;
        if (uses == null) {
            throw events.unexpected(SITE);
        }
        event.site = (int) site;
        event.kind = events.constant(KIND, Kind.class);
        event.queueNumber = events.get(QUEUE);
        event.uses = events.get(USES_SEQ) == NULL ? null : uses;
        if (events.get(DEVICE) != event.device.number || events.get(DEVICE_TYPE) != deviceType) {
            deviceType = events.get(DEVICE_TYPE);
            event.device = ordering.device(events.text(DEVICE_TYPE), events.get(DEVICE));
            event.besideDevice = !process.modelled() && EventRow.HOST.equals(event.device.type);
        }
        boolean refused = !outOfMemory.isEmpty() && outOfMemory.contains(event.seq) && event.time().durationNs == NULL;
        if (mappings.nextUpTo(event.seq)) {
            readMappings(uses, refused);
        }
        while (transfers.nextUpTo(event.seq)) {
            if (!refused) {
                event.transfers.append().readTransfer(transfers, live);
            }
        }
    }

    /** The first of the event's rows is the current one. */
    private void readMappings(Slots<DataRange> uses, boolean refused) throws IOException {
        boolean lists = false;
        do {
            MappingRow.Action action = DataRange.action(mappings);
            if (action == MappingRow.Action.MAP) {
                map(DataRange.readMap(mappings, event), refused);
            } else if (action == MappingRow.Action.USE) {
                if (!lists) {
                    uses.reset();
                    lists = true;
                }
                uses.append().readUse(mappings, live);
            } else if (action == MappingRow.Action.UNMAP) {
                DataRange unmap = event.unmaps.append();
                unmap.read(Operation.UNMAP, mappings, live);
                if (unmap.mapping != null) {
                    unmap.mapping.ends = true;
                }
            } else {
                boolean source = action == MappingRow.Action.COPY_FROM;
                event.deviceCopies.append().read(source ? Operation.COPY_FROM : Operation.COPY_TO, mappings, live);
            }
        } while (mappings.nextUpTo(event.seq));
    }

    private void map(MappedData mapping, boolean refused) {
        if (refused) {
            event.refusedBytes += mapping.bytes;
        } else {
            event.maps.add(mapping);
            live.add(mapping);
        }
    }

    @Override
    public void close() throws IOException {
        cursors.close();
    }
}
