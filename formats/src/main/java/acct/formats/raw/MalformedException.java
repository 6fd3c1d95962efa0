package acct.formats.raw;

/** Bytes that are no valid record. It never leaves the package: the rest of the chunk counts as lost. */
public final class MalformedException extends Exception {
    private static final long serialVersionUID = 1;

    MalformedException() {
        super(null, null, false, false);
    }
}
