package acct.analyzers.data;

import static acct.formats.parquet.Column.NULL;

import acct.analyzers.AccessSites;
import acct.analyzers.Run;
import acct.analyzers.Severity;
import acct.analyzers.memory.Access;
import acct.analyzers.memory.Actor;
import acct.analyzers.memory.Coherence;
import acct.analyzers.memory.Flaw;
import acct.analyzers.memory.MappedData;
import acct.analyzers.memory.Operation;
import acct.analyzers.replay.DataRange;
import acct.analyzers.replay.Event;
import acct.analyzers.replay.Listener;
import acct.analyzers.replay.Replay;
import acct.analyzers.replay.Touch;
import acct.formats.dataset.AccessRow;
import acct.formats.dataset.AccessRow.Mode;
import acct.formats.dataset.AccessRow.Side;
import acct.formats.dataset.Basis;
import acct.formats.dataset.HealthRow;
import acct.formats.dataset.Kind;
import acct.formats.dataset.footprints.ByteSet;
import acct.formats.dataset.footprints.Footprints;
import com.carrotsearch.hppc.LongHashSet;
import java.io.IOException;
import java.io.Serializable;
import java.util.BitSet;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** Follows one process as if on a device with its own memory, and reports each use of bytes that are not fit for it. */
final class FaultSearch implements Listener {
    private static final String ASSUMED = "a GPU may map or copy this data otherwise than the CPU run shows";

    /** The bits are sites. */
    record Result(
            List<Faults.Repeated> faults,
            boolean hostUnfollowed,
            Set<String> unseenCode,
            BitSet blindKernels,
            BitSet unfinishedKernels)
            implements Serializable {}

    private final AccessSites sites;
    private final Faults faults;
    private final int process;
    private final Coherence copies = new Coherence();

    /** Mappings that were there before the recording shows them, and those that stand in for absent data. */
    private final LongHashSet declared = new LongHashSet();

    private final LongHashSet absent = new LongHashSet();

    private final Set<String> unseenCode = new TreeSet<>();
    private final BitSet blindKernels = new BitSet();
    private final BitSet unfinishedKernels = new BitSet();
    private boolean hostUnfollowed;

    /** Sites that the conversion has listed as built without `acct cc`. */
    private final BitSet listed = new BitSet();

    private String assumed = ASSUMED;
    private @Nullable String loss;

    FaultSearch(Run run, Replay replay, AccessSites sites) {
        this.sites = sites;
        this.faults = new Faults(sites);
        this.process = replay.process.process();
        for (HealthRow row : run.health(process)) {
            if (row.problem() == HealthRow.Problem.UNCERTAIN_MODEL) {
                assumed = row.message();
            } else if (row.problem() == HealthRow.Problem.DAMAGED || row.problem() == HealthRow.Problem.CUT) {
                loss = row.message();
            } else if (row.problem() == HealthRow.Problem.UNFOLLOWED_MPI && row.process() == null) {
                // No call of this MPI is seen, so a message can have arrived at any time.
                loss = row.message();
            } else if (row.problem() == HealthRow.Problem.UNINSTRUMENTED && row.site() != null && row.site() >= 0) {
                listed.set(row.site());
            }
        }
    }

    Result result() {
        blindKernels.andNot(listed);
        return new Result(faults.distinct(), hostUnfollowed, unseenCode, blindKernels, unfinishedKernels);
    }

    @Override
    public void beforeWaits(Event event) throws IOException {
        for (Touch touch : event.before) {
            apply(touch, null, event.seq);
        }
    }

    @Override
    public void on(Event event) throws IOException {
        Actor actor = new Actor(event.site, Access.NO_LINE, event.seq, event.queueNumber != NULL, null);
        for (MappedData mapping : event.maps) {
            if (mapping.hostAddress != NULL && !declared.contains(mapping.id)) {
                copies.create(
                        bytesAt(mapping.hostAddress, mapping.bytes),
                        named(actor, mapping.variable),
                        doubt(mapping.basis));
            }
        }
        transfer(event, Side.DEVICE, actor);
        if (event.kind == Kind.COMPUTE && event.inside.stream().noneMatch(touch -> touch.mode() == Mode.FOLLOWED)) {
            copies.unseen(Side.DEVICE, "a kernel built without `acct cc`");
            (event.time().durationNs == NULL ? unfinishedKernels : blindKernels).set(event.site);
        }
        for (Touch touch : event.inside) {
            apply(touch, actor, event.seq);
        }
        for (DataRange copy : event.deviceCopies) {
            if (copy.operation == Operation.COPY_TO) {
                copies.write(Side.DEVICE, onDevice(copy), named(actor, copy.variable), doubt(copy.basis));
            }
        }
        transfer(event, Side.HOST, actor);
        for (DataRange unmap : event.unmaps) {
            copies.unmap(onDevice(unmap));
        }
    }

    /** None for a range that no program can have. */
    private static ByteSet bytesAt(long address, long bytes) {
        return Footprints.isRange(address, bytes) ? ByteSet.of(address, address + bytes) : ByteSet.of(0, 0);
    }

    /** The device's copy goes by host addresses too; NULL if the mapping has none. */
    private static long deviceAddress(DataRange range) {
        MappedData mapping = range.mapping;
        return mapping == null || mapping.hostAddress == NULL ? NULL : mapping.hostAddress + range.offset;
    }

    private static ByteSet onDevice(DataRange range) {
        return bytesAt(deviceAddress(range), range.bytes);
    }

    private static Actor named(Actor actor, @Nullable String variable) {
        return new Actor(actor.site(), actor.line(), actor.seq(), actor.async(), variable);
    }

    private @Nullable String doubt(Basis basis) {
        return basis == Basis.ASSUMED ? assumed : loss;
    }

    private void transfer(Event event, Side to, Actor actor) {
        for (DataRange range : event.transfers) {
            if (range.isUpload() != (to == Side.DEVICE) || range.hostAddress == NULL) {
                continue;
            }
            ByteSet onHost = bytesAt(range.hostAddress, range.bytes);
            if (deviceAddress(range) == range.hostAddress && range.basis != Basis.ASSUMED) {
                copies.copy(to, onHost, named(actor, range.variable), event.kind == Kind.UPDATE);
            } else if (to == Side.HOST) {
                copies.refresh(to, onHost);
            } else if (deviceAddress(range) != NULL) {
                copies.refresh(to, onDevice(range));
            } else {
                copies.unseen(to, "a copy to a device address");
            }
        }
    }

    private void apply(Touch touch, @Nullable Actor event, long seq) throws IOException {
        switch (touch.mode()) {
            case UNSEEN, UNSEEN_READ -> {
                if (touch.mode() == Mode.UNSEEN) {
                    copies.unseen(touch.side(), String.valueOf(touch.name()));
                }
                if (copies.hasFlaws(touch.side())) {
                    unseenCode.add(String.valueOf(touch.name()));
                }
            }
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
                int line = sites.of(touch);
                use(
                        touch,
                        event == null
                                ? new Actor(line, Access.NO_LINE, seq, false, touch.name())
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
}
