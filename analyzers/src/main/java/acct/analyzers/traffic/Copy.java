package acct.analyzers.traffic;

import static acct.formats.parquet.Column.NULL;

import org.jspecify.annotations.Nullable;

/** An upload or download, with what is needed to judge the next one of the same host bytes. */
final class Copy {
    final boolean upload;
    final Stay stay;
    final long bytes;
    final long ns;
    final int site;
    final long seq;
    final long hostNs;
    final long tick;
    final long kernelsBefore;
    final long readersBefore;

    /** Whether a device would have made it just so. */
    final boolean certain;

    /** Whether a kernel's results have come to these host bytes, by this copy or one before it. */
    boolean holdsResults;

    /** Whether it brings such results back to the device, in a new stay. */
    boolean returnsResults;

    /** A first download from another queue than the kernel's may race with it, and then a second one is needed. */
    final boolean mayBeEarly;

    /** A finding counts it already. */
    boolean blamed;

    @Nullable
    Copy earlierUpload;

    /** How many uploads the chain from this one holds. */
    int chained = 1;

    Copy(boolean upload, Stay stay, long bytes, long ns, boolean certain, Event event, DeviceUse device) {
        this.upload = upload;
        this.mayBeEarly =
                !upload && stay.written > stay.downloaded && stay.writtenOn != NULL && stay.writtenOn != event.queue;
        this.stay = stay;
        this.bytes = bytes;
        this.ns = ns;
        this.certain = certain;
        this.site = event.site;
        this.seq = event.seq;
        this.hostNs = event.hostNs;
        this.tick = device.tick();
        this.kernelsBefore = device.kernels();
        this.readersBefore = stay.readers;
    }
}
