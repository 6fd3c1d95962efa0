package acct.analyzers.memory;

import acct.formats.dataset.AccessRow.Side;
import acct.formats.dataset.footprints.ByteMap;
import acct.formats.dataset.footprints.ByteSet;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Which bytes of the host's and the device's copy hold their latest value, in program order and by host address. */
public final class Coherence {
    private final Copy host = new Copy();
    private final Copy device = new Copy();

    /** How often code out of sight has run. */
    private long step;

    private static final class Copy {
        final ByteMap<Flaw> flaws = new ByteMap<>();

        /** Brought by an update, and not read since. */
        final ByteMap<Actor> unread = new ByteMap<>();

        long unseenStep = -1;
        String unseen = "";
    }

    private Copy of(Side side) {
        return side == Side.HOST ? host : device;
    }

    /** Something may have written any of the side's bytes. */
    public void unseen(Side side, String what) {
        of(side).unseenStep = step++;
        of(side).unseen = what;
    }

    /** Whether any of the side's bytes are not fit to be read. */
    public boolean hasFlaws(Side side) {
        return !of(side).flaws.isEmpty();
    }

    /** Null if the flaw is certain to be there still. */
    public @Nullable String doubt(Side side, Flaw flaw) {
        boolean hidden = flaw.step <= of(side).unseenStep;
        return flaw.doubt != null || !hidden
                ? flaw.doubt
                : of(side).unseen + " may have written the bytes out of sight";
    }

    public Map<Flaw, ByteSet> read(Side side, ByteSet bytes) {
        of(side).unread.remove(bytes);
        return of(side).flaws.owners(bytes);
    }

    public void write(Side side, ByteSet bytes, Actor by, @Nullable String doubt) {
        refresh(side, bytes);
        Copy other = of(side.other());
        other.flaws.put(bytes, new Flaw(Flaw.Type.OUTDATED, by, null, step, doubt));
        other.unread
                .owners(bytes)
                .forEach(
                        (update, kept) -> other.flaws.put(kept, new Flaw(Flaw.Type.SNAPSHOT, by, update, step, doubt)));
    }

    /** The side's bytes may have been given their latest value. */
    public void refresh(Side side, ByteSet bytes) {
        of(side).flaws.remove(bytes);
        of(side).unread.remove(bytes);
    }

    public void forget(ByteSet bytes) {
        refresh(Side.HOST, bytes);
        refresh(Side.DEVICE, bytes);
    }

    public void create(ByteSet bytes, Actor by, @Nullable String doubt) {
        device.unread.remove(bytes);
        device.flaws.put(bytes, new Flaw(Flaw.Type.UNSET, by, null, step, doubt));
    }

    public void unmap(ByteSet bytes) {
        refresh(Side.DEVICE, bytes);
    }

    /** A copy between the two places of the same bytes. */
    public void copy(Side to, ByteSet bytes, Actor by, boolean update) {
        Side from = to.other();
        Map<Flaw, ByteSet> flawed = of(from).flaws.owners(bytes);
        of(from).flaws.remove(bytes);
        refresh(to, bytes);
        if (update) {
            of(to).unread.put(bytes, by);
        }
        flawed.forEach((flaw, some) -> {
            String doubt = doubt(from, flaw);
            if (flaw.isUnset()) {
                Actor download = flaw.copy != null ? flaw.copy : by;
                device.flaws.put(some, new Flaw(flaw.type, flaw.by, flaw.copy, step, doubt));
                host.flaws.put(some, new Flaw(Flaw.Type.UNSET_DOWNLOADED, flaw.by, download, step, doubt));
            } else if (doubt == null) {
                Actor copy = flaw.type == Flaw.Type.OVERWRITTEN ? flaw.copy : by;
                device.flaws.put(some, new Flaw(Flaw.Type.OVERWRITTEN, flaw.by, copy, step, null));
                host.flaws.put(some, new Flaw(Flaw.Type.OVERWRITTEN, flaw.by, copy, step, null));
            }
        });
    }
}
