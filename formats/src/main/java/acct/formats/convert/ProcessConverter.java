package acct.formats.convert;

import acct.formats.dataset.HealthRow;
import acct.formats.dataset.Names;
import acct.formats.raw.MalformedException;
import acct.formats.raw.Note;
import acct.formats.raw.Operations;
import java.io.Closeable;
import java.io.IOException;
import java.util.EnumMap;
import java.util.Map;

/** Hands one process's operations to its dialect, and its notes to their topics. */
final class ProcessConverter implements Closeable {
    private static final int OPERATIONS_AT_A_TIME = 1 << 18;

    private final Dialect dialect;
    private final NoteContext context;
    private final Map<Note.Topic, NoteConverter.OfProcess> topics = new EnumMap<>(Note.Topic.class);

    ProcessConverter(Dialect dialect, NoteContext context, Map<Note.Topic, NoteConverter> converters)
            throws IOException {
        this.dialect = dialect;
        this.context = context;
        for (Map.Entry<Note.Topic, NoteConverter> topic : converters.entrySet()) {
            topics.put(topic.getKey(), topic.getValue().begin(context));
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
        NoteConverter.OfProcess topic = topics.get(note.topic);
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
        for (NoteConverter.OfProcess topic : topics.values()) {
            topic.close();
        }
    }
}
