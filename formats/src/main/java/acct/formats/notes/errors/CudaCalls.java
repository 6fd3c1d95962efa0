package acct.formats.notes.errors;

import static acct.formats.parquet.Column.NULL;

import acct.formats.dataset.CudaCallRow.Action;
import acct.formats.dataset.RowWriter;
import acct.formats.dataset.Tables;
import acct.formats.notes.NoteContext;
import acct.formats.raw.Fields;
import acct.formats.raw.MalformedException;
import acct.formats.raw.Note;
import acct.formats.raw.Operations;
import acct.formats.symbols.CodePlace;
import com.carrotsearch.hppc.LongObjectHashMap;
import java.io.Closeable;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Writes one process's CUDA calls, and knows the stacks that they came from. */
final class CudaCalls implements Closeable {
    private static final Action[] ACTIONS = Action.values();
    /** Follows the actions in raw files: a call that can block has begun. */
    private static final int BLOCK = 8;

    private static final Site LOST = new Site("a CUDA call", null, false, List.of(), Frame.UNKNOWN);

    private final NoteContext context;
    private final RowWriter rows;
    private final LongObjectHashMap<Site> sites = new LongObjectHashMap<>();
    private final Map<Integer, Call> blocked = new TreeMap<>();

    record Site(String function, @Nullable String kernel, boolean teardown, List<Frame> frames, Frame caller) {}

    private record Call(Site site, Frame caller, long startNs, long context, long stream, long handle, long bytes) {}

    CudaCalls(NoteContext context) throws IOException {
        this.context = context;
        this.rows = new RowWriter(context.dataset, Tables.CUDA_CALLS, context.process);
    }

    void define(Note note) throws MalformedException {
        Fields fields = note.fields();
        String function = fields.string().replaceFirst("(_v\\d+|_pt..)+$", "");
        String kernel = fields.optionalString();
        List<Frame> frames = Frame.of(note.code, kernel, context);
        Frame caller = Frame.innermost(frames);
        context.keepSource(caller.place());
        sites.put(fields.number(), new Site(function, kernel, fields.number() != 0, frames, caller));
    }

    /** The site of a call that has returned an error. */
    Site failed(long id, int thread) {
        blocked.remove(thread);
        return sites.getOrDefault(id, LOST);
    }

    void take(Fields fields, Operations at, List<Frame> script) throws IOException, MalformedException {
        Site site = sites.getOrDefault(fields.number(), LOST);
        int action = fields.below(Integer.MAX_VALUE);
        Call begun = blocked.remove(at.thread());
        Call call = new Call(
                site,
                script.isEmpty() ? site.caller : Frame.innermost(script),
                begun == null || action == BLOCK ? at.startNs() : begun.startNs,
                fields.number(),
                fields.number(),
                fields.number(),
                fields.number());
        if (action == BLOCK) {
            blocked.put(at.thread(), call);
        } else if (action < ACTIONS.length) {
            write(call, at.thread(), ACTIONS[action], at.startNs());
            if (ACTIONS[action] == Action.SYNC_CONTEXT && !site.teardown) {
                context.hostMayHaveWaited();
            }
        }
    }

    private void write(Call call, int thread, Action action, long endNs) throws IOException {
        CodePlace place = call.caller.place();
        rows.number(context.process)
                .number(thread)
                .number(call.startNs)
                .number(endNs)
                .constant(action);
        rows.text(call.site.function)
                .text(call.site.kernel)
                .number(call.context)
                .number(call.stream);
        rows.number(call.handle == 0 ? NULL : call.handle).number(action == Action.ALLOCATE ? call.bytes : NULL);
        rows.text(place.file())
                .number(place.hasLine() ? place.line() : NULL)
                .text(place.function())
                .end();
    }

    @Override
    public void close() throws IOException {
        try (rows) {
            for (Map.Entry<Integer, Call> open : blocked.entrySet()) {
                String function = open.getValue().site.function;
                Action action = function.startsWith("cuCtx")
                        ? Action.SYNC_CONTEXT
                        : function.startsWith("cuEvent") ? Action.SYNC_EVENT : Action.SYNC_STREAM;
                write(open.getValue(), open.getKey(), action, NULL);
            }
        }
    }
}
