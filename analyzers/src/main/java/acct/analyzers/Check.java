package acct.analyzers;

import acct.formats.dataset.Names;

/** The kinds of finding. Each has a page in docs/checks/, which `acct explain` prints. */
public enum Check {
    QUEUE_RACE("waits", "two queues, or a queue and the host, reach the same data in no fixed order"),
    PENDING_AT_EXIT("waits", "the program ends without waiting for a queue"),
    REDUNDANT_WAIT("waits", "a wait never has anything to wait for"),
    COSTLY_WAIT("waits", "the host waits for more queues than it needs"),
    LOST_OVERLAP("waits", "work that could overlap runs in series"),
    STALE_READ("data", "one side reads its copy after the other has changed the data"),
    UNINITIALIZED_READ("data", "device memory is read that nothing has set"),
    UNMAPPED_ACCESS("data", "a kernel or a clause needs data that is not on the device"),
    LEAKED_MAPPING("data", "data is still on the device when the program ends"),
    ROUND_TRIP("data", "data goes to the other side and comes back, to no purpose"),
    DUPLICATE_TRANSFER("data", "the same bytes are copied again"),
    UNUSED_TRANSFER("data", "data is uploaded, and nothing on the device reads it"),
    REPEATED_ALLOCATION("data", "device memory for the same data is allocated again and again"),
    WRONG_LOCATION("lines", "the runtime or the compiler puts an event on the wrong line"),
    IGNORED_DIRECTIVE("lines", "a line looks like a directive, but the compiler passes over it"),
    SOURCE_CHANGED("lines", "a source file or binary is not the one that was recorded"),
    ERROR_ORIGIN("errors", "an error, followed back to the line that caused it"),
    COUNT_MISMATCH("counters", "a counter does not read what was expected"),
    DEAD_COUNTER("counters", "a counter reads 0 although there was something to count"),
    LOW_COVERAGE("counters", "a count was scaled up from a small part of the time"),
    COUNTER_WRAP("counters", "a count is off by the width of the hardware counter"),
    IMPOSSIBLE_COUNT("counters", "a count is negative, or more than can have happened"),
    KNOWN_ERRATUM("counters", "the event is known or suspected to miscount on this CPU");

    private final String analyzer;
    private final String summary;

    Check(String analyzer, String summary) {
        this.analyzer = analyzer;
        this.summary = summary;
    }

    public String analyzer() {
        return analyzer;
    }

    public String summary() {
        return summary;
    }

    /** The public name, such as "queue-race". */
    public String id() {
        return Names.of(this).replace('_', '-');
    }
}
