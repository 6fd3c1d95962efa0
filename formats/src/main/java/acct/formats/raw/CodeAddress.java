package acct.formats.raw;

/**
 * A place in an executable or a library.
 *
 * @param offset the address without the load bias, as addr2line takes it
 */
public record CodeAddress(Binary binary, long offset) {

    /**
     * An executable or a library as it was during the run.
     *
     * @param path absolute
     * @param buildId in lower-case hex; empty if the file has none
     * @param modifiedNs the file's modification time since the epoch; 0 if unknown
     */
    public record Binary(String path, String buildId, long modifiedNs) {}
}
