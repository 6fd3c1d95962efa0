package acct.formats.model;

import static acct.formats.parquet.Column.NULL;

import acct.formats.dataset.Basis;
import acct.formats.dataset.DatasetBuilder;
import acct.formats.dataset.HealthRow;
import acct.formats.dataset.Kind;
import acct.formats.dataset.MappingRow;
import acct.formats.dataset.Names;
import acct.formats.dataset.ProcessRow;
import acct.formats.dataset.Tables;
import acct.formats.dataset.TransferRow;
import acct.formats.dataset.WaitRow;
import acct.formats.parquet.RowPattern;
import acct.formats.parquet.TableWriter;
import acct.formats.raw.RawHeader;
import acct.formats.raw.SurveyedFile;
import acct.formats.symbols.CodePlace;
import java.io.Closeable;
import java.io.IOException;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Writes one process's large tables. Waits, transfers and mappings belong to the event that is written next. */
public final class ProcessTables implements Closeable {
    private static final int SEQ = Tables.EVENTS.column("seq");
    private static final int KIND = Tables.EVENTS.column("kind");
    private static final int START = Tables.EVENTS.column("start_ns");
    private static final int DURATION = Tables.EVENTS.column("duration_ns");
    private static final int DEVICE_TYPE = Tables.EVENTS.column("device_type");
    static final int FILE = Tables.EVENTS.column("file");
    static final int FUNCTION = Tables.EVENTS.column("function");
    private static final int USES_SEQ = Tables.EVENTS.column("uses_seq");

    private final int process;
    public final Program program;
    private final TableWriter events;
    public final DetailTables details;
    private final long[] kindText = new long[Kind.values().length];
    private final List<Device> devices = new ArrayList<>();
    private final Set<HealthRow> health = new LinkedHashSet<>();
    private final BitSet threads = new BitSet();

    private long seq;
    private int lastSite = -1;
    private long lastQueue = NULL;
    private long mappingIds;
    private long endNs;
    private boolean accelerated;
    private long modelVersion;

    public ProcessTables(DatasetBuilder dataset, int process, Program program) throws IOException {
        this.process = process;
        this.program = program;

        events = dataset.open(Tables.EVENTS, process)
                .varying(SEQ, START, DURATION, USES_SEQ)
                .counting(SEQ);
        details = new DetailTables(dataset, process);
        for (Kind kind : Kind.values()) {
            kindText[kind.ordinal()] = events.textId(KIND, Names.of(kind));
        }
    }

    long textId(int column, @Nullable String text) {
        return events.textId(column, text);
    }

    public Device device(@Nullable String type, long number) {
        for (Device device : devices) {
            if (device.number == number && Objects.equals(device.type, type)) {
                return device;
            }
        }
        Device device =
                new Device(devices.size(), type, number, events.textId(DEVICE_TYPE, type), new PresentTable(this));
        devices.add(device);
        return device;
    }

    public List<Device> devices() {
        return devices;
    }

    /** From here on the process counts as one that runs on a real device. */
    public void noteAccelerator() {
        modelVersion += accelerated ? 0 : 1;
        accelerated = true;
    }

    /** Changes whenever the same call could give other rows than before. */
    public long modelVersion() {
        return modelVersion;
    }

    public void changeModel() {
        modelVersion++;
    }

    public boolean isAccelerated() {
        return accelerated;
    }

    public void event(SiteState site, Kind kind, int thread, long startNs, long durationNs, Device device, long queue)
            throws IOException {
        event(site, pattern(site, kind, thread, device, queue), kind == Kind.COMPUTE, startNs, durationNs, queue);
    }

    public void event(SiteState site, RowPattern pattern, boolean kernel, long startNs, long durationNs, long queue)
            throws IOException {
        seq++;
        events.set(START, startNs);
        events.set(DURATION, durationNs < 0 ? NULL : durationNs);
        events.set(USES_SEQ, kernel ? site.usesSeq : NULL);
        events.endRow(pattern);
        lastSite = site.id;
        lastQueue = queue;
        endNs = Math.max(endNs, startNs + Math.max(durationNs, 0));
    }

    public RowPattern pattern(SiteState site, Kind kind, int thread, Device device, long queue) {
        long what = (long) device.index << 40 | (long) kind.ordinal() << 32 | site.id;
        RowPattern known = events.pattern(what, thread, queue);
        if (known != null) {
            return known;
        } else if (thread >= 0) {
            threads.set(thread);
        }
        int line = site.site.placement.place().line();
        return events.define(
                what,
                thread,
                queue,
                process,
                thread < 0 ? NULL : thread,
                kindText[kind.ordinal()],
                device.typeText,
                device.number,
                queue,
                site.id,
                site.fileText,
                line > 0 ? line : NULL,
                site.functionText);
    }

