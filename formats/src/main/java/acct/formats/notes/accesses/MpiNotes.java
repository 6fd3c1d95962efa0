package acct.formats.notes.accesses;

import static acct.formats.parquet.Column.NULL;

import acct.formats.dataset.AccessRow.Actor;
import acct.formats.dataset.AccessRow.Mode;
import acct.formats.dataset.AccessRow.Side;
import acct.formats.dataset.Basis;
import acct.formats.dataset.HealthRow.Problem;
import acct.formats.model.DeviceModel;
import acct.formats.model.DeviceModel.Part;
import acct.formats.raw.Fields;
import acct.formats.raw.MalformedException;
import acct.formats.raw.Note;
import java.io.IOException;
import java.util.List;

/** Turns MPI's buffers into accesses to the host's or the device's copy. */
final class MpiNotes {
    static final String UNFOLLOWED = "the buffers of some MPI calls are not followed";

    private static final int WRITES = 1;
    private static final int MAY_BE_SHORTER = 2;
    private static final int HAS_GAPS = 4;
    private static final int UNKNOWN_BUFFERS = 8;
    private static final int IN_PLACE = 16;

    private final AccessWriter out;
    private final DeviceModel model;

    MpiNotes(AccessWriter out, DeviceModel model) {
        this.out = out;
        this.model = model;
    }

    void buffer(Note note, Fields fields, int thread) throws IOException, MalformedException {
        long flags = fields.number();
        Part buffer = AccessNotes.range(fields);
        long element = fields.number();
        long handle = fields.number();
        String routine = fields.string();
        if ((flags & UNKNOWN_BUFFERS) != 0) {
            out.mark(Actor.MPI, Side.HOST, Mode.UNSEEN, routine);
            out.mark(Actor.MPI, Side.DEVICE, Mode.UNSEEN, routine);
            out.gap(Problem.UNFOLLOWED_MPI, UNFOLLOWED, note);
            return;
        } else if ((flags & HAS_GAPS) != 0) {
            out.gap(Problem.UNFOLLOWED_MPI, "of an MPI datatype with gaps, only the first byte is certain", note);
        }
        AccessWriter.Site site = out.site(note, routine, model);
        Mode mode = (flags & WRITES) != 0 ? Mode.WRITE : Mode.READ;
        long request = handle == 0 ? NULL : handle;
        // The rest may lie in a gap of the type, or past the end of the message.
        long sure = (flags & IN_PLACE) != 0
                ? 0
                : (flags & HAS_GAPS) != 0 ? 1 : (flags & MAY_BE_SHORTER) != 0 ? element : Long.MAX_VALUE;
        for (Part part : model.sides(buffer, thread)) {
            Side side = part.mapping() == NULL ? Side.HOST : Side.DEVICE;
            long split = part.start() + Math.min(Math.max(sure, 0), part.end() - part.start());
            for (Part piece : List.of(
                    part.between(part.start(), split),
                    part.between(split, part.end()).atBest(Basis.ASSUMED))) {
                if (piece.start() < piece.end()) {
                    out.add(Actor.MPI, side, mode, site, piece, NULL, Math.min(element, 64), request);
                }
            }
        }
    }

    void done(long handle) throws IOException {
        out.add(Actor.MPI, Side.HOST, Mode.COMPLETE, null, Part.outside(0, 0, null, Basis.CERTAIN), NULL, 0, handle);
    }
}
