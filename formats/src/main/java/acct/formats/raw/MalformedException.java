package acct.formats.raw;

/** Bytes that are no valid record. The rest of the chunk counts as lost, or for a note's fields, that note. */
public final class MalformedException extends Exception {
    private static final long serialVersionUID = 1;

    public MalformedException() {
        super(null, null, false, false);
    }
}
