package acct.analyzers.timing;

import static acct.formats.parquet.Column.NULL;

import acct.analyzers.replay.Replay;
import acct.analyzers.replay.TimedWork;
import java.util.ArrayDeque;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.TreeSet;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * The chain of host code, runtime calls, kernels and copies that set a process's length, from its first launch on.
 * Each step points to the one that held it up last, and what all open chains share is handed over as the run goes.
 */
public final class CriticalPath {
    private static final int STEPS_BETWEEN_HANDOVERS = 1 << 16;

    /** Chains that have not met for this many steps are settled in favour of the host's. */
    private static final int MOST_STEPS_KEPT = 1 << 19;

    public enum Part {
        /** The program's own code before a directive. */
        HOST_CODE,
        /** Inside a directive, or between a launch and the start of its work. */
        RUNTIME,
        KERNEL,
        COPY
    }

    /**
     * One stretch of the path.
     *
     * @param site -1 for work that was launched outside OpenACC
     * @param queue NULL for the host, and for synchronous work
     */
    public record Step(Part part, int site, long seq, long queue, long startNs, long endNs) {}

    static final class Node {
        final Step step;
        final long number;

        @Nullable
        Node before;

        Node(Step step, long number, @Nullable Node before) {
            this.step = step;
            this.number = number;
            this.before = before;
        }
    }

    private final Consumer<Step> steps;
    private final Map<Long, Node> threads = new HashMap<>();
    private final Map<Long, Node> streams = new HashMap<>();
    private @Nullable Node latest;
    private long nodes;
    private long nodesAtLastTry;
    private long lastHandedOver;
    private long handedOverNs = Long.MIN_VALUE;

    CriticalPath(Consumer<Step> steps) {
        this.steps = steps;
    }

    /** Gives the steps in order, each from where the last one ended, if the process has device times. */
    public static CriticalPath listen(Replay replay, Consumer<Step> steps) {
        CriticalPath path = new CriticalPath(steps);
        TimedEvent timed = new TimedEvent();
        if (replay.hasDeviceTimes()) {
            replay.listen(event -> {
                timed.moveTo(event);
                path.take(timed);
            });
        }
        return path;
    }

    private static @Nullable Node nodeOf(@Nullable TimedWork work) {
        return work == null ? null : (Node) work.attachment;
    }

    void take(TimedEvent event) {
        Node host = threads.getOrDefault(event.thread, latest);
        if (host == null) {
            if (event.work.isEmpty()) {
                return;
            }
            long first = event.work.get(0).callStartNs;
            host = new Node(new Step(Part.RUNTIME, event.site, event.seq, NULL, first, first), ++nodes, null);
        }
        for (TimedWork work : event.foreign) {
            host = extend(host, Part.HOST_CODE, event, Math.min(work.callStartNs, event.startNs));
            place(work, host, event);
        }
        host = extend(host, Part.HOST_CODE, event, event.startNs);
        TimedWork previous = null;
        for (TimedWork work : event.work) {
            host = resume(host, event.queue == NULL ? previous : null, work.callStartNs);
            host = extend(resume(host, event.blocker, work.callStartNs), Part.RUNTIME, event, work.callStartNs);
            place(work, host, event);
            previous = work;
        }
        host = extend(resume(host, event.blocker, event.endNs), Part.RUNTIME, event, event.endNs);
        threads.put(event.thread, host);
        latest = later(latest, host);
        if (nodes - nodesAtLastTry > STEPS_BETWEEN_HANDOVERS) {
            nodesAtLastTry = nodes;
            handOver(nodes - lastHandedOver > MOST_STEPS_KEPT ? host : sharedByAll(event));
        }
    }

    /** The host goes on from work that it was blocked on, if that had ended by then. */
    private static Node resume(Node host, @Nullable TimedWork work, long byNs) {
        Node node = nodeOf(work);
        return work != null && node != null && work.endNs <= byNs + TimedEvent.SKEW_NS ? later(host, node) : host;
    }

    private static Node later(@Nullable Node one, Node other) {
        return one != null && one.step.endNs() > other.step.endNs() ? one : other;
    }

    private void place(TimedWork work, Node launch, TimedEvent event) {
        Node cause = later(streams.get(work.streamKey()), launch);
        // A late start has another cause: a wait for a queue, or a busy device.
        if (work.startNs - cause.step.endNs() > TimedEvent.SKEW_NS) {
            for (TimedWork other : event.running) {
                Node node = nodeOf(other);
                if (node != null && other.endNs <= work.startNs) {
                    cause = later(cause, node);
                }
            }
        }
        Node ready = extend(cause, Part.RUNTIME, work.site, work.seq, work.queue, work.startNs);
        Node node =
                extend(ready, work.isKernel() ? Part.KERNEL : Part.COPY, work.site, work.seq, work.queue, work.endNs);
        work.attachment = node;
        streams.put(work.streamKey(), node);
        latest = later(latest, node);
    }

    private Node extend(Node from, Part part, TimedEvent event, long endNs) {
        return extend(from, part, event.site, event.seq, NULL, endNs);
    }

    private Node extend(Node from, Part part, int site, long seq, long queue, long endNs) {
        long startNs = from.step.endNs();
        return endNs <= startNs ? from : new Node(new Step(part, site, seq, queue, startNs, endNs), ++nodes, from);
    }

    /** The last step that lies on every chain that can still grow. */
    private @Nullable Node sharedByAll(TimedEvent event) {
        streams.values().removeIf(node -> node.step.endNs() < event.startNs);
        TreeSet<Node> heads = new TreeSet<>(Comparator.comparingLong((Node node) -> node.number));
        heads.addAll(threads.values());
        for (TimedWork work : event.running) {
            if (nodeOf(work) != null) {
                heads.add(nodeOf(work));
            }
        }
        while (heads.size() > 1) {
            Node before = Objects.requireNonNull(heads.pollLast()).before;
            if (before == null) {
                return null;
            }
            heads.add(before);
        }
        return heads.first();
    }

    private void handOver(@Nullable Node last) {
        Deque<Step> chain = new ArrayDeque<>();
        for (Node node = last; node != null && node.step.endNs() > handedOverNs; node = node.before) {
            chain.push(node.step);
        }
        for (Step step : chain) {
            long startNs = handedOverNs == Long.MIN_VALUE ? step.startNs() : handedOverNs;
            if (step.endNs() > startNs) {
                steps.accept(new Step(step.part(), step.site(), step.seq(), step.queue(), startNs, step.endNs()));
            }
            handedOverNs = step.endNs();
        }
        if (last != null) {
            last.before = null;
            lastHandedOver = Math.max(lastHandedOver, last.number);
        }
    }

    /** Gives the rest, once the replay has ended. */
    public void finish() {
        handOver(latest);
    }
}
