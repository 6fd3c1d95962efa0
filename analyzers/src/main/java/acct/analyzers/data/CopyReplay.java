package acct.analyzers.data;

import static acct.formats.parquet.Column.NULL;

import acct.analyzers.Run;
import acct.analyzers.Severity;
import acct.analyzers.waits.AccessSites;
import acct.formats.dataset.AccessRow;
import acct.formats.dataset.AccessRow.Mode;
import acct.formats.dataset.AccessRow.Side;
import acct.formats.dataset.Basis;
import acct.formats.dataset.Dataset;
import acct.formats.dataset.HealthRow;
import acct.formats.dataset.Kind;
import acct.formats.dataset.Rows;
import acct.formats.dataset.Table;
import acct.formats.dataset.Tables;
import acct.formats.dataset.footprints.ByteSet;
import acct.formats.dataset.footprints.Touch;
import acct.formats.dataset.footprints.Touches;
import com.carrotsearch.hppc.LongHashSet;
import com.carrotsearch.hppc.LongLongHashMap;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Plays one process on a device with its own memory, and reports each use of bytes that are not fit for it. */
final class CopyReplay {
    private static final String ASSUMED = "a GPU may map or copy this data otherwise than the CPU run shows";

    private final AccessSites sites;
    private final Faults faults;
    private final int process;
    private final Copies copies = new Copies();

    /** The distance from a mapping's offsets to its addresses. */
    private final LongLongHashMap origins = new LongLongHashMap();

    /** Mappings that were there before the recording shows them, and those that stand in for absent data. */
    private final LongHashSet declared = new LongHashSet();

    private final LongHashSet absent = new LongHashSet();
    private String assumed = ASSUMED;
    private @Nullable String loss;

    boolean blindKernels;
    boolean hostUnfollowed;

    CopyReplay(Run run, AccessSites sites, int process, Faults faults) throws IOException {
        this.sites = sites;
        this.faults = faults;
        this.process = process;
        for (HealthRow row : run.health(process)) {
            if (row.problem() == HealthRow.Problem.UNCERTAIN_MODEL) {
                assumed = row.message();
            } else if (row.problem() == HealthRow.Problem.DAMAGED || row.problem() == HealthRow.Problem.CUT) {
                loss = row.message();
            }
        }
        Dataset dataset = run.dataset();
        try (Rows events = dataset.rows(Tables.EVENTS, process, "kind", "site", "queue");
                Rows mappings = rangeRows(dataset, Tables.MAPPINGS, process, "action");
                Rows transfers = rangeRows(dataset, Tables.TRANSFERS, process, "direction");
                Touches touches = Touches.open(dataset, process)) {
            for (long seq = 0; touches != null; seq++) {
                touches.moveTo(seq);
                for (Touch touch : touches.before()) {
                    apply(touch, null, seq);
                }
                if (!events.next()) {
                    break;
                }
                Actor event = new Actor((int) events.get(1), AccessSites.NONE, seq, events.get(2) != NULL, null);
                play(
                        event,
                        events.constant(0, Kind.class),
                        ranges(mappings, seq),
                        ranges(transfers, seq),
                        touches.inside());
            }
        }
    }

    /** A row of the mappings or the transfers table. */
    private record Range(
            String what,
            long mapping,
            long offset,
            long bytes,
            long address,
            @Nullable String variable,
            Basis basis) {
        ByteSet at(long start) {
            return ByteSet.of(start, start + bytes);
        }
    }

    private static List<Range> ranges(Rows rows, long seq) throws IOException {
        List<Range> ranges = new ArrayList<>();
        while (rows.nextUpTo(seq)) {
            if (Touch.isRange(Math.max(0, rows.get(5)), rows.get(4))) {
                ranges.add(new Range(
                        String.valueOf(rows.text(1)),
                        rows.get(2),
                        rows.get(3),
                        rows.get(4),
                        rows.get(5),
                        rows.text(6),
                        rows.constant(7, Basis.class)));
            }
        }
        return ranges;
    }

    private void play(Actor event, Kind kind, List<Range> mappings, List<Range> transfers, List<Touch> touches)
            throws IOException {
        for (Range range : mappings) {
            if (range.what().equals("map") && range.address() != NULL) {
                map(range, event);
            }
        }
        transfer(transfers, "upload", event, kind);
        if (kind == Kind.COMPUTE && touches.stream().noneMatch(touch -> touch.mode() == Mode.FOLLOWED)) {
            copies.unseen(Side.DEVICE, "a kernel built without `acct cc`");
            blindKernels = true;
        }
        for (Touch touch : touches) {
            apply(touch, event, event.seq());
        }
        transfer(transfers, "download", event, kind);
        for (Range range : mappings) {
            if (range.what().equals("unmap") && origins.containsKey(range.mapping())) {
                copies.unmap(range.at(origins.remove(range.mapping()) + range.offset()));
            }
        }
    }

