package acct.formats.notes.device;

import acct.formats.dataset.HealthRow;
import acct.formats.model.DeviceTables;
import acct.formats.notes.NoteContext;
import acct.formats.notes.NoteConverter;
import acct.formats.raw.Fields;
import acct.formats.raw.MalformedException;
import acct.formats.raw.Note;
import acct.formats.raw.Operations;
import java.io.IOException;
import java.util.List;

/** Turns the notes of `acct record --device-times` into the device timeline's tables. */
public final class DeviceNotes implements NoteConverter {
    /** The ordinal is the number in raw files, as in the collector's activity.h. */
    private enum NoteKind {
        PROBLEM,
        SIZE,
        LAUNCH,
        KERNEL,
        COPY,
        FILL,
        KERNEL_NAME,
        EVENT_RECORD,
        STREAM_WAIT,
        RANGE_BEGIN,
        RANGE_END
    }

    private static final List<NoteKind> KINDS = List.of(NoteKind.values());

    private final NoteContext context;
    private final DeviceTables tables;
    private final Launches launches;
    private final StreamWaits streams;

    public DeviceNotes(NoteContext context) throws IOException {
        this.context = context;
        tables = new DeviceTables(context.dataset, context.process);
        launches = new Launches(context, tables);
        streams = new StreamWaits(context, tables);
    }

    @Override
    public void take(Note note, Operations at) throws IOException, MalformedException {
        if (note.kind >= KINDS.size()) {
            return;
        }
        Fields fields = note.fields();
        switch (KINDS.get(note.kind)) {
            case PROBLEM -> context.report(HealthRow.Problem.NO_DEVICE_TIMES, at.startNs(), fields.string());
            case SIZE -> launches.deviceSize(fields);
            case LAUNCH -> {
                launches.launch(fields, at.depth() > 0);
                streams.launch(fields, at.depth() > 0);
            }
            case KERNEL -> launches.kernel(fields, at.thread());
            case COPY -> launches.copy(fields);
            case FILL -> launches.fill(fields);
            case KERNEL_NAME -> launches.kernelName(fields, at.thread());
            case EVENT_RECORD -> streams.recordEvent(fields, at.startNs());
            case STREAM_WAIT -> streams.await(fields, at.startNs());
            case RANGE_BEGIN ->
                tables.beginRange(
                        rangeKey(fields, at), at.thread(), fields.optionalString(), at.startNs(), context.seq() + 1);
            case RANGE_END -> tables.endRange(rangeKey(fields, at), at.startNs(), context.seq() + 1);
        }
    }

    /** A range has an id of its own, or lies on the stack of one thread and domain. */
    private static List<Long> rangeKey(Fields fields, Operations at) throws MalformedException {
        long domain = fields.number();
        long id = fields.number();
        return List.of(id == 0 ? at.thread() : -1L, domain, id);
    }

    @Override
    public void close() throws IOException {
        try (tables) {
            launches.finish();
        }
    }
}
