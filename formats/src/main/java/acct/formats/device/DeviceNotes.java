package acct.formats.device;

import acct.formats.convert.NoteContext;
import acct.formats.convert.NoteConverter;
import acct.formats.dataset.HealthRow;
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

    @Override
    public OfProcess begin(NoteContext context) throws IOException {
        Launches launches = new Launches(context);
        StreamWaits streams = new StreamWaits(context);
        NvtxRanges ranges = new NvtxRanges(context);
        return new OfProcess() {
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
                    case STREAM_WAIT -> streams.await(fields, at);
                    case RANGE_BEGIN -> ranges.begin(fields, at);
                    case RANGE_END -> ranges.end(fields, at);
                }
            }

            @Override
            public void close() throws IOException {
                try (launches;
                        streams;
                        ranges) {
                    // Closes all three, even if one fails.
                }
            }
        };
    }
}