    /** Lists a kernel's data, unless its site's last list still holds. */
    @SuppressWarnings("ReferenceEquality") // A repeated call brings the same list again.
    public void uses(SiteState site, List<KernelUse> uses) throws IOException {
        if (uses != site.uses) {
            boolean same = KernelUse.same(uses, site.uses);
            site.uses = uses;
            if (!same) {
                site.usesSeq = uses.isEmpty() ? NULL : seq;
                for (int i = 0; i < uses.size(); i++) {
                    details.use(seq, uses.get(i));
                }
            }
        }
    }

    public long nextSeq() {
        return seq;
    }

    /** The last event's site; -1 before the first. */
    public int lastSite() {
        return lastSite;
    }

    public long lastQueue() {
        return lastQueue;
    }

    long newMappingId() {
        return mappingIds++;
    }

    void mapping(MappingRow.Action action, Mapping mapping, Basis basis) throws IOException {
        details.mapping(seq, action, mapping, mapping.start, mapping.size(), basis);
    }

    /** A copy between a host range and its own place in a mapping. */
    public void transfer(
            TransferRow.Direction direction,
            long address,
            long bytes,
            Mapping mapping,
            @Nullable String variable,
            Basis basis)
            throws IOException {
        transfer(
                direction,
                address,
                bytes,
                mapping.id,
                address - mapping.origin,
                variable != null ? variable : mapping.variable,
                basis);
    }

    public void transfer(
            TransferRow.Direction direction,
            long address,
            long bytes,
            long mapping,
            long offset,
            @Nullable String variable,
            Basis basis)
            throws IOException {
        details.transfer(seq, direction, address, bytes, mapping, offset, variable, basis, !accelerated);
    }

    /** A wait by {@code waitingQueue}, or by the host if that is NULL. */
    public void await(long awaited, long waitingQueue, WaitRow.Evidence evidence, @Nullable Site site)
            throws IOException {
        await(awaited, waitingQueue == NULL ? WaitRow.Waiter.HOST : WaitRow.Waiter.QUEUE, waitingQueue, evidence, site);
    }

    public void await(
            long awaited, WaitRow.Waiter waiter, long waitingQueue, WaitRow.Evidence evidence, @Nullable Site site)
            throws IOException {
        details.await(seq, awaited, waiter, waitingQueue, evidence, site);
    }

    /** With a queue's CUDA stream, the program can wait in ways that OpenACC does not see. */
    public void exposeQueue(Device device, long queue, Site site) throws IOException {
        if (queue != NULL && device.exposedQueues.add(queue)) {
            await(queue, WaitRow.Waiter.HOST, NULL, WaitRow.Evidence.UNSEEN, site);
        }
    }

    /** Notes a problem, unless the process has one of this kind already. */
    public void report(HealthRow.Problem problem, long fromNs, String message) {
        if (health.stream().noneMatch(row -> row.problem() == problem && row.site() == null)) {
            health.add(new HealthRow(process, problem, fromNs, message));
        }
    }

    /** Notes a gap at a place, once. The message names no place, so that a report can join the gaps of one reason. */
    public void reportAt(HealthRow.Problem problem, String message, CodePlace place) {
        health.add(new HealthRow(
                process, problem, null, message, null, place.file(), place.hasLine() ? place.line() : null));
    }

    public void reportAt(HealthRow.Problem problem, String message, Site site) {
        health.add(new HealthRow(process, problem, null, message, site.id, null, null));
    }

    public List<HealthRow> health() {
        return List.copyOf(health);
    }

    public long endNs() {
        return endNs;
    }

    public long transferCount() {
        return details.transferCount();
    }

    public ProcessRow summary(SurveyedFile recording) {
        RawHeader header = recording.header();
        return new ProcessRow(
                process,
                header.rank(),
                header.host(),
                header.pid(),
                header.program(),
                Names.of(header.runtime()),
                !accelerated && seq > 0,
                header.startEpochNs(),
                endNs,
                header.exitStatus(),
                threads.cardinality(),
                seq,
                transferCount(),
                header.signal());
    }

    @Override
    public void close() throws IOException {
        try (events;
                details) {
            // Closes both, even if one fails.
        }
    }
}
