package acct.formats.notes.counters;

import acct.formats.dataset.Count;
import acct.formats.dataset.Counter;
import acct.formats.dataset.CounterSetupRow;
import acct.formats.dataset.HealthRow;
import acct.formats.dataset.Pass;
import acct.formats.dataset.PassWriter;
import acct.formats.notes.NoteContext;
import acct.formats.notes.NoteConverter;
import acct.formats.raw.CodeAddress;
import acct.formats.raw.Fields;
import acct.formats.raw.MalformedException;
import acct.formats.raw.Note;
import acct.formats.raw.Operations;
import acct.formats.symbols.CodePlace;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Converts the collector's notes on counters; docs/counters.md gives their fields. */
public final class CounterNotes implements NoteConverter {
    private static final int SETUP = 1;
    private static final int PASS = 2;

    private static final int OF_ANOTHER_THREAD = 1;

    private static final int MISSING = 0;
    private static final int COVERAGE_UNKNOWN = 1;
    private static final int COMPLETE = 2;
    private static final int PARTIAL = 3;
    private static final int REAL = 4;

    private static final Pass.Kind[] KINDS = Pass.Kind.values();

    /** @param reason why it could not be set up at all */
    private record Declared(Counter counter, @Nullable String reason) {}

    /** A counter that never worked gets a row for each region and thread, but not for the many other passes. */
    private static @Nullable Count missing(Declared declared, @Nullable String ownReason, Pass.Kind kind) {
        String reason = ownReason != null ? ownReason : declared.reason();
        boolean wanted = ownReason != null || kind == Pass.Kind.REGION || kind.isWhole();
        return reason != null && wanted ? Count.missing(declared.counter(), null, reason) : null;
    }

    private static Count scaled(Counter counter, long counted, long enabledNs, long runningNs) {
        if (runningNs <= 0) {
            return Count.missing(counter, 0.0, Count.NEVER_SCHEDULED);
        }
        double coverage = Math.min(1, runningNs / (double) Math.max(1, enabledNs));
        return Count.of(counter, Math.max(-Long.MAX_VALUE, Math.round(counted / coverage)), coverage);
    }

    private static Count real(Counter counter, double value) {
        return Double.isFinite(value)
                ? Count.real(counter, value, 1.0)
                : Count.missing(counter, null, "CUPTI gave no number for it");
    }

    private static long whole(Fields fields) throws MalformedException {
        return Math.max(-Long.MAX_VALUE, fields.signed());
    }

    /** A number that is stored plus one, and as 0 if it is not known. */
    private static @Nullable Long optional(Fields fields) throws MalformedException {
        long stored = fields.number();
        return stored <= 0 ? null : stored - 1;
    }

    private static @Nullable Boolean flag(Fields fields) throws MalformedException {
        Long stored = optional(fields);
        return stored == null ? null : stored != 0;
    }

    /** A later release may know more constants; the first stands for those. */
    private static <E> E constant(E[] constants, Fields fields) throws MalformedException {
        long ordinal = fields.number();
        return constants[ordinal >= 0 && ordinal < constants.length ? (int) ordinal : 0];
    }

    private final NoteContext context;
    private final PassWriter writer;
    private final Map<Long, Long> threadsByTid = new HashMap<>();
    private final Map<CodeAddress, CodePlace> places = new HashMap<>();
    private List<Declared> declared = List.of();

    public CounterNotes(NoteContext context) throws IOException {
        this.context = context;
        this.writer = new PassWriter(context.dataset, context.process);
    }

    @Override
    public void take(Note note, Operations at) throws IOException, MalformedException {
        if (note.kind == SETUP) {
            takeSetup(note.fields());
        } else if (note.kind == PASS) {
            takePass(note, at);
        }
    }

    private void takeSetup(Fields fields) throws MalformedException {
        CounterSetupRow setup = new CounterSetupRow(
                context.process,
                CounterSetupRow.Tool.ACCT,
                fields.optionalString(),
                fields.optionalString(),
                optional(fields),
                flag(fields),
                fields.optionalString(),
                flag(fields));
        List<Declared> counters = new ArrayList<>();
        for (int left = fields.count(); left > 0; left--) {
            Counter counter = new Counter(
                    fields.string(),
                    fields.optionalString(),
                    constant(Counter.Scope.values(), fields),
                    constant(Counter.Mode.values(), fields),
                    fields.number() != 0);
            counters.add(new Declared(counter, fields.optionalString()));
        }
        context.counterSetup = setup;
        declared = counters;
    }

