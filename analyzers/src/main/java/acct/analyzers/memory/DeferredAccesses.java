package acct.analyzers.memory;

import acct.analyzers.ordering.Queue;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/**
 * The latest accesses of a queue that has been the only one at work. They conflict with nothing before them, and the
 * host often waits for them before anything else happens; then they need never be filed by address.
 */
final class DeferredAccesses {
    private static final int MOST = 64;

    private final Access[] accesses = new Access[MOST];

    /** Null for the host's memory. */
    private final @Nullable MappedData[] mappings = new MappedData[MOST];

    private int size;

    /** False if there is no room. */
    boolean add(@Nullable MappedData mapping, Access access) {
        if (size == MOST) {
            return false;
        } else if (accesses[size] == null) {
            accesses[size] = new Access();
        }
        accesses[size].set(access);
        mappings[size++] = mapping;
        return true;
    }

    boolean isEmpty() {
        return size == 0;
    }

    /** Whether the host has waited for them; it does so for all or for none. */
    boolean arePassed() {
        Queue queue = size == 0 ? null : accesses[size - 1].queue;
        return queue != null && accesses[size - 1].tick <= queue.passed();
    }

    /** Hands them over in order, and forgets them. */
    void drain(BiConsumer<@Nullable MappedData, Access> action) {
        for (int i = 0; i < size; i++) {
            action.accept(mappings[i], accesses[i]);
        }
        size = 0;
    }
}
