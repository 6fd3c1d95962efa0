package acct.formats.notes.accesses;

import static acct.formats.parquet.Column.NULL;

import acct.formats.dataset.AccessRow.Actor;
import acct.formats.dataset.AccessRow.Mode;
import acct.formats.dataset.AccessRow.Side;
import acct.formats.dataset.Basis;
import acct.formats.dataset.HealthRow.Problem;
import acct.formats.dataset.RowWriter;
import acct.formats.dataset.Tables;
import acct.formats.dataset.footprints.ByteSet;
import acct.formats.dataset.footprints.Footprints;
import acct.formats.model.DeviceModel;
import acct.formats.model.DeviceModel.Part;
import acct.formats.notes.NoteContext;
import acct.formats.notes.NoteConverter;
import acct.formats.raw.Fields;
import acct.formats.raw.MalformedException;
import acct.formats.raw.Note;
import acct.formats.raw.Operations;
import acct.formats.source.Directive;
import acct.formats.symbols.CodePlace;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** Turns one process's notes from `acct cc` and from MPI into rows. docs/exact-checking.md defines the notes. */
public final class AccessNotes implements NoteConverter {
    private static final int LARGEST_SCALAR = 16;

    // These four are in the order of the collector's.
    private enum What {
        RANGES,
        ACCESS,
        CALL,
        UNSEEN,
        RELEASE,
        DECLARED,
        MPI_BUFFER,
        MPI_DONE,
        DEVICE_POINTERS,
        HOOKED,
        GAP
    }

    private enum Segment {
        BETWEEN_CALLS,
        BEFORE_THIS_CALL,
        IN_KERNEL
    }

    private enum Unseen {
        CODE,
        IN_HOST_DATA,
        THREADS,
        HEAP,
        HANDLER,
        READS
    }

    private enum Gap {
        OTHER_THREAD(Problem.UNINSTRUMENTED, "other host threads touched mapped data, and are not followed"),
        MPI_ROUTINE(Problem.UNFOLLOWED_MPI, MpiNotes.UNFOLLOWED),
        MPI_LIBRARY(
                Problem.UNFOLLOWED_MPI, "the MPI library is not one that acct knows, so its calls are not followed"),
        MPI_BEFORE_OPENACC(Problem.UNFOLLOWED_MPI, "an MPI request from before the first OpenACC call is not followed");

        final Problem problem;
        final String message;

        Gap(Problem problem, String message) {
            this.problem = problem;
            this.message = message;
        }
    }

    private final NoteContext context;
    private final DeviceModel model;
    private final AccessWriter out;
    private final RowWriter ranges;
    private final MpiNotes mpi;
    private final Footprints footprints = new Footprints();
    private boolean kernelsKeepMemory;

    /** Some of the last kernel's accesses are those of host code. */
    private boolean interrupted;

    public AccessNotes(NoteContext context) throws IOException {
        this.context = context;
        model = context.deviceModel();
        out = new AccessWriter(context);
        ranges = new RowWriter(context.dataset, Tables.FOOTPRINTS, context.process);
        mpi = new MpiNotes(out, model);
    }

    @Override
    public void take(Note note, Operations at) throws IOException, MalformedException {
        if (note.kind < 0 || note.kind >= What.values().length) {
            return;
        }
        Fields fields = note.fields();
        // What the host did before a call is noted inside it.
        long seq = out.moveTo(at.depth() > 0 ? model.callSeq() : context.seq() + 1);
        switch (What.values()[note.kind]) {
            case RANGES -> define(fields, seq);
            case ACCESS -> access(note, fields);
            case CALL -> call(fields.number() != 0, !fields.hasMore() || fields.number() != 0);
            case UNSEEN -> unseen(choice(fields, Segment.values()), choice(fields, Unseen.values()), fields.string());
            case RELEASE -> release(note, range(fields));
            case DECLARED -> declared(range(fields), range(fields), fields.string());
            case MPI_BUFFER -> mpi.buffer(note, fields, at.thread());
            case MPI_DONE -> mpi.done(fields.number());
            case HOOKED -> hooked(note);
            case GAP -> {
                Gap gap = choice(fields, Gap.values());
                out.gap(gap.problem, gap.message, note);
            }
            case DEVICE_POINTERS -> {
                for (int entry = 0; fields.hasMore(); entry++) {
                    model.locate(entry, fields.number());
                }
            }
        }
    }

    private static <E> E choice(Fields fields, E[] values) throws MalformedException {
        return values[fields.below(values.length)];
    }

    static Part range(Fields fields) throws MalformedException {
        long address = fields.number();
        long bytes = fields.number();
        if (!Footprints.isRange(address, bytes)) {
            throw new MalformedException();
        }
        return Part.outside(address, address + bytes, null, Basis.CERTAIN);
    }

    private void define(Fields fields, long seq) throws IOException, MalformedException {
        long id = fields.number();
        long address = 0;
        for (int left = fields.count(); left > 0; left--) {
            address += fields.signed();
            long bytes = fields.number();
            long blocks = fields.number();
            long stride = blocks > 1 ? fields.number() : bytes;
            if (id < 0 || !footprints.add(id, address, bytes, blocks, stride)) {
                throw new MalformedException();
            }
            ranges.number(context.process)
                    .number(seq)
                    .number(id)
                    .number(address)
                    .number(bytes);
            ranges.number(blocks).number(stride).end();
        }
    }

