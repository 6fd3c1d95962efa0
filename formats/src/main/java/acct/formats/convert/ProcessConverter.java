package acct.formats.convert;

import acct.formats.dataset.HealthRow;
import acct.formats.dataset.Names;
import acct.formats.model.Dialect;
import acct.formats.notes.NoteContext;
import acct.formats.notes.NoteConverter;
import acct.formats.notes.accesses.AccessNotes;
import acct.formats.notes.counters.CounterNotes;
import acct.formats.notes.device.DeviceNotes;
import acct.formats.notes.errors.ErrorNotes;
import acct.formats.raw.MalformedException;
import acct.formats.raw.Note;
import acct.formats.raw.Operations;
import java.io.Closeable;
import java.io.IOException;
import java.util.EnumMap;
import java.util.Map;
import java.util.Set;

/** Hands one process's operations to its dialect, and its notes to their topics. */
final class ProcessConverter implements Closeable {
    private static final int OPERATIONS_AT_A_TIME = 1 << 18;

    private final Dialect dialect;
    private final NoteContext context;
    private final Map<Note.Topic, NoteConverter> topics = new EnumMap<>(Note.Topic.class);

    ProcessConverter(Dialect dialect, NoteContext context, Set<Note.Topic> recorded) throws IOException {
        this.dialect = dialect;
        this.context = context;
        for (Note.Topic topic : recorded) {
            NoteConverter converter = switch (topic) {
                case ERRORS -> new ErrorNotes(context);
                case COUNTERS -> new CounterNotes(context);
                case ACCESSES -> new AccessNotes(context);
                case DEVICE -> new DeviceNotes(context);
            };
            topics.put(topic, converter);
        }
    }

    /** False once there are no more. */
    boolean takeSome(Operations operations) throws IOException {
        for (int i = 0; i < OPERATIONS_AT_A_TIME; i++) {
            if (!operations.next()) {
                dialect.finish();
                return false;
            } else if (operations.shape() instanceof Note note) {
                take(note, operations);
            } else {
                dialect.take(operations);
            }
        }
        return true;
    }

    private void take(Note note, Operations at) throws IOException {
        NoteConverter topic = topics.get(note.topic);
        try {
            if (topic != null) {
                topic.take(note, at);
            }
        } catch (MalformedException e) {
            context.report(
                    HealthRow.Problem.DAMAGED,
                    at.startNs(),
                    "a record of " + Names.of(note.topic) + " is malformed, and was left out");
        }
    }

    @Override
    public void close() throws IOException {
        for (NoteConverter topic : topics.values()) {
            topic.close();
        }
    }
}
