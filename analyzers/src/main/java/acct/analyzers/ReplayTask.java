package acct.analyzers;

import acct.analyzers.replay.Replay;
import java.io.IOException;
import java.io.Serializable;
import java.util.function.Supplier;

/** A part in the one replay of each process, for {@link Report#replay}. It may travel, as a {@link ProcessTask} does. */
public interface ReplayTask<R extends Serializable> extends Serializable {
    /** Adds its listeners, and returns what gives their result once the replay has ended. */
    Supplier<R> listen(Run run, Replay replay) throws IOException;
}
