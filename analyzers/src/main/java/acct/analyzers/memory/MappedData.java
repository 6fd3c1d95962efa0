package acct.analyzers.memory;

import acct.formats.dataset.Basis;
import org.jspecify.annotations.Nullable;

/** Data on a device, from its map to its unmap. Mapping the same data again makes a new one, with fresh bytes. */
public final class MappedData {
    public final long id;

    /** NULL if it has none, or the runtime does not say. */
    public final long hostAddress;

    public final long bytes;
    public final @Nullable String variable;
    public final Basis basis;

    // The event that made it.
    public final long device;
    public final int site;
    public final long seq;

    /** Whether the current event unmaps it. */
    public boolean ends;

    /** Free for one listener of a replay, which so needs no table of its own. */
    public @Nullable Object attachment;

    @Nullable
    AddressSpace space;

    public MappedData(
            long id,
            long hostAddress,
            long bytes,
            @Nullable String variable,
            Basis basis,
            long device,
            int site,
            long seq) {
        this.id = id;
        this.hostAddress = hostAddress;
        this.bytes = bytes;
        this.variable = variable;
        this.basis = basis;
        this.device = device;
        this.site = site;
        this.seq = seq;
    }
}
