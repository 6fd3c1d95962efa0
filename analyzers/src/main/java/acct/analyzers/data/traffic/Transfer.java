package acct.analyzers.data.traffic;

import static acct.formats.parquet.Column.NULL;

import acct.analyzers.replay.Event;
import org.jspecify.annotations.Nullable;

/** An upload or download, with what is needed to judge the next one of the same host bytes. */
final class Transfer {
    final boolean upload;
    final MappingUse data;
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

    /** Whether it brings such results back to the device, in a new mapping. */
    boolean returnsResults;

    /** A first download from another queue than the kernel's may race with it, and then a second one is needed. */
    final boolean mayBeEarly;

    /** A finding counts it already. */
    boolean blamed;

    @Nullable
    Transfer earlierUpload;

    /** How many uploads the chain from this one holds. */
    int chained = 1;

    /** The seq of the first of them. */
    long chainStart;

    Transfer(
            boolean upload,
            MappingUse data,
            long bytes,
            long ns,
            boolean certain,
            long hostNs,
            Event event,
            DeviceUse device) {
        this.upload = upload;
        this.mayBeEarly = !upload
                && data.written > data.downloaded
                && data.writtenOn != NULL
                && data.writtenOn != event.queueNumber;
        this.data = data;
        this.bytes = bytes;
        this.ns = ns;
        this.certain = certain;
        this.site = event.site;
        this.seq = event.seq;
        this.chainStart = event.seq;
        this.hostNs = hostNs;
        this.tick = device.tick();
        this.kernelsBefore = device.kernels();
        this.readersBefore = data.readers;
    }
}
