package acct.analyzers;

import acct.analyzers.data.DataAnalyzer;
import acct.analyzers.errors.ErrorsAnalyzer;
import acct.analyzers.waits.WaitsAnalyzer;
import acct.formats.dataset.AccessRow;
import acct.formats.dataset.AccessRow.Mode;
import acct.formats.dataset.AccessRow.Side;
import acct.formats.dataset.AccessSiteRow;
import acct.formats.dataset.Basis;
import acct.formats.dataset.CudaCallRow;
import acct.formats.dataset.Dataset;
import acct.formats.dataset.DatasetBuilder;
import acct.formats.dataset.DeviceWorkRow;
import acct.formats.dataset.DirectiveRow;
import acct.formats.dataset.ErrorRow;
import acct.formats.dataset.EventRow;
import acct.formats.dataset.FootprintRow;
import acct.formats.dataset.HealthRow;
import acct.formats.dataset.Kind;
import acct.formats.dataset.Manifest;
import acct.formats.dataset.MappingRow;
import acct.formats.dataset.Names;
import acct.formats.dataset.ProcessRow;
import acct.formats.dataset.SiteRow;
import acct.formats.dataset.Tables;
import acct.formats.dataset.TransferRow;
import acct.formats.dataset.WaitRow;
import acct.formats.dataset.WaitRow.Evidence;
import com.google.common.jimfs.Configuration;
import com.google.common.jimfs.Jimfs;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/**
 * Writes the dataset of one process into memory, event by event. Each event has the site of its line in "app.c".
 * It knows no rules: a test says what is mapped and copied.
 */
public final class TraceBuilder {
    public static final String FILE = "app.c";

    private final List<EventRow> events = new ArrayList<>();
    private final List<TransferRow> transfers = new ArrayList<>();
    private final List<MappingRow> mappings = new ArrayList<>();
    private final List<WaitRow> waits = new ArrayList<>();
    private final List<AccessRow> accesses = new ArrayList<>();
    private final List<FootprintRow> footprints = new ArrayList<>();
    private final List<DeviceWorkRow> work = new ArrayList<>();
    private final List<CudaCallRow> cudaCalls = new ArrayList<>();
    private final List<ErrorRow> errors = new ArrayList<>();
    private final List<HealthRow> health = new ArrayList<>();
    private final Map<String, SiteRow> sites = new LinkedHashMap<>();
    private final Map<String, AccessSiteRow> accessSites = new LinkedHashMap<>();
    private final List<DirectiveRow> directives = new ArrayList<>();

    private String runtime = "gcc";
    private boolean onGpu;
    private Integer exitStatus = 0;
    private long thread;
    private long device;
    private long nowNs;
    private long nextAddress = 1 << 20;
    private long nextMapping;

    /** Some bytes of a variable. */
    public static final class Data {
        private final String name;
        private final Data whole;
        private final long address;
        private final long bytes;
        private long mapping = -1;

        private Data(String name, Data whole, long address, long bytes) {
            this.name = name;
            this.whole = whole == null ? this : whole;
            this.address = address;
            this.bytes = bytes;
        }

        public Data part(long offset, long length) {
            return new Data(name, whole, address + offset, length);
        }

        /** The same bytes, to be mapped beside their first mapping. */
        public Data anew() {
            return new Data(name, null, address, bytes);
        }

        private long offset() {
            return address - whole.address;
        }
    }

    public Data data(String name, long bytes) {
        nextAddress += bytes + 4096;
        return new Data(name, null, nextAddress - bytes, bytes);
    }

    public TraceBuilder onGpu(String itsRuntime) {
        runtime = itsRuntime;
        onGpu = true;
        return this;
    }

    /** Null for a process that was killed. */
    public TraceBuilder exitStatus(Integer status) {
        exitStatus = status;
        return this;
    }

    public TraceBuilder thread(long number) {
        thread = number;
        return this;
    }

    public TraceBuilder device(long number) {
        device = number;
        return this;
    }

    /** Lets time pass in the host's own code. */
    public TraceBuilder pause(long ns) {
        nowNs += ns;
        return this;
    }

    public long nowNs() {
        return nowNs;
    }

