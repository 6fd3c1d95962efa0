package acct.analyzers.replay;

import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** A change to a program's queues and waits. It sees each event once, in order, and may keep state. */
public interface Edit {
    Edit NONE = new Edit() {};

    /** Moves to the next event, and gives the queue that it goes on; NULL if it is synchronous. */
    default long queue(Event event) throws IOException {
        return event.queueNumber;
    }

    /** Whether the host waits for all queues before this event. */
    default boolean waitsFirst() {
        return false;
    }

    /** The queues that take the place of one that this event waits for (NULL for all); null for no change. */
    default long @Nullable [] awaitedInstead(long recorded) {
        return null;
    }
}
