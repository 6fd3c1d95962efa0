package acct.formats.convert;

import acct.formats.dataset.DatasetBuilder;
import acct.formats.raw.MalformedException;
import acct.formats.raw.Note;
import acct.formats.raw.Operations;
import java.io.Closeable;
import java.io.IOException;

/** Turns one topic's notes into its tables. There is one for each run that has notes of that topic. */
public interface NoteConverter {

    /** Starts on a process. Several processes are converted at once, each on its own thread. */
    OfProcess begin(NoteContext context) throws IOException;

    /** Writes the tables that have one file for the whole run, after all processes. */
    default void finish(DatasetBuilder dataset) throws IOException {}

    interface OfProcess extends Closeable {
        /** Takes the note at the cursor. One whose fields are malformed is counted as damage. */
        void take(Note note, Operations at) throws IOException, MalformedException;
    }
}
