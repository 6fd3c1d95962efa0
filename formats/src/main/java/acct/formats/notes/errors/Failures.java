package acct.formats.notes.errors;

import acct.formats.dataset.ErrorRow;
import acct.formats.dataset.FrameRow;
import acct.formats.dataset.Tables;
import acct.formats.notes.NoteContext;
import acct.formats.symbols.CodePlace;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** The errors of one process. Of one that repeats, the first few and the last are kept. */
final class Failures {
    private static final int FIRST_KEPT = 3;
    private static final int MOST_KINDS = 2000;

    private final Map<String, Integer> counts = new HashMap<>();
    private final Map<String, Failure> kept = new LinkedHashMap<>();

    void add(Failure failure) {
        Frame frame = failure.frame();
        String kind = failure.cause + " " + failure.name + failure.code + failure.fatal + failure.teardown
                + failure.site + " " + frame.place().file() + frame.line() + frame.address()
                + failure.message.replaceAll("0x\\p{XDigit}+|\\d+", "");
        if (counts.size() >= MOST_KINDS && !counts.containsKey(kind)) {
            kind = failure.cause.name();
        }
        String slot = kind + " " + Math.min(counts.merge(kind, 1, Integer::sum), FIRST_KEPT + 1);
        Failure replaced = kept.remove(slot);
        failure.repeats += replaced == null ? 0 : replaced.repeats;
        kept.put(slot, failure);
    }

    void write(NoteContext context) throws IOException {
        int process = context.process;
        List<ErrorRow> errors = new ArrayList<>();
        List<FrameRow> frames = new ArrayList<>();
        for (Failure failure : kept.values()) {
            int depth = 0;
            for (Frame frame : failure.frames) {
                CodePlace place = frame.place();
                frames.add(new FrameRow(
                        process,
                        errors.size(),
                        depth++,
                        frame.owner(),
                        place.file(),
                        frame.line(),
                        place.function(),
                        frame.address()));
            }
            context.keepSource(failure.frame().place());
            errors.add(failure.row(process, errors.size(), failure.frame().place()));
        }
        context.dataset.write(Tables.ERRORS, process, errors);
        context.dataset.write(Tables.ERROR_FRAMES, process, frames);
    }
}
