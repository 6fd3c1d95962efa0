package acct.analyzers.waits;

import static acct.formats.parquet.Column.NULL;

import acct.analyzers.Run;
import acct.formats.InputException;
import acct.formats.dataset.Basis;
import acct.formats.dataset.Dataset;
import acct.formats.dataset.Kind;
import acct.formats.dataset.MappingRow;
import acct.formats.dataset.Rows;
import acct.formats.dataset.Tables;
import acct.formats.dataset.TransferRow;
import acct.formats.dataset.footprints.Touch;
import java.io.Closeable;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Applies the rows of one process's transfers and mappings tables to its memory. */
final class DataReplay implements Closeable {
    // Both tables are read with their columns in this order.
    private static final int WHAT = 1;
    private static final int MAPPING = 2;
    private static final int OFFSET = 3;
    private static final int BYTES = 4;
    private static final int VARIABLE = 5;
    private static final int BASIS = 6;
    private static final int ACCESS = 7;
    private static final int HOST_ADDRESS = 7;

    private static final int USED_ADDRESS = 8;

    private final Memory memory;
    private final TouchReplay touches;
    private final Rows transfers;
    private final Rows mappings;
    private final Run run;
    private @Nullable SiteUses[] usesBySite = {};
    private final DeviceRanges unmaps = new DeviceRanges();

    /** Mappings from this number on were made by the current event. */
    private long firstNewMapping = Long.MAX_VALUE;

    DataReplay(Run run, int process, Memory memory, TouchReplay touches) throws IOException {
        Dataset dataset = run.dataset();
        this.run = run;
        this.touches = touches;
        this.memory = memory;
        transfers = dataset.rows(
                Tables.TRANSFERS,
                process,
                "seq",
                "direction",
                "mapping",
                "mapping_offset",
                "bytes",
                "variable",
                "basis",
                "host_address");
        List<String> columns = new ArrayList<>(
                List.of("seq", "action", "mapping", "mapping_offset", "bytes", "variable", "basis", "access"));
        if (memory.unified) {
            columns.add("host_address");
        }
        mappings = dataset.rows(Tables.MAPPINGS, process, columns.toArray(new String[0]));
    }

    SiteUses usesAt(int site) {
        SiteUses uses = site >= 0 && site < usesBySite.length ? usesBySite[site] : null;
        return uses != null ? uses : addSite(run.site(site).site());
    }

    private SiteUses addSite(int site) {
        if (site >= usesBySite.length) {
            usesBySite = Arrays.copyOf(usesBySite, 2 * site + 1);
        }
        SiteUses uses = new SiteUses();
        usesBySite[site] = uses;
        return uses;
    }

    /**
     * Replays one event's data; {@code access} holds its site, tick and queue.
     *
     * @return whether it downloads anything
     */
    boolean replay(Access access, SiteUses uses, boolean usesData, List<Touch> inside) throws IOException {
        boolean followed = TouchReplay.isFollowed(inside);
        boolean maps = mappings.nextUpTo(access.tick);
        if (maps) {
            readMappings(access.tick, uses.ranges);
        }
        boolean downloads = false;
        while (transfers.nextUpTo(access.tick)) {
            downloads |= transfer(access, followed ? inside : null);
        }
        if (followed) {
            touches.kernel(inside, access, this);
        } else if (usesData) {
            use(uses.ranges, access);
        }
        if (maps) {
            unmap(access);
        }
        return downloads;
    }

    private void use(DeviceRanges ranges, Access access) {
        for (int i = 0; i < ranges.size(); i++) {
            DeviceRanges.Range use = ranges.get(i);
            use.into(access);
            if (use.space == null) {
                use.space = use.inHostMemory ? memory.host : space(use.mapping, access);
            }
            if (use.space != null && use.end > use.start) {
                memory.touch(use.space, access);
            }
        }
    }