    public TraceBuilder problem(HealthRow.Problem problem, String message) {
        return add(new HealthRow(0, problem, nowNs, message));
    }

    public TraceBuilder add(HealthRow row) {
        health.add(row);
        return this;
    }

    // The events. Each is synchronous, and takes a microsecond, unless told otherwise.

    public TraceBuilder kernel(int line) {
        return event(line, Kind.COMPUTE, "parallel loop");
    }

    public TraceBuilder enter(int line) {
        return event(line, Kind.ENTER_DATA, "enter data");
    }

    public TraceBuilder exit(int line) {
        return event(line, Kind.EXIT_DATA, "exit data");
    }

    public TraceBuilder update(int line) {
        return event(line, Kind.UPDATE, "update");
    }

    /** A wait directive; {@link #waitsFor} says for what. */
    public TraceBuilder await(int line) {
        return event(line, Kind.WAIT, "wait");
    }

    public TraceBuilder event(int line, Kind kind, String construct) {
        SiteRow site = sites.computeIfAbsent(line + construct, any -> site(line, construct));
        events.add(new EventRow(
                0,
                events.size(),
                thread,
                kind,
                nowNs,
                1000L,
                onGpu ? "nvidia" : "host",
                device,
                null,
                site.site(),
                null,
                null,
                null,
                null));
        nowNs += 1000;
        return this;
    }

    private SiteRow site(int line, String construct) {
        directives.add(new DirectiveRow(FILE, line, line, line, "main", construct, construct, true));
        return new SiteRow(
                sites.size(),
                construct,
                FILE,
                line,
                "main",
                SiteRow.Status.EXACT,
                null,
                null,
                null,
                null,
                FILE,
                line,
                null,
                null,
                null);
    }

    // What the last event does.

    private EventRow last() {
        return events.get(events.size() - 1);
    }

    private TraceBuilder change(Long durationNs, Long queue, Long usesSeq) {
        EventRow old = last();
        events.set(
                (int) old.seq(),
                new EventRow(
                        0,
                        old.seq(),
                        old.thread(),
                        old.kind(),
                        old.startNs(),
                        durationNs,
                        old.deviceType(),
                        old.device(),
                        queue,
                        old.site(),
                        null,
                        null,
                        null,
                        usesSeq));
        return this;
    }

    public TraceBuilder async(long queue) {
        return change(last().durationNs(), queue, last().usesSeq());
    }

    /** Null if it never ends. */
    public TraceBuilder takes(Long ns) {
        nowNs = last().startNs() + (ns == null ? 0 : ns);
        return change(ns, last().queue(), last().usesSeq());
    }

    /** For all queues, if none is given. Call it after {@link #async}. */
    public TraceBuilder waitsFor(long... queues) {
        return waitsFor(Evidence.RECORDED, queues);
    }

    public TraceBuilder waitsFor(Evidence evidence, long... queues) {
        Long waiter = last().queue();
        for (int i = 0; i < Math.max(1, queues.length); i++) {
            waits.add(new WaitRow(
                    0,
                    last().seq(),
                    queues.length == 0 ? null : queues[i],
                    waiter == null ? WaitRow.Waiter.HOST : WaitRow.Waiter.QUEUE,
                    waiter,
                    evidence,
                    last().site()));
        }
        return this;
    }

    public TraceBuilder maps(Data data) {
        data.whole.mapping = nextMapping++;
        return mapping(MappingRow.Action.MAP, data, null);
    }

    public TraceBuilder unmaps(Data data) {
        return mapping(MappingRow.Action.UNMAP, data, null);
    }

    /** A clause that may write. */
    public TraceBuilder uses(Data data) {
        return uses(data, MappingRow.Access.UNKNOWN);
    }

    public TraceBuilder uses(Data data, MappingRow.Access access) {
        return change(last().durationNs(), last().queue(), last().seq()).mapping(MappingRow.Action.USE, data, access);
    }

    public TraceBuilder copiesOnDevice(Data from, Data to) {
        return mapping(MappingRow.Action.COPY_FROM, from, null).mapping(MappingRow.Action.COPY_TO, to, null);
    }

