package acct.formats.raw;

/** The numbers of docs/raw-format.md. A test compares them with the collector's format.h. */
final class Format {
    static final long FILE_MAGIC = 0x1a0a0d5443434189L;
    static final long CHUNK_MAGIC = 0x4b4e484354434189L;
    static final long SUMMARY_MAGIC = 0x4d4d555354434189L;
    static final long CHUNK_SEALED = 0x80000000L;

    static final int FORMAT_VERSION = 3;
    static final int MAX_CHUNK = 1048576;
    static final int MAX_IDS = 8192;
    static final int MAX_DEPTH = 16;
    static final int MAX_VARIED = 385;
    static final int ADDRESS_SLOTS = 8;
    static final int RUN_ID_SIZE = 128;
    static final int SUMMARY_SIZE = 14;

    static final int FLAG_FORKED = 1;
    static final int FLAG_ERRORS = 4;
    static final int FLAG_SIBLING = 2;
    static final int FLAG_IDLE = 8;
    static final int FLAG_ESCAPED = 16;
    static final int FLAG_STATIC = 32;

    static final int CALL_HOST_FALLBACK = 1;
    static final int CALL_TRUNCATED = 2;

    static final int HEAD_GENERAL = 0;
    static final int HEAD_BEGIN = 1;
    static final int HEAD_END = 2;
    static final int HEAD_END_WITH_RESULT = 3;

    static final int RECORD_VARIED_BEGIN = 0;
    static final int RECORD_MODULE = 1;
    static final int RECORD_DEVICE = 2;
    static final int RECORD_CALL_SITE = 3;
    static final int RECORD_CALLBACK_SITE = 4;
    static final int RECORD_SHAPE = 5;
    static final int RECORD_NOTE = 6;
    static final int RECORD_SUMMARY = 7;

    static final int DETAIL_NONE = 0;
    static final int DETAIL_DATA = 1;
    static final int DETAIL_LAUNCH = 2;

    private Format() {}
}
