package acct.analyzers.traffic;

/** The event that is being replayed; the object is reused. */
final class Event {
    long seq = -1;
    int site;

    int device;

    /** NULL if it is synchronous. */
    long queue;

    /** Nanoseconds that the host had spent outside OpenACC by the last event with a large copy. */
    long hostNs;
}
