package acct.formats.notes.accesses;

import static acct.formats.parquet.Column.NULL;

import acct.formats.dataset.AccessRow;
import acct.formats.dataset.AccessSiteRow;
import acct.formats.dataset.Basis;
import acct.formats.dataset.HealthRow;
import acct.formats.dataset.RowWriter;
import acct.formats.dataset.Tables;
import acct.formats.model.DeviceModel;
import acct.formats.notes.NoteContext;
import acct.formats.raw.CodeAddress;
import acct.formats.raw.Note;
import acct.formats.source.Directive;
import acct.formats.symbols.CodePlace;
import java.io.Closeable;
import java.io.IOException;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Writes one process's accesses and their sites. */
final class AccessWriter implements Closeable {
    private final NoteContext context;
    private final RowWriter rows;
    private final Map<CodeAddress, Site> byCode = new HashMap<>();
    private final Map<String, Site> byPlace = new LinkedHashMap<>();
    private long seq;

    /** @param directive the `atomic` or reduction whose code this is */
    record Site(AccessSiteRow row, @Nullable Directive directive) {}

    AccessWriter(NoteContext context) throws IOException {
        this.context = context;
        this.rows = new RowWriter(context.dataset, Tables.ACCESSES, context.process);
    }

    /** Rows never go back, whatever damage has done to the order of the notes. */
    long moveTo(long event) {
        seq = Math.max(seq, event);
        return seq;
    }

    Site site(Note note, @Nullable String routine, DeviceModel model) {
        CodeAddress code = note.code.isEmpty() ? null : note.code.get(0);
        Site site = routine == null ? byCode.get(code) : null;
        if (site == null) {
            CodePlace place = ownFrame(context.frames(code));
            site = byPlace.computeIfAbsent(place + " " + routine, any -> {
                context.keepSource(place);
                return new Site(
                        new AccessSiteRow(
                                context.process,
                                byPlace.size(),
                                place.file(),
                                place.hasLine() ? place.line() : null,
                                place.function(),
                                routine),
                        model.atomicOrReductionAt(place));
            });
            byCode.put(code, site);
        }
        return site;
    }

    /** Notes a gap at the note's code. */
    void gap(HealthRow.Problem problem, String message, Note note) {
        context.reportAt(problem, message, ownFrame(context.frames(note.code.isEmpty() ? null : note.code.get(0))));
    }

    /** An access that was inlined from a system header, such as std::vector's, belongs to the line that uses it. */
    private static CodePlace ownFrame(List<CodePlace> frames) {
        return frames.stream()
                .filter(frame ->
                        frame.file() != null && !frame.file().matches("(?s)/usr/include/.*|.*/include/c\\+\\+/.*"))
                .findFirst()
                .orElse(frames.isEmpty() ? CodePlace.UNKNOWN : frames.get(0));
    }

    /** A row that is about no bytes in particular. */
    void mark(AccessRow.Actor actor, AccessRow.Side side, AccessRow.Mode mode, @Nullable String name)
            throws IOException {
        add(actor, side, mode, null, DeviceModel.Part.outside(0, 0, name, Basis.CERTAIN), NULL, 0, NULL);
    }

    void add(
            AccessRow.Actor actor,
            AccessRow.Side side,
            AccessRow.Mode mode,
            @Nullable Site site,
            DeviceModel.Part part,
            long footprint,
            long element,
            long request)
            throws IOException {
        rows.number(context.process).number(seq).constant(actor).constant(side).constant(mode);
        rows.number(site == null ? NULL : site.row().accessSite())
                .number(part.start())
                .number(part.end() - part.start());
        rows.number(footprint)
                .number(element)
                .number(part.mapping())
                .number(part.offset())
                .number(request);
        rows.text(part.variable()).constant(part.basis()).end();
    }

    @Override
    public void close() throws IOException {
        try (rows) {
            context.dataset.write(
                    Tables.ACCESS_SITES,
                    context.process,
                    byPlace.values().stream().map(Site::row).toList());
        }
    }
}
