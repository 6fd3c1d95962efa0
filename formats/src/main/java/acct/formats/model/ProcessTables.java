package acct.formats.model;

import static acct.formats.parquet.Column.NULL;

import acct.formats.dataset.DatasetBuilder;
import acct.formats.dataset.HealthRow;
import acct.formats.dataset.Kind;
import acct.formats.dataset.Names;
import acct.formats.dataset.ProcessRow;
import acct.formats.dataset.Tables;
import acct.formats.dataset.WaitRow;
import acct.formats.parquet.RowPattern;
import acct.formats.parquet.TableWriter;
import acct.formats.raw.RawHeader;
import acct.formats.raw.SurveyedFile;
import acct.formats.symbols.CodePlace;
import java.io.IOException;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Writes one process's large tables. Waits, transfers and mappings belong to the event that is written next. */
public final class ProcessTables extends DetailTables {
    private static final int SEQ = Tables.EVENTS.column("seq");
    private static final int KIND = Tables.EVENTS.column("kind");
    private static final int START = Tables.EVENTS.column("start_ns");
    private static final int DURATION = Tables.EVENTS.column("duration_ns");
    private static final int DEVICE_TYPE = Tables.EVENTS.column("device_type");
    static final int FILE = Tables.EVENTS.column("file");
    static final int FUNCTION = Tables.EVENTS.column("function");
    private static final int USES_SEQ = Tables.EVENTS.column("uses_seq");

    public final Program program;
    private final TableWriter events;
    private final long[] kindText = new long[Kind.values().length];
    private final List<Device> devices = new ArrayList<>();
    private final Set<HealthRow> health = new LinkedHashSet<>();
    private final BitSet threads = new BitSet();

    // Of the announced event, or else of the last one.
    public int currentSite = -1;
    public long currentQueue = NULL;

    /** Whether an event has been announced, and is not written yet. */
    public boolean pending;

    private long mappingIds;
    private long endNs;
    private long modelVersion;

    public ProcessTables(DatasetBuilder dataset, int process, Program program) throws IOException {
        super(dataset, process);
        this.program = program;

        events = dataset.open(Tables.EVENTS, process)
                .varying(SEQ, START, DURATION, USES_SEQ)
                .counting(SEQ);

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
        currentSite = site.id;
        currentQueue = queue;
        pending = false;
        endNs = Math.max(endNs, startNs + Math.max(durationNs, 0));
    }

    /** Makes an event the current one while the rows that come before it are written. */
    public void announce(SiteState site, long queue) {
        currentSite = site.id;
        currentQueue = queue;
        pending = true;
    }

    /** -1 before the first event. */
    public long currentSeq() {
        return pending ? seq : seq - 1;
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

    long newMappingId() {
        return mappingIds++;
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
        try (events) {
            super.close();
        }
    }
}
