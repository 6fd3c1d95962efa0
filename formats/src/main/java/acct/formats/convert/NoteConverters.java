package acct.formats.convert;

import acct.formats.accesses.AccessNotes;
import acct.formats.counters.CounterNotes;
import acct.formats.device.DeviceNotes;
import acct.formats.errors.ErrorNotes;
import acct.formats.raw.Note;

/** Which topic's notes go where. */
final class NoteConverters {
    private NoteConverters() {}

    static NoteConverter of(Note.Topic topic) {
        return switch (topic) {
            case ERRORS -> ErrorNotes::new;
            case COUNTERS -> new CounterNotes();
            case ACCESSES -> AccessNotes::new;
            case DEVICE -> new DeviceNotes();
        };
    }
}
