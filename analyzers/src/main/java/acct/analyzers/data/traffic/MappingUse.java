package acct.analyzers.data.traffic;

import static acct.formats.parquet.Column.NULL;

import acct.analyzers.memory.MappedData;
import org.jspecify.annotations.Nullable;

/** When things last happened to a mapping, in the ticks of {@link DeviceUse}. */
final class MappingUse {
    static final long NEVER = -1;

    final MappedData mapping;
    final long kernelsBefore;

    /** Whether the program has to end it with a directive or routine of its own. */
    boolean dynamic;

    /** Whether it repeats an earlier mapping. */
    boolean repeated;

    /** Whether the program holds its device address. */
    boolean lent;

    boolean listed;
    long used = NEVER;
    long written = NEVER;

    /** The queue of the last kernel that may have written it. */
    long writtenOn = NULL;

    long uploaded = NEVER;
    long downloaded = NEVER;

    /** How many kernels could only read it, by their source. */
    long readers;

    long lastReader = NEVER;

    /** Its latest uploads, linked from the last. */
    @Nullable
    Transfer uploads;

    MappingUse(MappedData mapping, long kernelsBefore) {
        this.mapping = mapping;
        this.kernelsBefore = kernelsBefore;
        mapping.attachment = this;
    }

    static @Nullable MappingUse of(@Nullable MappedData mapping) {
        return mapping == null ? null : (MappingUse) mapping.attachment;
    }
}
