package acct.analyzers.races;

import static acct.formats.parquet.Column.NULL;

import acct.analyzers.AccessSites;
import acct.analyzers.Run;
import acct.analyzers.memory.Access;
import acct.analyzers.memory.MappedData;
import acct.analyzers.memory.Operation;
import acct.analyzers.memory.PendingAccesses;
import acct.analyzers.ordering.Fingerprint;
import acct.analyzers.ordering.Queue;
import acct.analyzers.ordering.QueueOrdering;
import acct.analyzers.replay.DataRange;
import acct.analyzers.replay.Event;
import acct.analyzers.replay.Listener;
import acct.analyzers.replay.Replay;
import acct.analyzers.replay.Slots;
import acct.formats.dataset.Basis;
import acct.formats.dataset.HealthRow;
import acct.formats.dataset.Kind;
import java.io.IOException;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Turns each event into accesses, and collects those that conflict with pending ones. */
public final class RaceSearch implements Listener {
    public final RaceGaps gaps = new RaceGaps();

    private final boolean unified;
    private final QueueOrdering ordering;
    private final Races races;
    private final PendingAccesses pending;
    private final TouchAccesses touches;
    private final Access access = new Access();

    /** The first loss of events, after which a wait may be missing; null from then on. */
    private @Nullable HealthRow comingLoss;

    /** @param unified whether the host and the device share one copy of each byte, which is the host's */
    public RaceSearch(Run run, Replay replay, AccessSites.Lines lines, boolean unified) throws IOException {
        AccessSites sites = new AccessSites(run, lines, replay.process);
        this.unified = unified;
        this.ordering = replay.ordering;
        races = new Races(run, replay, sites);
        pending = new PendingAccesses(replay.mappings, races);
        touches = new TouchAccesses(replay, pending, sites, gaps, unified);
        for (HealthRow row : run.health(replay.process.process())) {
            if (row.problem() == HealthRow.Problem.HIDDEN_WAITS) {
                races.doubt = row.message();
            } else if (row.problem().losesEvents() && (comingLoss == null || from(row) < from(comingLoss))) {
                comingLoss = row;
            }
        }
    }

    private static long from(HealthRow row) {
        return Objects.requireNonNullElse(row.fromNs(), 0L);
    }

    @Override
    public void beforeWaits(Event event) throws IOException {
        if (!event.before.isEmpty()) {
            pending.begin(event.times, false);
            touches.onHost(event);
        }
    }

    @Override
    public void on(Event event) throws IOException {
        if (comingLoss != null && event.time().startNs >= from(comingLoss)) {
            races.doubt = comingLoss.message();
            comingLoss = null;
        }
        if (event.besideDevice || !event.isWork()) {
            return;
        }
        pending.begin(
                event.times, event.queue != null && !touches.hasOpenRequests() && ordering.isOnlyBusy(event.queue));
        access.begin(event.site, event.seq, event.kind, event.device, event.queue);
        boolean followed = event.isFollowed();
        for (int i = 0; i < event.transfers.size(); i++) {
            transfer(event, event.transfers.get(i), followed);
        }
        if (event.kind == Kind.COMPUTE) {
            kernel(event, followed);
        }
        for (int i = 0; i < event.deviceCopies.size(); i++) {
            onDevice(event.deviceCopies.get(i));
        }
        for (int i = 0; i < event.unmaps.size(); i++) {
            DataRange unmap = event.unmaps.get(i);
            if (unmap.mapping != null) {
                pending.onDevice(unmap.mapping, aim(unmap, unmap.offset));
            }
        }
    }

    private void transfer(Event event, DataRange transfer, boolean followed) {
        Basis basis = TouchAccesses.basisOf(transfer, followed ? event : null);
        if (basis == Basis.CAPTURED || (unified && event.kind != Kind.MEMCPY)) {
            return;
        }
        if (event.queue != null && basis != Basis.IMPLICIT_SCALAR) {
            gaps.pendingOnHost.set(event.site);
        }
        if (transfer.hostAddress != NULL) {
            aim(transfer, transfer.hostAddress).basis = basis;
            pending.onHost(access);
        }
        if (transfer.mapping != null) {
            aim(transfer, transfer.offset).basis = basis;
            pending.onDevice(transfer.mapping, access);
        }
    }

    private void kernel(Event event, boolean followed) throws IOException {
        Queue queue = event.queue;
        Slots<DataRange> uses = event.uses;
        if (queue != null) {
            races.noteKernel(event.site, queue);
            if (unified) {
                gaps.pendingOnHost.set(event.site);
            }
        }
        if (followed) {
            touches.inKernel(event, access);
            return;
        } else if (queue != null) {
            (uses == null ? gaps.blindKernels : gaps.kernelsByClauses).set(event.site);
        }
        for (int i = 0; uses != null && i < uses.size(); i++) {
            onDevice(uses.get(i));
        }
    }

    private void onDevice(DataRange range) {
        MappedData mapping = range.mapping;
        if (range.bytes > 0 && unified && range.hostAddress != NULL) {
            pending.onHost(aim(range, range.hostAddress));
        } else if (range.bytes > 0 && mapping != null) {
            pending.onDevice(mapping, aim(range, range.offset));
        }
    }

    private Access aim(DataRange range, long start) {
        access.operation = range.operation;
        access.basis = range.basis;
        access.variable = range.variable;
        access.start = start;
        access.end = start + range.bytes;
        return access;
    }

    /** Whether the event brings anything back that the host may be after. */
    public static boolean downloadsResult(Event event, boolean unified) {
        for (int i = 0; i < event.transfers.size() && (!unified || event.kind == Kind.MEMCPY); i++) {
            DataRange transfer = event.transfers.get(i);
            if (transfer.operation == Operation.DOWNLOAD && transfer.basis.compareTo(Basis.ASSUMED) <= 0) {
                return true;
            }
        }
        return false;
    }

    @Override
    public void describe(Fingerprint state) {
        state.require(comingLoss == null);
        pending.describe(state);
        touches.describe(state);
        races.describe(state);
    }

    /** By their pair of sites. */
    public Map<Long, Race> races() {
        return races.bySites();
    }

    /** Whether pending accesses had to be dropped, so that races may have been missed. */
    public boolean overflowed() {
        return pending.overflowed();
    }
}
