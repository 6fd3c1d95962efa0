package acct.formats.dataset.footprints;

import static acct.formats.parquet.Column.NULL;

import acct.formats.dataset.AccessRow;
import acct.formats.dataset.Basis;
import acct.formats.dataset.Dataset;
import acct.formats.dataset.Rows;
import acct.formats.dataset.Table;
import acct.formats.dataset.Tables;
import java.io.Closeable;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads one process's accesses, event by event. */
public final class Touches implements Closeable {
    private static final int ACTOR = 1;
    private static final int SIDE = 2;
    private static final int MODE = 3;
    private static final int SITE = 4;
    private static final int ADDRESS = 5;
    private static final int BYTES = 6;
    private static final int FOOTPRINT = 7;
    private static final int ELEMENT = 8;
    private static final int MAPPING = 9;
    private static final int OFFSET = 10;
    private static final int REQUEST = 11;
    private static final int NAME = 12;
    private static final int BASIS = 13;

    private final Rows rows;
    private final Rows ranges;
    private final Footprints footprints = new Footprints();
    private final List<Touch> before = new ArrayList<>();
    private final List<Touch> inside = new ArrayList<>();
    private long lastRead = NULL;

    private Touches(Dataset dataset, int process) throws IOException {
        rows = afterProcess(dataset, Tables.ACCESSES, process);
        ranges = afterProcess(dataset, Tables.FOOTPRINTS, process);
    }

    /** Null if the process has none, as in an ordinary build without MPI. */
    public static @Nullable Touches open(Dataset dataset, int process) throws IOException {
        if (!dataset.manifest().tables().contains(Tables.ACCESSES.name())) {
            return null;
        }
        try (Rows rows = dataset.rows(Tables.ACCESSES, process, "seq")) {
            return rows.count() == 0 ? null : new Touches(dataset, process);
        }
    }

    private static Rows afterProcess(Dataset dataset, Table<?> table, int process) throws IOException {
        return dataset.rows(
                table,
                process,
                table.columns().stream().skip(1).map(column -> column.name()).toArray(String[]::new));
    }

    /** Reads the rows up to this event. */
    public void moveTo(long seq) throws IOException {
        before.clear();
        inside.clear();
        while (rows.nextUpTo(seq)) {
            AccessRow.Actor actor = rows.constant(ACTOR, AccessRow.Actor.class);
            long address = rows.get(ADDRESS);
            long end = address + rows.get(BYTES);
            boolean whole = rows.get(FOOTPRINT) == NULL;
            if (whole && !Footprints.isRange(address, rows.get(BYTES))) {
                throw rows.unexpected(BYTES);
            }
            (actor.precedesEvent() ? before : inside)
                    .add(new Touch(
                            actor,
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
                            rows.constant(BASIS, Basis.class)));
        }
    }

    /** Reads no further than to the start of the next one, which keeps this within the window that the writer had. */
    private ByteSet footprint(long id, long seq) throws IOException {
        while ((footprints.get(id) == null || lastRead == id) && ranges.nextUpTo(seq)) {
            lastRead = ranges.get(1);
            if (!footprints.add(lastRead, ranges.get(2), ranges.get(3), ranges.get(4), ranges.get(5))) {
                throw ranges.unexpected(3);
            }
        }
        Footprints.Footprint footprint = footprints.get(id);
        if (footprint == null) {
            throw rows.unexpected(FOOTPRINT);
        }
        return footprints.set(footprint);
    }

    /** What the host and MPI did before the event, in order. In a stretch, reads come before writes. */
    public List<Touch> before() {
        return before;
    }

    /** What the event's clauses and its kernel did. */
    public List<Touch> inside() {
        return inside;
    }

    @Override
    public void close() throws IOException {
        try (rows;
                ranges) {
            // Closes both, even if one fails.
        }
    }
}