    private void unmap(Access access) {
        for (int i = 0; i < unmaps.size(); i++) {
            memory.unmap(unmaps.get(i).mapping, unmaps.get(i).into(access));
        }
        unmaps.clear();
        firstNewMapping = Long.MAX_VALUE;
    }

    /** Passes over an event that ran on the host beside a real device. */
    void skip(long tick) throws IOException {
        while (transfers.nextUpTo(tick) || mappings.nextUpTo(tick)) {
            // Nothing on the host is pending.
        }
    }

    /** Reads the event's rows, of which the first is the current one. */
    private void readMappings(long tick, DeviceRanges uses) throws IOException {
        boolean lists = false;
        do {
            MappingRow.Action action = mappings.constant(WHAT, MappingRow.Action.class);
            if (action == MappingRow.Action.MAP) {
                firstNewMapping = Math.min(firstNewMapping, mappings.get(MAPPING));
            } else if (action == MappingRow.Action.UNMAP) {
                read(unmaps.add(), Act.UNMAP, false);
            } else {
                if (!lists) {
                    uses.clear();
                    lists = true;
                }
                read(uses.add(), kernelAct(mappings.constant(ACCESS, MappingRow.Access.class)), memory.unified);
            }
        } while (mappings.nextUpTo(tick));
    }

    private void read(DeviceRanges.Range range, Act act, boolean byAddress) throws InputException {
        range.mapping = mappings.get(MAPPING);
        range.inHostMemory = byAddress && mappings.get(USED_ADDRESS) != NULL;
        range.start = mappings.get(range.inHostMemory ? USED_ADDRESS : OFFSET);
        range.end = range.start + mappings.get(BYTES);
        range.act = act;
        range.basis = mappings.constant(BASIS, Basis.class);
        range.variable = mappings.text(VARIABLE);
        range.space = null;
    }

    private static Act kernelAct(MappingRow.Access access) {
        return switch (access) {
            case READ -> Act.KERNEL_READ;
            case LIKELY_READ -> Act.KERNEL_LIKELY_READ;
            case UNKNOWN -> Act.KERNEL;
        };
    }

    /** @param kernel what the event's kernel touched, if that is known */
    private boolean transfer(Access access, @Nullable List<Touch> kernel) throws IOException {
        boolean download = transfers.constant(WHAT, TransferRow.Direction.class) == TransferRow.Direction.DOWNLOAD;
        access.act = download ? Act.DOWNLOAD : Act.UPLOAD;
        access.basis = transfers.constant(BASIS, Basis.class);
        if (access.queue != null) {
            access.queue.activity.transfers++;
        }
        if (kernel != null && access.basis == Basis.IMPLICIT_SCALAR) {
            access.basis = TouchReplay.basisOfScalar(kernel, transfers.get(MAPPING));
        }
        if (access.basis == Basis.CAPTURED || (memory.unified && access.kind != Kind.MEMCPY)) {
            return false;
        }
        access.variable = transfers.text(VARIABLE);
        if (transfers.get(HOST_ADDRESS) != NULL) {
            touch(memory.host, access, transfers.get(HOST_ADDRESS));
        }
        Space device = transfers.get(MAPPING) == NULL ? null : space(transfers.get(MAPPING), access);
        if (device != null) {
            touch(device, access, transfers.get(OFFSET));
        }
        return download && access.basis != Basis.IMPLICIT_SCALAR;
    }

    private void touch(Space space, Access access, long start) {
        access.start = start;
        access.end = start + transfers.get(BYTES);
        memory.touch(space, access);
    }

    /** Null where nothing can conflict, as in a mapping that begins and ends within one event. */
    @Nullable
    Space space(long mapping, Access access) {
        for (int i = 0; mapping >= firstNewMapping && i < unmaps.size(); i++) {
            if (unmaps.get(i).mapping == mapping) {
                return null;
            }
        }
        return memory.mapping(mapping, access);
    }

    @Override
    public void close() throws IOException {
        try (transfers;
                mappings) {
            // Closes both, even if one fails.
        }
    }
}
