package acct.formats.raw;

/** Why the collector gave up. The ordinal is the number in raw files, so add at the end only. */
enum StopReason {
    NONE(""),
    DISK_FULL("the disk or the quota was full; free some space, or record elsewhere with -o"),
    SIZE_LIMIT("the file size limit was reached; raise it with ulimit -f"),
    FILE_LOST("the program closed the file; do not move it during the run"),
    NO_MEMORY("there was no memory left; record a smaller case"),
    WRITE_FAILED("a write failed; record elsewhere with -o"),
    NO_SPOOL("no local folder took the spool file; set ACCT_SPOOL");

    private final String phrase;

    StopReason(String phrase) {
        this.phrase = phrase;
    }

    static String phrase(int number) {
        return number > 0 && number < values().length ? values()[number].phrase : "reason " + number;
    }
}