    private void access(Note note, Fields fields) throws IOException, MalformedException {
        boolean kernel = choice(fields, Segment.values()) == Segment.IN_KERNEL;
        Mode mode = Mode.values()[fields.below(Mode.ATOMIC_UPDATE.ordinal() + 1)];
        long element = fields.number();
        long id = fields.number();
        Footprints.Footprint footprint = footprints.get(id);
        if (footprint == null || footprint.count() != fields.number()) {
            throw new MalformedException();
        }
        AccessWriter.Site site = out.site(note, null, model);
        mode = settle(mode, site.directive(), kernel);
        if (!kernel) {
            out.add(
                    Actor.HOST,
                    Side.HOST,
                    mode,
                    site,
                    Part.outside(footprint.start, footprint.end, null, model.basis()),
                    id,
                    element,
                    NULL);
            return;
        }
        // Without the source, this could be the end of a reduction.
        boolean unsure =
                mode == Mode.WRITE && !model.knowsDirective() && footprint.end - footprint.start <= LARGEST_SCALAR;
        for (long from = footprint.start; from < footprint.end; ) {
            Part part = model.kernelPart(from, footprint.end);
            if (part.basis() != Basis.CAPTURED) {
                boolean assumed = unsure || interrupted || (kernelsKeepMemory && part.mapping() == NULL);
                out.add(
                        Actor.KERNEL,
                        Side.DEVICE,
                        mode,
                        site,
                        assumed ? part.atBest(Basis.ASSUMED) : part,
                        id,
                        element,
                        NULL);
            }
            from = part.end() < footprint.end ? footprints.set(footprint).next(part.end()) : ByteSet.NONE;
        }
    }

    /** The hooks see only the load of a floating-point atomic update, and a reduction as a plain load and store. */
    private static Mode settle(Mode mode, @Nullable Directive directive, boolean kernel) {
        if (directive == null) {
            return mode;
        } else if (directive.name().startsWith("atomic")) {
            boolean updates = !directive.text().matches("(?is)atomic\\W+(read|write)\\b.*");
            return mode == Mode.ATOMIC_READ && updates ? Mode.ATOMIC_UPDATE : mode;
        }
        return !kernel ? mode : mode == Mode.WRITE ? Mode.ATOMIC_WRITE : mode == Mode.READ ? Mode.ATOMIC_READ : mode;
    }

    private void hooked(Note note) {
        // A site without a routine shows the build, even if the process dies before its first access.
        out.site(note, null, model);
        for (CodePlace place : model.cpuBranches()) {
            context.reportAt(Problem.UNINSTRUMENTED, "only the branch for GCC on a CPU was checked", place);
        }
    }

    private void call(boolean followed, boolean callerHasHooks) throws IOException {
        interrupted = false;
        if (!callerHasHooks) {
            model.reportAtCall(Problem.UNINSTRUMENTED, "some directives are in files that `acct cc` did not build");
        }
        if (followed) {
            out.mark(Actor.CLAUSE, Side.DEVICE, Mode.FOLLOWED, null);
        }
        for (Part part : model.absent()) {
            out.add(
                    Actor.CLAUSE,
                    Side.DEVICE,
                    model.isDeclared(part) ? Mode.DECLARE : model.isPointer(part) ? Mode.ATTACH : Mode.ABSENT,
                    null,
                    part,
                    NULL,
                    0,
                    NULL);
        }
        for (Part part : model.attached()) {
            out.add(Actor.CLAUSE, Side.DEVICE, Mode.ATTACH, null, part, NULL, 0, NULL);
        }
    }

    private void unseen(Segment segment, Unseen what, String name) throws IOException {
        Mode mode = what == Unseen.READS ? Mode.UNSEEN_READ : Mode.UNSEEN;
        if (what == Unseen.HEAP) {
            kernelsKeepMemory = true;
        } else if (what == Unseen.HANDLER) {
            interrupted = true;
        } else if (segment == Segment.IN_KERNEL) {
            out.mark(Actor.KERNEL, Side.DEVICE, mode, name);
        } else {
            out.mark(Actor.HOST, Side.HOST, what == Unseen.THREADS ? Mode.UNFOLLOWED : mode, name);
            if (what == Unseen.IN_HOST_DATA || model.hasGivenOutAddresses()) {
                out.mark(Actor.HOST, Side.DEVICE, mode, name);
            }
        }
    }

    private void release(Note note, Part part) throws IOException {
        if (!note.code.isEmpty()) {
            out.add(
                    Actor.HOST,
                    Side.HOST,
                    Mode.FREE,
                    out.site(note, null, model),
                    part.atBest(model.basis()),
                    NULL,
                    0,
                    NULL);
        }
        out.add(Actor.HOST, Side.HOST, Mode.RELEASE, null, part, NULL, 0, NULL);
        model.release(part);
    }

    private void declared(Part variable, Part array, String symbol) throws IOException {
        if (array.start() == 0) {
            out.add(Actor.HOST, Side.DEVICE, Mode.DECLARE, null, model.declare(variable, symbol), NULL, 0, NULL);
        } else {
            model.declareAllocated(variable, array);
            out.add(Actor.HOST, Side.DEVICE, Mode.ATTACH, null, variable, NULL, 0, NULL);
        }
    }

    @Override
    public void close() throws IOException {
        try (out;
                ranges) {
            // Closes both, even if one fails.
        }
    }
}
