package acct.analyzers.traffic;

import static acct.formats.parquet.Column.NULL;

import org.jspecify.annotations.Nullable;

/** One stay of data on a device, and when things last happened to it, in the ticks of {@link DeviceUse}. */
final class Stay {
    static final long NEVER = -1;

    final long id;
    final long hostAddress;
    final long bytes;
    final @Nullable String variable;
    final int device;
    final int site;
    final long seq;
    final long kernelsBefore;

    /** Whether the program has to end it with a directive or routine of its own. */
    boolean dynamic;

    /** Whether it repeats an earlier stay. */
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
    Copy uploads;

    Stay(long id, long hostAddress, long bytes, @Nullable String variable, Event event, long kernelsBefore) {
        this.id = id;
        this.hostAddress = hostAddress;
        this.bytes = bytes;
        this.variable = variable;
        this.device = event.device;
        this.site = event.site;
        this.seq = event.seq;
        this.kernelsBefore = kernelsBefore;
    }
}
