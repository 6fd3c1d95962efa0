package acct.formats.dataset;

/** What an event is. A directive and the routine that does the same have one kind. */
public enum Kind {
    COMPUTE,
    ENTER_DATA,
    EXIT_DATA,
    UPDATE,
    WAIT,
    TEST,
    HOST_DATA,
    MEMCPY,
    ALLOCATE,
    FREE,
    QUERY,
    INIT,
    SET_DEVICE,
    SHUTDOWN
}
