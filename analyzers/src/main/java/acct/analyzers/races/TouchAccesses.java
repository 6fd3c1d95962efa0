package acct.analyzers.races;

import static acct.formats.parquet.Column.NULL;

import acct.analyzers.AccessSites;
import acct.analyzers.memory.Access;
import acct.analyzers.memory.MappedData;
import acct.analyzers.memory.Operation;
import acct.analyzers.memory.PendingAccesses;
import acct.analyzers.ordering.Fingerprint;
import acct.analyzers.ordering.Queue;
import acct.analyzers.replay.DataRange;
import acct.analyzers.replay.Event;
import acct.analyzers.replay.Replay;
import acct.analyzers.replay.Touch;
import acct.formats.InputException;
import acct.formats.dataset.AccessRow;
import acct.formats.dataset.AccessRow.Mode;
import acct.formats.dataset.Basis;
import acct.formats.dataset.Kind;
import com.carrotsearch.hppc.LongObjectHashMap;
import org.jspecify.annotations.Nullable;

/** The accesses that were recorded one by one: the host's, MPI's, and those of a kernel built by `acct cc`. */
final class TouchAccesses {
    private final Replay replay;
    private final PendingAccesses pending;
    private final AccessSites sites;
    private final RaceGaps gaps;
    private final boolean unified;
    private final Access byHost = new Access();

    /** MPI's work is pending until its request completes, so each request is a timeline. */
    private final LongObjectHashMap<Queue> requests = new LongObjectHashMap<>();

    private int requestCount;

    TouchAccesses(Replay replay, PendingAccesses pending, AccessSites sites, RaceGaps gaps, boolean unified) {
        this.replay = replay;
        this.pending = pending;
        this.sites = sites;
        this.gaps = gaps;
        this.unified = unified;
    }

    void onHost(Event event) throws InputException {
        for (Touch touch : event.before) {
            Mode mode = touch.mode();
            gaps.hostUnfollowed |= mode == Mode.UNFOLLOWED;
            Queue finished = mode == Mode.COMPLETE ? requests.remove(touch.request()) : null;
            if (finished != null) {
                replay.ordering.certain.follow(null, finished);
            } else if (mode == Mode.UNSEEN || mode == Mode.UNSEEN_READ) {
                noteUnseen(
                        touch,
                        (unified || touch.side() == AccessRow.Side.HOST)
                                ? pending.isAnyOnHost()
                                : !event.device.busy().isEmpty());
            } else if (mode.reads() || mode.writes() || mode == Mode.FREE) {
                Queue request = touch.request() == NULL ? null : request(touch.request(), event);
                byHost.begin(sites.of(touch), event.seq, Kind.COMPUTE, event.device, request);
                byHost.operation = hostOperation(touch);
                apply(touch, byHost, touch.side() == AccessRow.Side.HOST || unified);
            }
        }
    }

    boolean hasOpenRequests() {
        return !requests.isEmpty();
    }

    private void noteUnseen(Touch touch, boolean besidePendingWork) {
        if (besidePendingWork) {
            gaps.unseenCode.add(String.valueOf(touch.name()));
        }
    }

    private static Operation hostOperation(Touch touch) {
        if (touch.mode() == Mode.FREE) {
            return Operation.FREE;
        } else if (touch.actor() == AccessRow.Actor.MPI) {
            return touch.mode().writes() ? Operation.RECEIVE : Operation.SEND;
        }
        return touch.mode().writes() ? Operation.HOST_WRITE : Operation.HOST_READ;
    }

    private Queue request(long handle, Event event) {
        if (!requests.containsKey(handle)) {
            requests.put(handle, new Queue(- ++requestCount, event.device, NULL));
        }
        Queue request = requests.get(handle);
        request.advance(event.seq);
        return request;
    }

    /** {@code access} has begun with the kernel's event. */
    void inKernel(Event event, Access access) throws InputException {
        for (Touch touch : event.inside) {
            Mode mode = touch.mode();
            if (mode == Mode.UNSEEN || mode == Mode.UNSEEN_READ) {
                noteUnseen(touch, !event.device.busy().isEmpty());
            } else if ((mode.reads() || mode.writes()) && touch.basis() != Basis.IMPLICIT_SCALAR) {
                access.operation = switch (mode) {
                    case READ -> Operation.LOAD;
                    case WRITE -> Operation.STORE;
                    default -> mode.writes() ? Operation.ATOMIC_STORE : Operation.ATOMIC_LOAD;
                };
                access.line = sites.of(touch);
                apply(touch, access, unified);
            }
        }
        access.line = Access.NO_LINE;
        access.exactly = null;
    }

    private void apply(Touch touch, Access access, boolean onHost) {
        access.start = onHost ? touch.address() : touch.mappingOffset();
        access.end = access.start + touch.end() - touch.address();
        access.origin = touch.address() - access.start;
        access.exactly = touch.exactly();
        access.basis = touch.basis();
        access.variable = touch.name();
        MappedData mapping = onHost ? null : replay.mappings.find(touch.mapping());
        if (onHost) {
            pending.onHost(access);
        } else if (mapping != null) {
            pending.onDevice(mapping, access);
        }
    }

    /** A followed kernel shows what a scalar is that GCC copies unasked: a result, a loop's counter, or an input. */
    static Basis basisOf(DataRange transfer, @Nullable Event followed) {
        if (followed == null || transfer.basis != Basis.IMPLICIT_SCALAR) {
            return transfer.basis;
        }
        long mapping = transfer.mapping == null ? NULL : transfer.mapping.id;
        boolean read = false;
        boolean written = false;
        for (Touch touch : followed.inside) {
            read |= touch.mapping() == mapping && touch.mode().reads();
            written |= touch.mapping() == mapping && touch.mode().writes();
        }
        return !written ? Basis.CAPTURED : read ? Basis.CERTAIN : Basis.IMPLICIT_SCALAR;
    }

    void describe(Fingerprint state) {
        long open = 0;
        for (var request : requests) {
            open += Fingerprint.mix(0, request.key);
        }
        state.add(open);
    }
}
