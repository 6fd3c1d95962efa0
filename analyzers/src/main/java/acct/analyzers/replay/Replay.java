package acct.analyzers.replay;

import static acct.formats.parquet.Column.NULL;

import acct.analyzers.memory.LiveMappings;
import acct.analyzers.ordering.DeviceQueues;
import acct.analyzers.ordering.Fingerprint;
import acct.analyzers.ordering.Queue;
import acct.analyzers.ordering.QueueOrdering;
import acct.formats.dataset.Dataset;
import acct.formats.dataset.ProcessRow;
import acct.formats.dataset.WaitRow.Evidence;
import java.io.Closeable;
import java.io.IOException;
import java.util.Arrays;

/**
 * Plays one process: it decodes the tables once, keeps the ordering and the mappings up to date, and hands each event
 * to its listeners. Either {@link #play} it to the end, or step through it with {@link #next}.
 */
public final class Replay implements Closeable {
    public final ProcessRow process;
    public final QueueOrdering ordering = new QueueOrdering();
    public final LiveMappings mappings = new LiveMappings();
    public final Event event;

    final EventMerger reader;

    private final Edit edit;
    private Listener[] listeners = {};
    private boolean ended;

    public Replay(Dataset dataset, ProcessRow process) throws IOException {
        this(dataset, process, Edit.NONE);
    }

    public Replay(Dataset dataset, ProcessRow process, Edit edit) throws IOException {
        this.process = process;
        this.edit = edit;
        this.reader = EventMerger.open(dataset, process, ordering, mappings);
        this.event = reader.event;
    }

    public <L extends Listener> L listen(L listener) {
        listeners = Arrays.copyOf(listeners, listeners.length + 1);
        listeners[listeners.length - 1] = listener;
        return listener;
    }

    public boolean hasDeviceTimes() {
        return reader.hasDeviceTimes();
    }

    /** Plays the rest, and passes over the iterations of a loop that can change nothing but counts. */
    public void play() throws IOException {
        // Device times differ from one iteration to the next, and an edit has a state of its own.
        if (edit.equals(Edit.NONE) && !hasDeviceTimes()) {
            new LoopSkipper(this).play();
        }
        play(Long.MAX_VALUE);
    }

    /** False if the process has ended. */
    boolean play(long events) throws IOException {
        long left = events;
        while (left > 0 && next()) {
            left--;
        }
        return !ended;
    }

    /** Plays one event; false after the last. */
    public boolean next() throws IOException {
        if (ended) {
            return false;
        }
        ended = !reader.next();
        if (!event.waits.isEmpty() || !event.before.isEmpty()) {
            for (Listener listener : listeners) {
                listener.beforeWaits(event);
            }
        }
        if (ended) {
            finish();
            return false;
        }
        order();
        for (Listener listener : listeners) {
            listener.on(event);
        }
        return true;
    }

    private void order() throws IOException {
        long number = edit.queue(event);
        Queue queue = number == NULL || event.besideDevice ? null : ordering.queue(event.device, number);
        event.queue = queue;
        if (edit.waitsFirst()) {
            ordering.await(event.device, NULL, null, Evidence.IMPLICIT, -1, 1);
        }
        for (int i = 0; i < event.waits.size(); i++) {
            apply(event.waits.get(i));
        }
        ordering.applyUnseen(event.device, queue);
        if (queue != null && event.isWork()) {
            ordering.enqueue(queue, event.seq);
        }
    }

    private void apply(Wait wait) {
        DeviceQueues device = event.device;
        if (wait.isUnseen()) {
            ordering.addUnseen(wait.awaited, wait.byHost, wait.waitingQueue, wait.site);
            return;
        }
        Queue waiter = wait.waitingQueue == NULL ? null : ordering.queue(device, wait.waitingQueue);
        long[] instead = edit.awaitedInstead(wait.awaited);
        for (int i = 0; i < (instead == null ? 1 : instead.length); i++) {
            long awaited = instead == null ? wait.awaited : instead[i];
            wait.needed = ordering.await(device, awaited, waiter, wait.evidence, wait.site, event.times);
            wait.isForUnusedQueue =
                    awaited != NULL && ordering.queue(device, awaited).last() == Queue.NEVER;
        }
    }

    private void finish() {
        event.waits.forEach(this::apply);
        for (DeviceQueues device : ordering.devices()) {
            ordering.applyUnseen(device, null);
        }
    }

    Fingerprint describe(Fingerprint state) {
        for (Listener listener : listeners) {
            listener.describe(state);
        }
        ordering.describe(state);
        mappings.describe(state);
        return state;
    }

    @Override
    public void close() throws IOException {
        reader.close();
    }
}
