package acct.formats.notes;

import acct.formats.raw.MalformedException;
import acct.formats.raw.Note;
import acct.formats.raw.Operations;
import java.io.Closeable;
import java.io.IOException;

/** Turns one process's notes of a topic into tables. If one process of a run has such notes, all get the tables. */
public interface NoteConverter extends Closeable {
    /** Takes the note at the cursor. One whose fields are malformed is counted as damage. */
    void take(Note note, Operations at) throws IOException, MalformedException;
}
