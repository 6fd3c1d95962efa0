package acct.formats.raw;

import org.jspecify.annotations.Nullable;

/** What an operation was, apart from its times and its result. Repeats within a chunk share one object. */
public abstract sealed class Shape permits EntryCall, Callback, Note {
    /** The return address in user code; null if it lies in no file, or was not found. */
    public final @Nullable CodeAddress caller;

    /** Free for the consumer, so that it can keep what it works out once per shape without a look-up. */
    public @Nullable Object attachment;

    Shape(@Nullable CodeAddress caller) {
        this.caller = caller;
    }
}
