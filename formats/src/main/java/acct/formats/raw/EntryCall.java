package acct.formats.raw;

import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/**
 * A call of one of libgomp's entry points, with libgomp's own values. On another runtime only the routines that wait,
 * test, or choose a queue or device are recorded. Their queues are that runtime's, and {@code async} is -1, its acc_async_sync, for none.
 */
public final class EntryCall extends Shape {
    public final Entry entry;

    /** The outlined function of a compute construct. */
    public final @Nullable CodeAddress kernel;

    /** The user's function that the caller called, if the entry point was reached from there by a tail jump. */
    public final @Nullable CodeAddress callee;

    /** A data directive's static list of kinds, which tells it from another whose call was merged with its own. */
    public final @Nullable CodeAddress clauseTable;

    /** The directive's {@code if} clause was false. */
    public final boolean hostFallback;

    /** The queue that the operation goes on: -2 for none, -1 for the default one. */
    public final int async;

    /** The queues waited for or tested; -1 is passed on as it came. */
    public final int[] waits;

    /** A directive's data clauses; for a routine, one entry with its host address and size and a kind of 0. */
    public final Maps maps;

    /** A routine's other arguments in order: a device address, a size, a device type or number. */
    public final long[] arguments;

    /**
     * Parallel arrays, as libgomp receives them.
     *
     * @param truncated the call had more entries than were recorded
     */
    @SuppressWarnings("ArrayRecordComponent")
    public record Maps(long[] addresses, long[] sizes, int[] kinds, boolean truncated) implements Serializable {}

    public EntryCall(
            Entry entry,
            @Nullable CodeAddress caller,
            @Nullable CodeAddress kernel,
            @Nullable CodeAddress callee,
            @Nullable CodeAddress clauseTable,
            boolean hostFallback,
            int async,
            int[] waits,
            Maps maps,
            long[] arguments) {
        super(caller);
        this.entry = entry;
        this.kernel = kernel;
        this.callee = callee;
        this.clauseTable = clauseTable;
        this.hostFallback = hostFallback;
        this.async = async;
        this.waits = waits;
        this.maps = maps;
        this.arguments = arguments;
    }

    /** Another call from the same site. */
    EntryCall(EntryCall like, int async, int[] waits, Maps maps, long[] arguments) {
        this(
                like.entry,
                like.caller,
                like.kernel,
                like.callee,
                like.clauseTable,
                like.hostFallback,
                async,
                waits,
                maps,
                arguments);
        firstOfSite = like.firstOfSite;
        attachment = firstOfSite.attachment;
    }

    int valueCount() {
        return 1 + waits.length + arguments.length + 3 * maps.kinds().length;
    }
}