    private void map(Range range, Actor event) {
        origins.put(range.mapping(), range.address() - range.offset());
        if (!declared.contains(range.mapping())) {
            copies.create(range.at(range.address()), named(event, range.variable()), doubt(range.basis()));
        }
    }

    private static Actor named(Actor actor, @Nullable String variable) {
        return new Actor(actor.site(), actor.line(), actor.seq(), actor.async(), variable);
    }

    private @Nullable String doubt(Basis basis) {
        return basis == Basis.ASSUMED ? assumed : loss;
    }

    private void transfer(List<Range> transfers, String direction, Actor event, Kind kind) {
        Side to = direction.equals("upload") ? Side.DEVICE : Side.HOST;
        for (Range range : transfers) {
            if (!range.what().equals(direction) || range.address() == NULL) {
                continue;
            }
            Actor by = named(event, range.variable());
            ByteSet onHost = range.at(range.address());
            long origin = origins.getOrDefault(range.mapping(), NULL);
            if (origin != NULL && origin + range.offset() == range.address() && range.basis() != Basis.ASSUMED) {
                copies.copy(to, onHost, by, kind == Kind.UPDATE);
            } else if (to == Side.HOST) {
                copies.refresh(to, onHost);
            } else if (origin != NULL) {
                copies.refresh(to, range.at(origin + range.offset()));
            } else {
                copies.unseen(to, "a copy to a device address");
            }
        }
    }

    private void apply(Touch touch, @Nullable Actor event, long seq) throws IOException {
        switch (touch.mode()) {
            case UNSEEN -> copies.unseen(touch.side(), String.valueOf(touch.name()));
            case UNFOLLOWED -> {
                copies.unseen(Side.HOST, String.valueOf(touch.name()));
                hostUnfollowed = true;
            }
            case DECLARE -> {
                declared.add(touch.mapping());
                copies.forget(touch.bytes());
            }
            case RELEASE, ATTACH -> copies.forget(touch.bytes());
            case ABSENT -> {
                absent.add(touch.mapping());
                copies.forget(touch.bytes());
                if (event != null) {
                    lacks(touch, named(event, touch.name()), true);
                }
            }
            case FREE, FOLLOWED, COMPLETE -> {}
            default -> {
                int line = sites.of(process, touch);
                use(
                        touch,
                        event == null
                                ? new Actor(line, AccessSites.NONE, seq, false, touch.name())
                                : new Actor(event.site(), line, seq, event.async(), touch.name()));
            }
        }
    }

    private void lacks(Touch touch, Actor user, boolean clause) {
        String doubt = doubt(touch.basis());
        faults.add(new Fault(
                process,
                doubt == null ? Severity.ERROR : Severity.WARNING,
                Side.DEVICE,
                user,
                null,
                clause,
                touch.mode().writes(),
                touch.bytes().size(),
                doubt));
    }

    private void use(Touch touch, Actor user) {
        Side side = touch.side();
        ByteSet bytes = touch.bytes();
        if (side == Side.DEVICE && touch.mapping() == NULL) {
            lacks(touch, user, false);
            return;
        } else if (side == Side.DEVICE && absent.contains(touch.mapping())) {
            copies.forget(bytes);
            return;
        } else if (touch.actor() == AccessRow.Actor.MPI && touch.basis() != Basis.CERTAIN) {
            // These are the bytes that a message may have reached.
            if (touch.mode().writes()) {
                copies.refresh(side, bytes);
            }
            return;
        }
        if (touch.mode().reads()) {
            copies.read(side, bytes).forEach((flaw, some) -> judge(touch, user, flaw, some));
        }
        if (touch.mode().writes()) {
            copies.write(side, bytes, user, doubt(touch.basis()));
        }
    }

    private void judge(Touch touch, Actor user, Flaw flaw, ByteSet bytes) {
        // Copying a structure reads its padding too.
        if (flaw.isUnset() && !bytes.hasRun(touch.element())) {
            return;
        }
        String doubt = doubt(touch.basis());
        doubt = doubt != null ? doubt : copies.doubt(touch.side(), flaw);
        Severity severity = switch (flaw.type) {
            case SNAPSHOT -> flaw.by.async() || user.async() ? Severity.NOTE : Severity.WARNING;
            case OVERWRITTEN -> Severity.WARNING;
            default -> doubt == null ? Severity.ERROR : Severity.WARNING;
        };
        faults.add(new Fault(process, severity, touch.side(), user, flaw, false, false, bytes.size(), doubt));
    }

    /** Both tables are read with their columns in this order. */
    private static Rows rangeRows(Dataset dataset, Table<?> table, int process, String what) throws IOException {
        return dataset.rows(
                table, process, "seq", what, "mapping", "mapping_offset", "bytes", "host_address", "variable", "basis");
    }
}
