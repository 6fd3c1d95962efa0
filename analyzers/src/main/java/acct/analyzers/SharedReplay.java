package acct.analyzers;

import acct.analyzers.replay.Replay;
import acct.formats.Outcome;
import acct.formats.dataset.ProcessRow;
import java.io.IOException;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Supplier;

/** Collects what the analyzers want from the events, and then plays each process once for all of them. */
final class SharedReplay {
    private final List<Part> parts = new ArrayList<>();
    private final List<Receiver> receivers = new ArrayList<>();

    private record Part(BitSet processes, ReplayTask<?> task) implements Serializable {}

    private record Receiver(LostProcesses lost, Consumer<Serializable> fold) {}

    /** One for each part that wants the process. */
    private record Results(List<Serializable> each) implements Serializable {}

    private record Task(List<Part> parts) implements ProcessTask<Results> {
        @Override
        public Results run(Run run, ProcessRow process) throws IOException {
            List<Supplier<? extends Serializable>> listeners = new ArrayList<>();
            try (Replay replay = new Replay(run.dataset(), process)) {
                for (Part part : parts) {
                    if (part.processes.get(process.process())) {
                        listeners.add(part.task.listen(run, replay));
                    }
                }
                replay.play();
            }
            List<Serializable> results = new ArrayList<>();
            for (Supplier<? extends Serializable> listener : listeners) {
                results.add(listener.get());
            }
            return new Results(results);
        }
    }

    @SuppressWarnings("unchecked") // Each result goes to the receiver of its own task.
    <R extends Serializable> void add(
            List<ProcessRow> processes, ReplayTask<R> task, LostProcesses lost, Consumer<R> fold) {
        BitSet numbers = new BitSet();
        for (ProcessRow process : lost.soundAmong(processes)) {
            numbers.set(process.process());
        }
        parts.add(new Part(numbers, task));
        receivers.add(new Receiver(lost, (Consumer<Serializable>) fold));
    }

    void play(Run run) throws IOException {
        List<ProcessRow> wanted = new ArrayList<>();
        for (ProcessRow process : run.processes()) {
            if (parts.stream().anyMatch(part -> part.processes.get(process.process()))) {
                wanted.add(process);
            }
        }
        run.schedule(wanted, new Outcome.Contained<>(new Task(parts)), this::handOver);
        for (Receiver receiver : receivers) {
            receiver.lost.requireSomeLeft();
        }
    }

    private void handOver(Outcome<ProcessRow, Results> outcome) {
        Results results = outcome.result();
        for (int i = 0, next = 0; i < parts.size(); i++) {
            if (!parts.get(i).processes.get(outcome.item().process())) {
                continue;
            }
            if (results == null) {
                receivers.get(i).lost.add(outcome);
            } else {
                receivers.get(i).fold.accept(results.each.get(next++));
            }
        }
    }
}
