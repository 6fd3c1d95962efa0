package acct.analyzers.waits;

import static acct.formats.parquet.Column.NULL;

import acct.formats.InputException;
import acct.formats.accesses.Touch;
import acct.formats.dataset.Basis;
import acct.formats.dataset.Dataset;
import acct.formats.dataset.Kind;
import acct.formats.dataset.MappingRow;
import acct.formats.dataset.Rows;
import acct.formats.dataset.Tables;
import acct.formats.dataset.TransferRow;
import com.carrotsearch.hppc.IntObjectHashMap;
import java.io.Closeable;
import java.io.IOException;
import java.util.ArrayList;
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
    private final IntObjectHashMap<List<DeviceRange>> usesBySite = new IntObjectHashMap<>();
    private final List<DeviceRange> unmaps = new ArrayList<>();

    /** Mappings from this number on were made by the current event. */
    private long firstNewMapping;

    private static final class DeviceRange {
        final long mapping;
        final long start;
        final long end;
        final boolean inHostMemory;
        final Act act;
        final Basis basis;
        final @Nullable String variable;

        @Nullable
        Space space;

        DeviceRange(Rows row, Act act, boolean byAddress) throws InputException {
            this.mapping = row.get(MAPPING);
            this.inHostMemory = byAddress && row.get(USED_ADDRESS) != NULL;
            this.start = row.get(inHostMemory ? USED_ADDRESS : OFFSET);
            this.end = start + row.get(BYTES);
            this.act = act;
            this.basis = row.constant(BASIS, Basis.class);
            this.variable = row.text(VARIABLE);
        }

        Access into(Access access) {
            access.act = act;
            access.basis = basis;
            access.variable = variable;
            access.start = start;
            access.end = end;
            return access;
        }
    }

    DataReplay(Dataset dataset, int process, Memory memory, TouchReplay touches) throws IOException {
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
        mappings = dataset.rows(
                Tables.MAPPINGS,
                process,
                "seq",
                "action",
                "mapping",
                "mapping_offset",
                "bytes",
                "variable",
                "basis",
                "access",
                "host_address");
    }

    /**
     * Replays one event's data; {@code access} holds its site, tick and queue.
     *
     * @return whether it downloads anything
     */
    boolean replay(Access access, boolean usesData, List<Touch> inside) throws IOException {
        boolean followed = TouchReplay.isFollowed(inside);
        readMappings(access);
        boolean downloads = false;
        while (transfers.nextUpTo(access.tick)) {
            downloads |= transfer(access, followed ? inside : null);
        }
        if (followed) {
            touches.kernel(inside, access, this);
        }
        List<DeviceRange> uses = usesData && !followed ? usesBySite.get(access.site) : null;
        for (int i = 0; uses != null && i < uses.size(); i++) {
            DeviceRange use = uses.get(i);
            use.into(access);
            if (use.space == null) {
                use.space = use.inHostMemory ? memory.host : space(use.mapping, access);
            }
            if (use.space != null && use.end > use.start) {
                memory.touch(use.space, access);
            }
        }
        for (int i = 0; i < unmaps.size(); i++) {
            memory.unmap(unmaps.get(i).mapping, unmaps.get(i).into(access));
        }
        return downloads;
    }

    /** Passes over an event that ran on the host beside a real device. */
    void skip(long tick) throws IOException {
        while (transfers.nextUpTo(tick) || mappings.nextUpTo(tick)) {
            // Nothing on the host is pending.
        }
    }

    private void readMappings(Access access) throws IOException {
        unmaps.clear();
        firstNewMapping = Long.MAX_VALUE;
        List<DeviceRange> uses = null;
        while (mappings.nextUpTo(access.tick)) {
            switch (mappings.constant(WHAT, MappingRow.Action.class)) {
                case MAP -> firstNewMapping = Math.min(firstNewMapping, mappings.get(MAPPING));
                case UNMAP -> unmaps.add(new DeviceRange(mappings, Act.UNMAP, false));
                case USE -> {
                    if (uses == null) {
                        uses = new ArrayList<>();
                        usesBySite.put(access.site, uses);
                    }
                    uses.add(new DeviceRange(
                            mappings, kernelAct(mappings.constant(ACCESS, MappingRow.Access.class)), memory.unified));
                }
            }
        }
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
