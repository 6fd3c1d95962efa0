package acct.analyzers.replay;

import static acct.formats.parquet.Column.NULL;

import acct.formats.dataset.AccessRow;
import acct.formats.dataset.Basis;
import acct.formats.dataset.Tables;
import acct.formats.dataset.footprints.ByteSet;
import acct.formats.dataset.footprints.Footprints;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** Reads one process's accesses with their footprints, event by event. */
final class TouchReader {
    private static final Layout LAYOUT = new Layout(Tables.ACCESSES, true);
    private static final int ACTOR = LAYOUT.column("actor");
    private static final int SIDE = LAYOUT.column("side");
    private static final int MODE = LAYOUT.column("mode");
    private static final int SITE = LAYOUT.column("access_site");
    private static final int ADDRESS = LAYOUT.column("address");
    private static final int BYTES = LAYOUT.column("bytes");
    private static final int FOOTPRINT = LAYOUT.column("footprint");
    private static final int ELEMENT = LAYOUT.column("element");
    private static final int MAPPING = LAYOUT.serial("mapping");
    private static final int OFFSET = LAYOUT.column("mapping_offset");
    private static final int REQUEST = LAYOUT.column("request");
    private static final int NAME = LAYOUT.column("name");
    private static final int BASIS = LAYOUT.column("basis");

    private static final Layout BLOCKS = new Layout(Tables.FOOTPRINTS, true);
    private static final int ID = BLOCKS.column("footprint");
    private static final int FIRST_BLOCK = BLOCKS.column("address");
    private static final int BLOCK_BYTES = BLOCKS.column("bytes");
    private static final int BLOCK_COUNT = BLOCKS.column("blocks");
    private static final int STRIDE = BLOCKS.column("stride");

    final Cursor rows;

    private final Cursors cursors;
    private final Footprints footprints = new Footprints();
    private @Nullable Cursor blocks;
    private long lastRead = NULL;

    TouchReader(Cursors cursors) throws IOException {
        this.cursors = cursors;
        rows = cursors.open(LAYOUT);
    }

    void read(Event event) throws IOException {
        if (rows.count > 0) {
            event.before.clear();
            event.inside.clear();
            while (rows.nextUpTo(event.seq)) {
                Touch touch = touch(event.seq);
                (touch.actor().precedesEvent() ? event.before : event.inside).add(touch);
            }
        }
    }

    private Touch touch(long seq) throws IOException {
        long address = rows.get(ADDRESS);
        long end = address + rows.get(BYTES);
        boolean whole = rows.get(FOOTPRINT) == NULL;
        if (whole && !Footprints.isRange(address, rows.get(BYTES))) {
            throw rows.unexpected(BYTES);
        }
        return new Touch(
                rows.constant(ACTOR, AccessRow.Actor.class),
                rows.constant(SIDE, AccessRow.Side.class),
                rows.constant(MODE, AccessRow.Mode.class),
                rows.get(SITE),
                address,
                end,
                whole ? null : footprint(rows.get(FOOTPRINT), seq).within(address, end),
                rows.get(ELEMENT),
                rows.get(MAPPING),
                rows.get(OFFSET),
                rows.get(REQUEST),
                rows.text(NAME),
                rows.constant(BASIS, Basis.class));
    }

    /** Reads no further than to the start of the next one, which keeps this within the window that the writer had. */
    private ByteSet footprint(long id, long seq) throws IOException {
        blocks = blocks != null ? blocks : cursors.open(BLOCKS);
        Cursor row = blocks;
        while ((footprints.get(id) == null || lastRead == id) && row.nextUpTo(seq)) {
            lastRead = row.get(ID);
            if (!footprints.add(
                    lastRead, row.get(FIRST_BLOCK), row.get(BLOCK_BYTES), row.get(BLOCK_COUNT), row.get(STRIDE))) {
                throw row.unexpected(BLOCK_BYTES);
            }
        }
        Footprints.Footprint footprint = footprints.get(id);
        if (footprint == null) {
            throw rows.unexpected(FOOTPRINT);
        }
        return footprints.set(footprint);
    }
}
