package acct.analyzers.waits;

import static acct.formats.parquet.Column.NULL;

import acct.analyzers.Run;
import acct.formats.dataset.EventRow;
import acct.formats.dataset.Kind;
import acct.formats.dataset.Rows;
import acct.formats.dataset.Tables;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The kernels of a process that were not known to have finished at some moment. */
public final class PendingWork {
    private PendingWork() {}

    /** The last launch from one site on one queue, which is null for a synchronous kernel. */
    public record Kernel(long seq, int site, @Nullable Long queue) {}

    private record Launcher(@Nullable Queue queue, int site) {}

    /** In the order of their launches. A wait that had not returned by then shows nothing. */
    public static List<Kernel> at(Run run, int process, long timeNs) throws IOException {
        Ordering ordering = new Ordering();
        DeviceQueues nowhere = ordering.device("", NULL);
        Map<Launcher, Long> launches = new HashMap<>();
        long last = run.processes().get(process).events() - 1;
        try (Rows events = run.dataset()
                        .rows(
                                Tables.EVENTS,
                                process,
                                "start_ns",
                                "duration_ns",
                                "kind",
                                "site",
                                "queue",
                                "device_type",
                                "device");
                WaitReplay waits = new WaitReplay(run.dataset(), process, ordering, Trial.UNCHANGED)) {
            for (long tick = 0; events.next() && events.get(0) <= timeNs; tick++) {
                // A log has no times. Only its last event can still have been running.
                boolean returned = events.get(0) == NULL
                        ? tick < last
                        : events.get(1) != NULL && events.get(0) + events.get(1) < timeNs;
                DeviceQueues device = ordering.device(events.text(5), events.get(6));
                Queue queue = events.get(4) == NULL ? null : ordering.queue(device, events.get(4));
                waits.before(tick, returned ? device : nowhere, returned ? queue : null);
                if (queue != null) {
                    ordering.enqueue(queue, tick);
                }
                // The host runs a kernel at once, whatever its queue.
                boolean outlivesCall = queue != null && !EventRow.HOST.equals(device.type);
                if (events.constant(2, Kind.class) == Kind.COMPUTE && (outlivesCall || !returned)) {
                    launches.put(new Launcher(queue, (int) events.get(3)), tick);
                }
            }
        }
        List<Kernel> kernels = new ArrayList<>();
        launches.forEach((from, tick) -> {
            Queue queue = from.queue;
            if (queue == null || tick > Ordering.known(queue, null)) {
                kernels.add(new Kernel(tick, from.site, queue == null ? null : queue.number));
            }
        });
        kernels.sort(Comparator.comparingLong(Kernel::seq));
        return kernels;
    }
}
