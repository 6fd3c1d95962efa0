package acct.analyzers.replay;

import static acct.formats.parquet.Column.NULL;

import acct.analyzers.memory.LiveMappings;
import acct.analyzers.memory.MappedData;
import acct.analyzers.memory.Operation;
import acct.formats.InputException;
import acct.formats.dataset.Basis;
import acct.formats.dataset.MappingRow;
import acct.formats.dataset.Tables;
import acct.formats.dataset.TransferRow;
import org.jspecify.annotations.Nullable;

/** A row of the transfers or the mappings table: what an event does to some bytes. Unknown numbers are NULL. */
public final class DataRange {
    // The two tables begin with the same columns.
    static final Layout TRANSFERS = new Layout(Tables.TRANSFERS, true);
    static final Layout MAPPINGS = new Layout(Tables.MAPPINGS, true);
    private static final int MAPPING = Math.min(TRANSFERS.serial("mapping"), MAPPINGS.serial("mapping"));
    private static final int OFFSET = inBoth("mapping_offset");
    private static final int BYTES = inBoth("bytes");
    private static final int HOST_ADDRESS = inBoth("host_address");
    private static final int VARIABLE = inBoth("variable");
    private static final int BASIS = inBoth("basis");
    private static final int DIRECTION = TRANSFERS.column("direction");
    private static final int MODELLED = TRANSFERS.column("modelled");
    private static final int ACTION = MAPPINGS.column("action");
    private static final int ACCESS = MAPPINGS.column("access");

    public Operation operation = Operation.KERNEL;

    /** Null if the device data is not known. */
    public @Nullable MappedData mapping;

    public long offset;
    public long bytes;
    public long hostAddress;
    public @Nullable String variable;
    public Basis basis = Basis.CERTAIN;

    /** Whether a transfer is one that a discrete GPU would have made. */
    public boolean modelled;

    private static int inBoth(String name) {
        TRANSFERS.column(name);
        return MAPPINGS.column(name);
    }

    public boolean isUpload() {
        return operation == Operation.UPLOAD;
    }

    void readTransfer(Cursor row, LiveMappings live) throws InputException {
        boolean upload = row.constant(DIRECTION, TransferRow.Direction.class) == TransferRow.Direction.UPLOAD;
        read(upload ? Operation.UPLOAD : Operation.DOWNLOAD, row, live);
        modelled = row.get(MODELLED) == 1;
    }

    static MappingRow.Action action(Cursor row) throws InputException {
        return row.constant(ACTION, MappingRow.Action.class);
    }

    static MappedData readMap(Cursor row, Event event) throws InputException {
        return new MappedData(
                row.get(MAPPING),
                row.get(HOST_ADDRESS),
                Math.max(0, row.get(BYTES)),
                row.text(VARIABLE),
                row.constant(BASIS, Basis.class),
                event.device.number,
                event.site,
                event.seq);
    }

    void readUse(Cursor row, LiveMappings live) throws InputException {
        Operation use = switch (row.constant(ACCESS, MappingRow.Access.class)) {
            case READ -> Operation.KERNEL_READ;
            case LIKELY_READ -> Operation.KERNEL_LIKELY_READ;
            case UNKNOWN -> Operation.KERNEL;
        };
        read(use, row, live);
    }

    void read(Operation what, Cursor row, LiveMappings live) throws InputException {
        operation = what;
        mapping = row.get(MAPPING) == NULL ? null : live.find(row.get(MAPPING));
        offset = row.get(OFFSET);
        bytes = row.get(BYTES);
        hostAddress = row.get(HOST_ADDRESS);
        variable = row.text(VARIABLE);
        basis = row.constant(BASIS, Basis.class);
    }
}
