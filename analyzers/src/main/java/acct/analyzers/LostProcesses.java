package acct.analyzers;

import acct.formats.InputException;
import acct.formats.Outcome;
import acct.formats.dataset.HealthRow;
import acct.formats.dataset.ProcessRow;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.stream.Stream;

/** The processes whose files one analyzer could not read, each with the reason. */
final class LostProcesses {
    private final Run run;
    private final NavigableMap<Integer, String> reasons = new TreeMap<>();

    LostProcesses(Run run) {
        this.run = run;
    }

    void add(Outcome<ProcessRow, ?> failed) {
        reasons.put(failed.item().process(), String.valueOf(failed.damage()));
    }

    void addAll(LostProcesses others) {
        reasons.putAll(others.reasons);
    }

    Stream<HealthRow> asProblems() {
        return reasons.entrySet().stream()
                .map(process ->
                        new HealthRow(process.getKey(), HealthRow.Problem.UNREADABLE, null, process.getValue()));
    }

    boolean isEmpty() {
        return reasons.isEmpty();
    }

    boolean has(ProcessRow process) {
        return reasons.containsKey(process.process());
    }

    List<ProcessRow> soundAmong(List<ProcessRow> processes) {
        List<ProcessRow> sound = new ArrayList<>(processes);
        if (!isEmpty()) {
            sound.removeIf(this::has);
        }
        return sound;
    }

    /** @throws InputException if no process that did anything is left */
    void requireSomeLeft() throws InputException {
        if (!isEmpty()) {
            boolean anyEvents = run.processes().stream().anyMatch(process -> process.events() > 0);
            if (run.processes().stream().allMatch(process -> has(process) || (anyEvents && process.events() == 0))) {
                throw new InputException(reasons.firstEntry().getValue());
            }
        }
    }

    String describe() {
        BitSet processes = new BitSet();
        reasons.keySet().forEach(processes::set);
        return run.describe(processes) + " could not be read: "
                + reasons.firstEntry().getValue();
    }
}
