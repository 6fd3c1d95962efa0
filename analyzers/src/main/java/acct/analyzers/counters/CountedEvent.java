package acct.analyzers.counters;

import acct.formats.dataset.Counter;
import acct.formats.notes.counters.EventName;
import java.io.Serializable;

/** A counter, with what its name says. */
record CountedEvent(Counter counter, EventName parts, Meaning meaning) implements Serializable {

    static CountedEvent of(Counter counter) {
        EventName parts = EventName.of(counter.name());
        return new CountedEvent(counter, parts, Meaning.of(parts));
    }

    String name() {
        return counter.name();
    }

    boolean isOfGpu() {
        return counter.scope() == Counter.Scope.GPU;
    }

    /** Whether it takes one of the CPU's counters. */
    boolean isOfCpu() {
        return !isOfGpu() && !meaning.isOfLinux();
    }

    /** Whether the two watch the same code on the same cores, so that their counts can be compared. */
    boolean sharesViewWith(CountedEvent other) {
        return (parts.pmu().equals(other.parts.pmu()) || !(parts.isHybrid() || other.parts.isHybrid()))
                && counter.mode() == other.counter.mode()
                && parts.mode() == other.parts.mode();
    }

    /** How far a count may be from what was expected. */
    double allowance(double expected) {
        return meaning == Meaning.GPU_INSTRUCTIONS ? 0.5 : Math.max(4, meaning.tolerance * expected);
    }
}
