package acct.analyzers.traffic;

/** The event that is being replayed; the object is reused. */
final class Event {
    long seq = -1;
    int site;

    int device;

    /** NULL if it is synchronous. */
    long queue;

    /** Nanoseconds that the host has spent outside OpenACC so far. */
    long hostNs;
}
