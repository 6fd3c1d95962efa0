package acct.formats.raw;

import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/** What an operation was, apart from its times and its result. Repeats within a chunk share one object. */
public abstract sealed class Shape implements Serializable permits EntryCall, Callback, Note {
    private static final long serialVersionUID = 1;

    /** The return address in user code; null if it lies in no file, or was not found. */
    public final @Nullable CodeAddress caller;

    /** Free for the consumer, to keep what it knows of the site without a look-up. The site's later shapes inherit it. */
    public transient @Nullable Object attachment;

    /** The site's first shape in the chunk. */
    Shape firstOfSite = this;

    Shape(@Nullable CodeAddress caller) {
        this.caller = caller;
    }
}
