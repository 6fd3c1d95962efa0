package acct.formats.convert;

import acct.formats.device.DeviceWorkRow;
import org.jspecify.annotations.Nullable;

/** A kernel or a copy as the device ran it. What is not known is {@link ImportedStep#UNKNOWN}. */
public final class ImportedWork implements Aside {
    public DeviceWorkRow.Kind kind;
    public long startNs = ImportedStep.UNKNOWN;
    public long endNs = ImportedStep.UNKNOWN;
    public long device = ImportedStep.UNKNOWN;
    public long stream = ImportedStep.UNKNOWN;
    public long callStartNs = ImportedStep.UNKNOWN;
    public long callEndNs = ImportedStep.UNKNOWN;
    public long bytes = ImportedStep.UNKNOWN;

    /** 1 or 0. */
    public long pageable = ImportedStep.UNKNOWN;

    public long blocks = ImportedStep.UNKNOWN;
    public long multiprocessors = ImportedStep.UNKNOWN;
    public @Nullable String name;

    public ImportedWork(DeviceWorkRow.Kind kind) {
        this.kind = kind;
    }

    public boolean hasRun() {
        return startNs != ImportedStep.UNKNOWN && endNs >= startNs && device >= 0 && stream >= 0;
    }
}
