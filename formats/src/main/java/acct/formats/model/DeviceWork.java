package acct.formats.model;

import static acct.formats.parquet.Column.NULL;

import acct.formats.dataset.DeviceWorkRow;
import org.jspecify.annotations.Nullable;

/** A kernel or a copy as the device ran it. What is not known is NULL. */
public final class DeviceWork {
    public DeviceWorkRow.Kind kind;
    public long startNs = NULL;
    public long endNs = NULL;
    public long device = NULL;
    public long stream = NULL;
    public long callStartNs = NULL;
    public long callEndNs = NULL;
    public long bytes = NULL;

    /** 1 or 0. */
    public long pageable = NULL;

    public long blocks = NULL;
    public long multiprocessors = NULL;
    public @Nullable String name;

    public DeviceWork(DeviceWorkRow.Kind kind) {
        this.kind = kind;
    }

    public boolean hasRun() {
        return startNs != NULL && endNs >= startNs && device >= 0 && stream >= 0;
    }
}
