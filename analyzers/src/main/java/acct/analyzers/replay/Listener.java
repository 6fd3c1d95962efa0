package acct.analyzers.replay;

import acct.analyzers.ordering.Fingerprint;
import java.io.IOException;

/** Follows a {@link Replay}. */
public interface Listener {
    /**
     * The host code before an event, if there are accesses or waits: the waits have not happened yet. After the last
     * event it comes once more, for the code up to the exit.
     */
    default void beforeWaits(Event event) throws IOException {}

    /** An event, after its waits. Its mappings are all live, also those that it ends. */
    void on(Event event) throws IOException;

    /**
     * Adds whatever could make the next iteration of a loop end otherwise than the last. If two in a row leave the same
     * fingerprint, the replay passes over the rest, and raises {@link Event#times}. By default it never does.
     */
    default void describe(Fingerprint state) {
        state.require(false);
    }
}
