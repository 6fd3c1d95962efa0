package acct.formats;

import java.io.IOException;
import java.io.Serializable;
import java.util.List;
import java.util.function.Consumer;

/**
 * Runs a task for each process of a run, on this machine's cores or on a cluster. Tasks, items and results may
 * travel, so they must be serializable and small, and a task may run more than once.
 */
public interface Scheduler {
    Scheduler LOCAL = new Parallel();

    /** Makes, on another machine, what all tasks share. */
    interface Recipe<C> extends Serializable {
        C make() throws IOException;
    }

    interface Task<C, I, R> extends Serializable {
        R run(C shared, I item) throws IOException;
    }

    /** Hands the results over in the items' order, on the caller's thread, and holds only a few at a time. */
    <C, I, R> void forEachInOrder(C shared, Recipe<C> recipe, List<I> items, Task<C, I, R> task, Consumer<R> fold)
            throws IOException;
}