    private void takePass(Note note, Operations at) throws IOException, MalformedException {
        Fields fields = note.fields();
        long kind = fields.number();
        if (kind < 0 || kind >= KINDS.length) {
            return; // of a later release
        }
        Pass pass = new Pass(KINDS[(int) kind], fields.optionalString());
        boolean own = (fields.number() & OF_ANOTHER_THREAD) == 0;
        long tid = fields.number();
        long duration = at.toNs(fields.number());
        pass.tid = tid;
        pass.thread = own ? threadsByTid.compute(tid, (any, old) -> (long) at.thread()) : threadsByTid.get(tid);
        pass.startNs = Math.max(0, at.startNs() - duration);
        pass.durationNs = duration;
        pass.nested = optional(fields);
        pass.cpuNs = optional(fields);
        pass.contextSwitches = optional(fields);
        pass.migrations = optional(fields);
        takeCounts(fields, pass);
        takeExpectations(fields, pass);
        locate(pass, note, at);
        if (pass.kind == Pass.Kind.KERNEL) {
            context.report(
                    HealthRow.Problem.SERIALIZED,
                    0,
                    "GPU counters ran the kernels one at a time, some of them repeatedly; record without them for times");
        }
        writer.add(pass);
    }

    private void takeCounts(Fields fields, Pass pass) throws MalformedException {
        for (Declared each : declared.subList(0, fields.below(declared.size() + 1))) {
            Counter counter = each.counter();
            Count count = switch (fields.below(REAL + 1)) {
                case MISSING -> missing(each, fields.optionalString(), pass.kind);
                case COVERAGE_UNKNOWN -> Count.of(counter, whole(fields), null);
                case COMPLETE -> Count.of(counter, whole(fields), 1.0);
                case PARTIAL -> scaled(counter, whole(fields), fields.number(), fields.number());
                default -> real(counter, Double.longBitsToDouble(fields.number()));
            };
            if (count != null) {
                pass.counts.add(count);
            }
        }
    }

    private void takeExpectations(Fields fields, Pass pass) throws MalformedException {
        for (int left = fields.count(); left > 0; left--) {
            String wanted = fields.string();
            double expected = Double.longBitsToDouble(fields.number());
            List<String> names =
                    pass.counts.stream().map(count -> count.counter().name()).toList();
            int index = names.indexOf(Objects.requireNonNullElse(EventName.find(wanted, names), wanted));
            if (index >= 0) {
                pass.counts.set(index, pass.counts.get(index).expecting(expected));
            } else {
                Counter unknown = new Counter(wanted, null, Counter.Scope.UNKNOWN, Counter.Mode.UNKNOWN, false);
                pass.counts.add(Count.missing(
                                unknown, null, "acct_expect names it, but it was not recorded; add it to --counters")
                        .expecting(expected));
            }
        }
    }

    private void locate(Pass pass, Note note, Operations at) {
        boolean ofEvent = pass.kind == Pass.Kind.CONSTRUCT || pass.kind == Pass.Kind.KERNEL;
        if (ofEvent && at.depth() > 0 && context.site() >= 0) {
            pass.seq = context.seq();
            pass.site = (long) context.site();
        }
        CodeAddress caller = note.code.isEmpty() ? null : note.code.get(0);
        CodePlace place = caller == null ? CodePlace.UNKNOWN : places.computeIfAbsent(caller, this::place);
        if (place.hasLine()) {
            pass.file = place.file();
            pass.line = (long) place.line();
        }
    }

    private CodePlace place(CodeAddress caller) {
        List<CodePlace> frames = context.frames(caller);
        CodePlace place = frames.isEmpty() ? CodePlace.UNKNOWN : frames.get(0);
        if (place.hasLine()) {
            context.keepSource(place);
        }
        return place;
    }

    @Override
    public void close() throws IOException {
        writer.close();
    }
}
