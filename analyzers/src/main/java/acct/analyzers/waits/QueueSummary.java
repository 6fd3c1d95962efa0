package acct.analyzers.waits;

import static acct.formats.parquet.Column.NULL;

import acct.analyzers.Summary;
import acct.analyzers.Words;
import acct.analyzers.ordering.Queue;
import acct.analyzers.ordering.QueueActivity;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** Who waited for whom, for each queue, summed over the processes. */
final class QueueSummary {
    private static final int MOST_LINES = 12;
    private static final int MOST_WAITERS = 3;
    private static final int MOST_ROWS = 10_000;

    private final Map<Long, Map<Long, QueueActivity>> byDevice = new TreeMap<>();
    private boolean modelled = true;

    void add(QueueUse use) {
        modelled &= use.process().modelled();
        // Ranks on different GPUs do the same thing, so devices are told apart only where one process has several.
        boolean several = use.severalDevices();
        for (QueueUse.QueueEnd queue : use.queues()) {
            if (queue.last() != Queue.NEVER || queue.activity().hostWaits > 0) {
                byDevice.computeIfAbsent(several ? queue.device() : NULL, any -> new TreeMap<>())
                        .computeIfAbsent(queue.number(), any -> new QueueActivity())
                        .add(queue.activity());
            }
        }
    }

    Summary build(String analyzer) {
        List<String> lines = new ArrayList<>();
        List<Object> rows = new ArrayList<>();
        long queues = 0;
        for (Map.Entry<Long, Map<Long, QueueActivity>> device : byDevice.entrySet()) {
            for (Map.Entry<Long, QueueActivity> queue : device.getValue().entrySet()) {
                if (++queues <= MOST_LINES) {
                    lines.add(line(device.getKey(), queue.getKey(), queue.getValue()));
                }
                if (queues <= MOST_ROWS) {
                    rows.add(row(device.getKey(), queue.getKey(), queue.getValue()));
                }
            }
        }
        if (queues == 0) {
            lines.add("all work was synchronous");
        } else if (queues > MOST_LINES) {
            lines.add("and " + Words.count(queues - MOST_LINES, "more queue"));
        }
        if (modelled && queues > 0) {
            lines.add("the program ran on the CPU; copies are those that a discrete GPU would make");
        }
        Map<String, Object> data = new LinkedHashMap<>();
        data.put("modelled", modelled);
        data.put("queue_count", queues);
        data.put("queues", rows);
        return new Summary(analyzer, lines, data);
    }

    private static String line(long device, long queue, QueueActivity activity) {
        List<String> waiters = new ArrayList<>();
        if (activity.hostWaits > 0) {
            waiters.add("the host (" + Words.number(activity.hostWaits) + "x)");
        }
        Map<Long, Long> queueWaits = activity.queueWaits();
        queueWaits.entrySet().stream()
                .limit(MOST_WAITERS)
                .forEach(wait -> waiters.add(Words.queue(wait.getKey()) + " (" + Words.number(wait.getValue()) + "x)"));
        if (queueWaits.size() > MOST_WAITERS) {
            waiters.add(Words.count(queueWaits.size() - MOST_WAITERS, "more queue"));
        }
        return Words.queue(queue) + (device == NULL ? "" : " of device " + device) + ": "
                + Words.count(activity.kernels, "kernel")
                + ", " + Words.count(activity.transfers, "transfer") + "; "
                + (waiters.isEmpty() ? "never waited for" : "waited for by " + Words.list(waiters));
    }

    private static Map<String, Object> row(long device, long queue, QueueActivity activity) {
        Map<String, Object> row = new LinkedHashMap<>();
        if (device != NULL) {
            row.put("device", device);
        }
        row.put("queue", queue);
        row.put("kernels", activity.kernels);
        row.put("transfers", activity.transfers);
        row.put("host_waits", activity.hostWaits);
        row.put("queue_waits", activity.queueWaits());
        return row;
    }
}
