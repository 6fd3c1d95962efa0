package acct.analyzers.ordering;

import static acct.formats.parquet.Column.NULL;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Waits that can happen at any time without an event. They are tried before everything that they could order. */
final class UnseenWaits {
    private final QueueOrdering ordering;
    private final Map<String, Edge> edges = new LinkedHashMap<>();
    private boolean hidesWork;

    /** Queue numbers as in the waits table. */
    private record Edge(long awaited, boolean byHost, long waitingQueue, int site) {}

    UnseenWaits(QueueOrdering ordering) {
        this.ordering = ordering;
    }

    void add(long awaited, boolean byHost, long waitingQueue, int site) {
        edges.putIfAbsent(awaited + " " + byHost + " " + waitingQueue, new Edge(awaited, byHost, waitingQueue, site));
        hidesWork |= byHost && awaited != NULL;
    }

    /** A queue's CUDA stream can hold work that OpenACC does not see, so any wait may be needed. */
    boolean mayHideWork() {
        return hidesWork;
    }

    /** @param inUse the queue that is about to get work or be waited for, as which an unknown waiter matters */
    void apply(DeviceQueues device, @Nullable Queue inUse) {
        boolean news = true;
        while (news) {
            news = false;
            for (Edge edge : edges.values()) {
                if (edge.byHost()) {
                    news |= apply(edge, device, null);
                } else if (edge.waitingQueue() != NULL) {
                    news |= apply(edge, device, ordering.queue(device, edge.waitingQueue()));
                } else {
                    news |= inUse != null && apply(edge, device, inUse);
                    for (Edge next : edges.values()) {
                        news |= next.awaited() != NULL && apply(edge, device, ordering.queue(device, next.awaited()));
                    }
                }
            }
        }
    }

    private boolean apply(Edge edge, DeviceQueues device, @Nullable Queue waiter) {
        boolean news = false;
        List<Queue> awaited = edge.awaited() == NULL ? device.busy() : List.of(ordering.queue(device, edge.awaited()));
        for (int i = 0; i < awaited.size(); i++) {
            news |= ordering.mayAwait(awaited.get(i), waiter, edge.site());
        }
        return news;
    }
}
