package acct.formats.model;

/** What a data clause, or an entry of a runtime's list of data, asks for. */
public enum Motion {
    /** A pointer, a descriptor, a value or a group's head: no data of its own. */
    NONE,
    /** Create or delete. */
    NEITHER,
    TO,
    FROM,
    BOTH,
    PRESENT,
    IF_PRESENT,
    /** A pointer into data that may be present. */
    POINTER_TARGET,
    DEVICE_POINTER;

    public boolean uploads() {
        return this == TO || this == BOTH;
    }

    public boolean downloads() {
        return this == FROM || this == BOTH;
    }
}