    private TraceBuilder mapping(MappingRow.Action action, Data data, MappingRow.Access access) {
        mappings.add(new MappingRow(
                0,
                last().seq(),
                action,
                data.whole.mapping,
                data.offset(),
                data.bytes,
                data.address,
                data.name,
                Basis.CERTAIN,
                access));
        return this;
    }

    public TraceBuilder uploads(Data data) {
        return copies(TransferRow.Direction.UPLOAD, data, Basis.CERTAIN);
    }

    public TraceBuilder downloads(Data data) {
        return copies(TransferRow.Direction.DOWNLOAD, data, Basis.CERTAIN);
    }

    public TraceBuilder copies(TransferRow.Direction direction, Data data, Basis basis) {
        transfers.add(new TransferRow(
                0,
                last().seq(),
                direction,
                data.bytes,
                data.address,
                data.whole.mapping,
                data.offset(),
                data.name,
                !onGpu,
                basis));
        return this;
    }

    /** The last event's kernel or copy, as the device timed it; a library's, if it has a name. */
    public TraceBuilder timed(DeviceWorkRow.Kind kind, long startNs, long durationNs, String library) {
        EventRow event = last();
        Long queue = library == null ? event.queue() : null;
        work.add(new DeviceWorkRow(
                0,
                event.seq(),
                library == null ? event.site() : null,
                kind,
                startNs,
                durationNs,
                device,
                queue,
                library != null ? 99 : queue == null ? 0 : queue + 2,
                event.startNs(),
                event.durationNs(),
                1L << 20,
                false,
                library,
                1L,
                100L));
        return this;
    }

    // What `acct cc` and MPI add.

    /** The last event's kernel touches the data. */
    public TraceBuilder touches(Mode mode, Data data) {
        return touches(mode, data, data.bytes, data.bytes);
    }

    /** The same, in blocks that are a stride apart. */
    public TraceBuilder touches(Mode mode, Data data, long block, long stride) {
        long seq = last().seq();
        if (accesses.isEmpty()
                || accesses.get(accesses.size() - 1).seq() < seq
                || accesses.get(accesses.size() - 1).actor().precedesEvent()) {
            accesses.add(new AccessRow(
                    0,
                    seq,
                    AccessRow.Actor.KERNEL,
                    Side.DEVICE,
                    Mode.FOLLOWED,
                    null,
                    0,
                    0,
                    null,
                    0,
                    null,
                    null,
                    null,
                    null,
                    Basis.CERTAIN));
        }
        Long footprint = block == data.bytes ? null : (long) footprints.size();
        if (footprint != null) {
            footprints.add(new FootprintRow(
                    0, seq, footprint, data.address, block, (data.bytes - block) / stride + 1, stride));
        }
        Long mapping = data.whole.mapping < 0 ? null : data.whole.mapping;
        accesses.add(new AccessRow(
                0,
                seq,
                AccessRow.Actor.KERNEL,
                Side.DEVICE,
                mode,
                accessSite(
                        sites.values().stream()
                                .toList()
                                .get((int) last().site())
                                .line(),
                        null),
                data.address,
                data.bytes,
                footprint,
                8,
                mapping,
                data.offset(),
                null,
                data.name,
                Basis.CERTAIN));
        return this;
    }

    /** Host code before the next event. */
    public TraceBuilder host(int line, Mode mode, Data data) {
        return beforeNext(AccessRow.Actor.HOST, mode, accessSite(line, null), data, null, data.name);
    }

    /** An MPI call before the next event; a blocking one has no request. */
    public TraceBuilder mpi(int line, String routine, Mode mode, Data data, Long request) {
        return beforeNext(AccessRow.Actor.MPI, mode, accessSite(line, routine), data, request, data.name);
    }

    /** Host code that was not built by `acct cc`. */
    public TraceBuilder unseen(String function) {
        return beforeNext(AccessRow.Actor.HOST, Mode.UNSEEN, null, new Data("", null, 0, 0), null, function);
    }

    private TraceBuilder beforeNext(AccessRow.Actor actor, Mode mode, Long site, Data data, Long request, String name) {
        accesses.add(new AccessRow(
                0,
                events.size(),
                actor,
                Side.HOST,
                mode,
                site,
                data.address,
                data.bytes,
                null,
                8,
                null,
                null,
                request,
                name,
                Basis.CERTAIN));
        return this;
    }

