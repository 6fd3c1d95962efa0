package acct.formats.notes.errors;

import acct.formats.dataset.FrameRow;
import acct.formats.dataset.HealthRow;
import acct.formats.dataset.RowWriter;
import acct.formats.dataset.Tables;
import acct.formats.notes.NoteContext;
import acct.formats.notes.NoteConverter;
import acct.formats.raw.Fields;
import acct.formats.raw.MalformedException;
import acct.formats.raw.Note;
import acct.formats.raw.Operations;
import acct.formats.symbols.CodePlace;
import com.carrotsearch.hppc.IntObjectHashMap;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Converts the notes of the errors topic, as docs/errors.md defines them. */
public final class ErrorNotes implements NoteConverter {
    /** The ordinal is the number in raw files. */
    private enum NoteKind {
        MESSAGE,
        SIGNAL,
        EXIT,
        SCRIPT,
        SCRIPTED,
        CUPTI,
        CUDA_SITE,
        CUDA_CALL,
        CUDA_FAILURE,
        KERNEL_FAULT,
        NO_MEMORY
    }

    private static final NoteKind[] KINDS = NoteKind.values();

    private final NoteContext context;
    private final CudaCalls cuda;
    private final RowWriter scriptEvents;
    private final Failures failures = new Failures();
    private final IntObjectHashMap<List<Frame>> scripts = new IntObjectHashMap<>();
    private long lastScripted = -1;

    public ErrorNotes(NoteContext context) throws IOException {
        this.context = context;
        this.cuda = new CudaCalls(context);
        this.scriptEvents = new RowWriter(context.dataset, Tables.SCRIPT_EVENTS, context.process);
    }

    @Override
    public void take(Note note, Operations at) throws IOException, MalformedException {
        if (note.kind >= KINDS.length) {
            return;
        }
        Fields fields = note.fields();
        switch (KINDS[note.kind]) {
            case MESSAGE -> add(Failure.ofMessage(fields), frames(note), at);
            case SIGNAL -> add(Failure.ofSignal(fields), frames(note), at);
            case EXIT -> add(Failure.ofExit(fields.below(256)), frames(note), at);
            case SCRIPT -> scripts.put(at.thread(), readScript(fields));
            case SCRIPTED -> writeScriptEvent(at);
            case CUPTI -> noteCupti(fields.optionalString(), at);
            case CUDA_SITE -> cuda.define(note);
            case CUDA_CALL -> cuda.take(fields, at, script(at));
            case CUDA_FAILURE -> addCudaFailure(fields, at);
            case KERNEL_FAULT -> addFault(note, at);
            case NO_MEMORY -> add(Failure.ofRefusal(fields.number()), List.of(), at);
        }
    }

    private List<Frame> frames(Note note) {
        return Frame.of(note.code, null, context);
    }

    private List<Frame> script(Operations at) {
        return scripts.getOrDefault(at.thread(), List.of());
    }

    private static List<Frame> readScript(Fields fields) throws MalformedException {
        List<Frame> frames = new ArrayList<>();
        for (int left = fields.count(); left > 0; left--) {
            String file = fields.string();
            String function = fields.string();
            int line = (int) fields.number();
            CodePlace place = new CodePlace(file.isEmpty() ? null : file, line, function.isEmpty() ? null : function);
            frames.add(new Frame(FrameRow.Owner.SCRIPT, place, null));
        }
        return frames;
    }

    private void writeScriptEvent(Operations at) throws IOException {
        CodePlace place = Frame.innermost(script(at)).place();
        if (context.seq() > lastScripted && place.hasLine()) {
            lastScripted = context.seq();
            scriptEvents.number(context.process).number(lastScripted);
            scriptEvents
                    .text(place.file())
                    .number(place.line())
                    .text(place.function())
                    .end();
        }
    }

    private void noteCupti(@Nullable String problem, Operations at) {
        if (problem != null) {
            context.report(HealthRow.Problem.NO_CUPTI, at.startNs(), "CUDA calls were not recorded: " + problem);
        }
    }

    private void addCudaFailure(Fields fields, Operations at) throws MalformedException {
        CudaCalls.Site site = cuda.failed(fields.number(), at.thread());
        Failure failure = Failure.ofCuda(site.function(), (int) fields.number(), fields.number());
        failure.teardown = site.teardown();
        add(failure, site.frames(), at);
    }

    /** The code is that of the host's functions with the kernel's name, not a stack. Static ones can share a name. */
    private void addFault(Note note, Operations at) throws MalformedException {
        Failure failure = Failure.ofDump(note.fields().optionalString());
        List<Frame> twin = note.code.size() == 1 ? frames(note) : List.of();
        failure.frames = twin.isEmpty() ? twin : List.of(twin.get(twin.size() - 1));
        failure.thread = at.thread();
        failure.timeNs = at.startNs();
        failures.add(failure);
    }

    private void add(Failure failure, List<Frame> frames, Operations at) {
        failure.frames = Stream.concat(script(at).stream(), frames.stream()).toList();
        failure.thread = at.thread();
        failure.timeNs = at.startNs();
        if (at.depth() > 0 && context.site() >= 0) {
            failure.seq = context.seq();
            failure.site = context.site();
        }
        failures.add(failure);
    }

    @Override
    public void close() throws IOException {
        try (cuda;
                scriptEvents) {
            failures.write(context);
        }
    }
}
