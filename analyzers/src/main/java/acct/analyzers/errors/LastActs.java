package acct.analyzers.errors;

import static acct.formats.parquet.Column.NULL;

import acct.analyzers.Place;
import acct.analyzers.Severity;
import acct.analyzers.Words;
import acct.analyzers.replay.Event;
import acct.analyzers.replay.EventTimes;
import acct.analyzers.replay.Replay;
import acct.formats.Signals;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Tells what each thread and queue of a killed process was doing last. */
final class LastActs {
    private static final int MOST_LISTED = 64;

    private final Map<Long, Act> threads = new TreeMap<>();
    private final Map<String, Act> queues = new TreeMap<>();

    private record Act(
            long startNs,
            boolean returned,
            int site,
            @Nullable Place call,
            String name) {}

    static Story tell(Trace trace) throws IOException {
        LastActs acts = new LastActs();
        acts.readEvents(trace);
        acts.readCudaCalls(trace);
        return acts.story(trace);
    }

    private void readEvents(Trace trace) throws IOException {
        try (Replay replay = trace.replay()) {
            for (Event event = replay.event; replay.next(); ) {
                EventTimes time = event.time();
                Act act = new Act(time.startNs, time.durationNs != NULL, event.site, null, "");
                threads.put(Math.max(0, time.thread), act);
                if (event.queueNumber != NULL) {
                    long device = event.device.number;
                    queues.put(Words.queue(event.queueNumber) + (device > 0 ? " of device " + device : ""), act);
                }
            }
        }
    }

    private void readCudaCalls(Trace trace) throws IOException {
        trace.forEachCudaCall(call -> threads.merge(
                call.thread(),
                new Act(call.startNs(), call.endNs() != NULL, -1, Link.placeOf(call), String.valueOf(call.name())),
                (one, other) -> one.startNs > other.startNs ? one : other));
    }

    private Story story(Trace trace) throws IOException {
        Story story = new Story(trace);
        List<Map.Entry<Long, Act>> order = new ArrayList<>(threads.entrySet());
        order.sort(Comparator.comparing(thread -> thread.getValue().returned));
        for (Map.Entry<Long, Act> thread : order.subList(0, Math.min(order.size(), MOST_LISTED))) {
            Act act = thread.getValue();
            String name =
                    act.call != null ? act.name : "`" + trace.run.site(act.site).construct() + "`";
            story.links.add(Link.certain(
                    place(act, trace),
                    "thread",
                    "thread " + thread.getKey() + (act.returned ? " had finished " : " was in ") + name));
        }
        if (story.links.isEmpty()) {
            story.links.add(Link.certain(Link.NOWHERE, "thread", "no operation had begun"));
        }
        List<Link> pending = Suspects.pendingAt(trace, Long.MAX_VALUE, "pending");
        pending.forEach(kernel -> story.links.add(new Link(kernel.place(), Link.Confidence.CERTAIN)));
        queues.entrySet().stream()
                .limit(MOST_LISTED)
                .forEach(queue -> story.links.add(Link.certain(
                        place(queue.getValue(), trace), "queue", "was the last work put on " + queue.getKey())));
        boolean stuck = !order.isEmpty() && !order.get(0).getValue().returned;
        story.severity = Severity.WARNING;
        story.failedNs = Long.MAX_VALUE;
        story.message = "the process was killed, or is still running, "
                + (stuck ? "inside an operation" : "outside any recorded operation");
        story.why =
                "the recording has no exit and no fatal signal, as after a time limit, the kernel's out-of-memory killer or a stack overflow";
        story.fix = stuck
                ? "if it hung, look at the open operation and the kernels that it waits for"
                : "see the job's log for who ended it";
        story.evidence.put("cause", "killed");
        Integer signal = trace.process.signal();
        if (signal != null) {
            blame(signal, trace, story);
            story.message += stuck ? ", inside an operation" : ", outside any recorded operation";
        }
        return story;
    }

    /** A launcher's status does not tell which of several processes had the signal. */
    private static void blame(int signal, Trace trace, Story story) {
        boolean alone = trace.run.processes().stream()
                        .filter(process -> process.signal() != null)
                        .count()
                == 1;
        story.message = (alone ? "the process" : "this process or another") + " was ended by " + Signals.name(signal);
        story.why = "the run's exit status names the signal";
        story.evidence.put("signal", signal);
        if (Signals.isFault(signal)) {
            story.severity = alone ? Severity.ERROR : Severity.WARNING;
            story.why += "; no handler could run, which usually means that the stack overflowed";
            story.fix = "look for deep recursion or large local arrays, or raise the limit with `ulimit -s`";
            story.evidence.put("cause", alone ? "crash" : "killed");
        }
    }

    private static Place place(Act act, Trace trace) {
        return act.call != null ? act.call : trace.run.place(act.site, "", "");
    }
}
