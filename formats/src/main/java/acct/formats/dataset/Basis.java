package acct.formats.dataset;

/** How far a row about data can be relied on, from most to least. */
public enum Basis {
    CERTAIN,
    /** A device might have done otherwise, or the data was matched by name only. */
    ASSUMED,
    /** GCC copied a scalar that the directive does not name, and that the specification makes firstprivate. */
    IMPLICIT_SCALAR,
    /** The runtime's own copy of a descriptor or a pointer, which cannot conflict. */
    CAPTURED;

    public Basis weakest(Basis other) {
        return compareTo(other) >= 0 ? this : other;
    }
}
