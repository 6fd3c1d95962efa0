package acct.analyzers.waits;

import static acct.formats.parquet.Column.NULL;

import acct.formats.InputException;
import acct.formats.dataset.AccessRow;
import acct.formats.dataset.AccessRow.Mode;
import acct.formats.dataset.Basis;
import acct.formats.dataset.footprints.Touch;
import com.carrotsearch.hppc.LongObjectHashMap;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Applies the rows of one process's accesses table to its memory. */
final class TouchReplay {
    private final Memory memory;
    private final AccessSites sites;
    private final int process;
    private final Access byHost = new Access();

    /** MPI's work is pending until its request completes, so each request is a queue that only MPI waits for. */
    private final LongObjectHashMap<Queue> requests = new LongObjectHashMap<>();

    private int requestCount;

    /** Whether the host's own accesses went unrecorded at some point. */
    boolean hostUnfollowed;

    TouchReplay(Memory memory, AccessSites sites, int process) {
        this.memory = memory;
        this.sites = sites;
        this.process = process;
    }

    void host(List<Touch> touches, long tick, DeviceQueues device) throws InputException {
        for (Touch touch : touches) {
            Mode mode = touch.mode();
            hostUnfollowed |= mode == Mode.UNFOLLOWED;
            Queue finished = mode == Mode.COMPLETE ? requests.remove(touch.request()) : null;
            if (finished != null) {
                finished.sure.passed = Long.MAX_VALUE;
            } else if (mode.reads() || mode.writes() || mode == Mode.FREE) {
                boolean mpi = touch.actor() == AccessRow.Actor.MPI;
                byHost.act = mode == Mode.FREE
                        ? Act.FREE
                        : mpi
                                ? (mode.writes() ? Act.RECEIVE : Act.SEND)
                                : mode.writes() ? Act.HOST_WRITE : Act.HOST_READ;
                byHost.site = sites.of(process, touch);
                byHost.tick = tick;
                byHost.device = device;
                byHost.queue = touch.request() == NULL ? null : request(touch.request(), device);
                boolean onHost = touch.side() == AccessRow.Side.HOST || memory.unified;
                apply(touch, byHost, onHost ? memory.host : memory.mapping(touch.mapping(), byHost));
            }
        }
    }

    private Queue request(long handle, DeviceQueues device) {
        if (!requests.containsKey(handle)) {
            requests.put(handle, new Queue(- ++requestCount, device, NULL));
        }
        return requests.get(handle);
    }

    /** {@code access} holds the kernel's site, tick and queue. */
    void kernel(List<Touch> touches, Access access, DataReplay data) throws InputException {
        for (Touch touch : touches) {
            Mode mode = touch.mode();
            if ((mode.reads() || mode.writes()) && touch.basis() != Basis.IMPLICIT_SCALAR) {
                access.act = mode == Mode.READ
                        ? Act.LOAD
                        : mode == Mode.WRITE ? Act.STORE : mode.writes() ? Act.ATOMIC_STORE : Act.ATOMIC_LOAD;
                access.line = sites.of(process, touch);
                apply(
                        touch,
                        access,
                        memory.unified
                                ? memory.host
                                : touch.mapping() == NULL ? null : data.space(touch.mapping(), access));
            }
        }
        access.line = AccessSites.NONE;
        access.exactly = null;
    }

    private void apply(Touch touch, Access access, @Nullable Space space) {
        if (space != null) {
            access.start = space.onHost ? touch.address() : touch.mappingOffset();
            access.end = access.start + touch.end() - touch.address();
            access.origin = touch.address() - access.start;
            access.exactly = touch.exactly();
            access.basis = touch.basis();
            access.variable = touch.name();
            memory.touch(space, access);
        }
    }

    static boolean isFollowed(List<Touch> touches) {
        return !touches.isEmpty() && touches.get(0).mode() == Mode.FOLLOWED;
    }

    /** What a followed kernel shows of a scalar that GCC copies unasked: a result, a loop's counter, or an input. */
    static Basis basisOfScalar(List<Touch> touches, long mapping) {
        boolean read = false;
        boolean written = false;
        for (Touch touch : touches) {
            read |= touch.mapping() == mapping && touch.mode().reads();
            written |= touch.mapping() == mapping && touch.mode().writes();
        }
        return !written ? Basis.CAPTURED : read ? Basis.CERTAIN : Basis.IMPLICIT_SCALAR;
    }
}
