package acct.formats.parquet;

/** Why a file cannot be decoded. {@link TableReader} adds the file's name and makes it an InputException. */
final class Malformed extends RuntimeException {
    private static final long serialVersionUID = 1;

    Malformed(String cause) {
        super(cause);
    }

    Malformed(String cause, Throwable detail) {
        super(cause, detail);
    }

    static void unless(boolean sound, String cause) {
        if (!sound) {
            throw new Malformed(cause);
        }
    }
}
