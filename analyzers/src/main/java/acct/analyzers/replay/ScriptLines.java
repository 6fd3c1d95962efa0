package acct.analyzers.replay;

import static acct.formats.parquet.Column.NULL;

import acct.formats.dataset.Tables;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** Which line of a script caused each event, for a language runtime above the GPU. */
public final class ScriptLines {
    private static final Layout LAYOUT = new Layout(Tables.SCRIPT_EVENTS, true);
    private static final int FILE = LAYOUT.column("file");
    private static final int LINE = LAYOUT.column("line");
    private static final int FUNCTION = LAYOUT.column("function");

    public record ScriptLine(
            @Nullable String file,
            @Nullable Integer line,
            @Nullable String function) {}

    private final Cursor rows;
    private final Event event;

    public ScriptLines(Replay replay) throws IOException {
        rows = replay.reader.cursors.open(LAYOUT);
        event = replay.event;
    }

    /** Null if no script caused the current event. Ask once for each. */
    public @Nullable ScriptLine next() throws IOException {
        return rows.nextUpTo(event.seq)
                ? new ScriptLine(
                        rows.text(FILE), rows.get(LINE) == NULL ? null : (int) rows.get(LINE), rows.text(FUNCTION))
                : null;
    }
}
