package acct.formats.convert;

import acct.formats.raw.MalformedException;
import acct.formats.raw.Note;
import acct.formats.raw.Operations;
import java.io.Closeable;
import java.io.IOException;

/** Turns one topic's notes into its tables. If one process of a run has such notes, all get the tables. */
public interface NoteConverter {

    /** Starts on a process. Each has its own task, which may run on another machine. */
    OfProcess begin(NoteContext context) throws IOException;

    interface OfProcess extends Closeable {
        /** Takes the note at the cursor. One whose fields are malformed is counted as damage. */
        void take(Note note, Operations at) throws IOException, MalformedException;
    }
}
