package acct.formats.raw;

/** Why the collector gave up. The ordinal is the number in raw files, so add at the end only. */
enum StopReason {
    NONE(""),
    DISK_FULL("the disk or the quota was full"),
    SIZE_LIMIT("the file size limit was reached"),
    FILE_LOST("the program closed the file"),
    NO_MEMORY("there was no memory left"),
    WRITE_FAILED("a write failed"),
    NO_SPOOL("no local folder took the spool file");

    private final String phrase;

    StopReason(String phrase) {
        this.phrase = phrase;
    }

    static String phrase(int number) {
        return number > 0 && number < values().length ? values()[number].phrase : "reason " + number;
    }
}
