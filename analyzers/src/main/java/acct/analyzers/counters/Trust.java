package acct.analyzers.counters;

/** How far a count can be believed, from least to most. */
enum Trust {
    NOT_COUNTED("not counted"),
    DEAD("dead"),
    WRAPPED("wrapped"),
    IMPOSSIBLE("impossible"),
    EXTRAPOLATED("extrapolated"),
    MISMATCH("not as expected"),
    COMPARABLE("to compare only"),
    SUSPECT("suspect"),
    ESTIMATE("estimate"),
    PLAUSIBLE("plausible"),
    AS_EXPECTED("as expected");

    final String words;

    Trust(String words) {
        this.words = words;
    }

    /** Whether a rate made from it means anything. */
    boolean isUsable() {
        return compareTo(EXTRAPOLATED) > 0;
    }
}