    private long accessSite(int line, String routine) {
        return accessSites
                .computeIfAbsent(
                        line + " " + routine,
                        any -> new AccessSiteRow(0, accessSites.size(), FILE, line, "main", routine))
                .accessSite();
    }

    // CUDA and errors.

    public TraceBuilder cuda(int line, CudaCallRow.Action action, long stream, Long handle) {
        String kernel = action == CudaCallRow.Action.LAUNCH ? "kernel" + line : null;
        cudaCalls.add(new CudaCallRow(
                0,
                thread,
                nowNs,
                nowNs + 1,
                action,
                "cuCall",
                kernel,
                1L,
                stream,
                handle,
                null,
                FILE,
                (long) line,
                "main"));
        return pause(1000);
    }

    /** A fatal error in the last event, which never ends; outside any, if there is none. */
    public TraceBuilder fails(ErrorRow.Cause cause, Data about) {
        EventRow event = events.isEmpty() ? null : takes(null).last();
        errors.add(new ErrorRow(
                0,
                errors.size(),
                0,
                nowNs + 1,
                event == null ? null : event.seq(),
                event == null ? null : (int) event.site(),
                ErrorRow.Source.RUNTIME,
                "runtime",
                cause,
                null,
                "it failed",
                true,
                false,
                1,
                null,
                about == null ? null : about.address,
                about == null ? null : about.bytes,
                null,
                null,
                null));
        return exitStatus(1);
    }

    public Run run() throws IOException {
        Path folder = Jimfs.newFileSystem(Configuration.unix()).getPath("/run.acct");
        int threads = (int) events.stream().map(EventRow::thread).distinct().count();
        try (DatasetBuilder builder = new DatasetBuilder(folder)) {
            builder.write(
                    Tables.PROCESSES,
                    List.of(new ProcessRow(
                            0,
                            null,
                            null,
                            null,
                            null,
                            runtime,
                            !onGpu,
                            null,
                            nowNs,
                            exitStatus,
                            threads,
                            events.size(),
                            transfers.size())));
            builder.write(Tables.SITES, sites.values());
            builder.write(Tables.DIRECTIVES, directives);
            builder.write(Tables.HEALTH, health);
            builder.write(Tables.EVENTS, 0, events);
            builder.write(Tables.TRANSFERS, 0, transfers);
            builder.write(Tables.MAPPINGS, 0, mappings);
            builder.write(Tables.WAITS, 0, waits);
            builder.write(Tables.ACCESSES, 0, accesses);
            builder.write(Tables.ACCESS_SITES, 0, accessSites.values());
            builder.write(Tables.FOOTPRINTS, 0, footprints);
            builder.write(Tables.DEVICE_WORK, 0, work);
            builder.write(Tables.CUDA_CALLS, 0, cudaCalls);
            builder.write(Tables.ERRORS, 0, errors);
            builder.publish(new Manifest("test", List.of(), null, Tables.names(), List.of("errors"), Map.of()));
        }
        return new Run(Dataset.open(folder));
    }

    public Report report(Analyzer... analyzers) throws IOException {
        return Report.of(run(), List.of(analyzers), Baseline.empty());
    }

    /** A check's findings, such as "error 12 after 11": the severity, the line, and the earlier lines. */
    public List<String> findings(Check check) throws IOException {
        return report(analyzerOf(check)).findings().stream()
                .filter(finding -> finding.check() == check)
                .map(finding ->
                        Names.of(finding.severity()) + " " + finding.location().line()
                                + finding.related().stream()
                                        .filter(place -> place.role().equals("earlier"))
                                        .map(place -> " after " + place.line())
                                        .collect(Collectors.joining()))
                .toList();
    }

    /** What the check could not see, with the places. */
    public List<String> gaps(Check check) throws IOException {
        return report(analyzerOf(check)).skipped().stream()
                .filter(gap -> gap.check() == null || gap.check() == check)
                .map(Skipped::describe)
                .toList();
    }

    private static Analyzer analyzerOf(Check check) {
        return switch (check.analyzer()) {
            case "waits" -> new WaitsAnalyzer(false);
            case "data" -> new DataAnalyzer(false);
            default -> new ErrorsAnalyzer();
        };
    }
}
