package acct.formats.dialects.gcc;

import acct.formats.InputException;
import acct.formats.model.DetailTables;
import acct.formats.model.Device;
import acct.formats.model.Dialect;
import acct.formats.model.KernelUse;
import acct.formats.model.ProcessTables;
import acct.formats.model.SiteStates;
import acct.formats.parquet.RowPattern;
import acct.formats.raw.Entry;
import acct.formats.raw.EntryCall;
import acct.formats.raw.Operations;
import acct.formats.raw.Shape;
import java.io.IOException;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A shortcut for loops. While the model stays as it was, the same call gives the same rows, which are kept with it. */
final class RepeatedCalls {
    /** The calls whose rows follow from the call and the model alone, and leave no reference behind. */
    private static final Set<Entry> REPEATABLE = EnumSet.of(
            Entry.GOACC_PARALLEL,
            Entry.GOACC_WAIT,
            Entry.GOACC_UPDATE,
            Entry.ACC_WAIT,
            Entry.ACC_WAIT_ALL,
            Entry.ACC_UPDATE_DEVICE,
            Entry.ACC_UPDATE_SELF);

    private final ProcessTables tables;
    private final SiteStates<GccSite> sites;

    @SuppressWarnings("ArrayRecordComponent")
    private record Rows(
            EntryCall call,
            int thread,
            Device device,
            long version,
            GccSite site,
            RowPattern event,
            long queue,
            @Nullable List<KernelUse> uses,
            DetailTables.Row[] details) {}

    RepeatedCalls(ProcessTables tables) {
        this.tables = tables;
        this.sites = new SiteStates<>(tables.program, site -> new GccSite(site, tables));
    }

    GccSite site(Shape shape) throws InputException {
        return shape.attachment instanceof GccSite site
                ? site
                : shape.attachment instanceof Rows rows ? rows.site : sites.of(shape);
    }

    /** Writes the call's rows if they are known, and then returns its site. */
    @Nullable
    GccSite repeat(Operations operation, EntryCall call, Device device) throws IOException {
        if (!(call.attachment instanceof Rows rows
                && call.equals(rows.call)
                && rows.version == tables.modelVersion()
                && device.equals(rows.device)
                && rows.thread == operation.thread())) {
            return null;
        }
        for (DetailTables.Row row : rows.details) {
            tables.repeat(row);
        }
        if (rows.uses != null) {
            tables.uses(rows.site, rows.uses);
        }
        tables.event(rows.site, rows.event, rows.uses != null, operation.startNs(), operation.durationNs(), rows.queue);
        return rows.site;
    }

    /** Starts to note a call's rows if that is worth it: the model has not changed since its site's last call. */
    boolean begin(EntryCall call, GccSite site) {
        boolean settled =
                site.lastVersion == tables.modelVersion() && REPEATABLE.contains(call.entry) && Dialect.SHORTCUTS;
        site.lastVersion = tables.modelVersion();
        if (settled) {
            tables.beginNoting();
        }
        return settled;
    }

    /** @param sound false if the call did more than write rows */
    void end(EntryCall call, GccSite site, int thread, Device device, RowPattern event, long queue, boolean sound) {
        DetailTables.Row[] details = tables.endNoting();
        if (sound) {
            List<KernelUse> uses = call.entry == Entry.GOACC_PARALLEL ? site.uses : null;
            call.attachment = new Rows(call, thread, device, site.lastVersion, site, event, queue, uses, details);
        }
    }
}
