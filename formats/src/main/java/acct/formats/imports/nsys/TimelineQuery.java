package acct.formats.imports.nsys;

import java.io.IOException;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.List;
import java.util.StringJoiner;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The query that puts the rows of an export's tables in the order in which the host began them. */
final class TimelineQuery {
    static final String PREFIX = "CUPTI_ACTIVITY_KIND_";
    static final String CALLS = PREFIX + "RUNTIME";

    // The result's columns. Unknown numbers are -1.
    static final int START = 1;
    static final int END = 2;
    static final int SOURCE = 3;
    /** The eventKind, copyKind or syncType. */
    static final int KIND = 4;
    /** The globalTid; without the thread's bits where no call was traced. */
    static final int THREAD = 5;

    static final int DEVICE = 6;
    static final int STREAM = 7;
    /** The string of the function or of the CUDA call. */
    static final int FUNCTION = 8;
    /** The string of the variable or of the kernel; for a wait or a record, the CUDA event. */
    static final int SUBJECT = 9;
    /** The bytes; for a wait or a record, the eventSyncId. */
    static final int AMOUNT = 10;
    /** The string of the file; for CUDA, the call's return value. */
    static final int FILE = 11;

    static final int RESULT = FILE;
    /** The line; for CUDA, the context. */
    static final int LINE = 12;

    static final int CONTEXT = LINE;
    /** The DeviceType; for a kernel its blocks, for a copy the kind of the host's memory, for a range its text. */
    static final int DETAIL = 13;

    /** When the device began and ended the work. */
    static final int DEVICE_START = 14;

    static final int DEVICE_END = 15;

    /** Work whose call was not traced was asked for before the next call that was, and before the device began it. */
    private static final String LATEST_LAUNCH =
            "min(a.start, ifnull((SELECT n.start - 1 FROM temp.calls n WHERE a.correlationId > 0"
                    + " AND n.process = a.globalPid >> 24 AND n.id > +a.correlationId ORDER BY n.id LIMIT 1), a.start))";

    private static final String NVTX = "NVTX_EVENTS";

    /** Marks, ranges that are pushed and popped, and ranges that are started and ended. */
    private static final String IS_RANGE = "eventType IN (34, 59, 60) AND globalTid IS NOT NULL";

    /** In the order in which rows with the same times enclose each other. */
    enum Source {
        RANGE_START,
        OPENACC_OTHER,
        OPENACC_LAUNCH,
        OPENACC_DATA,
        KERNEL,
        MEMCPY,
        MEMSET,
        SYNCHRONIZATION,
        CUDA_EVENT,
        FAILED_CALL,
        RANGE_END;

        static final List<Source> ALL = List.of(values());

        String table() {
            return this == RANGE_START || this == RANGE_END ? NVTX : this == FAILED_CALL ? CALLS : PREFIX + name();
        }

        boolean isOpenAcc() {
            return name().startsWith("OPENACC");
        }
    }

    private final Export export;

    TimelineQuery(Export export) {
        this.export = export;
    }

    boolean isEmpty() {
        return Source.ALL.stream()
                .noneMatch(
                        source -> export.has(source.table()) && !source.table().equals(NVTX));
    }

    /** About how many rows its tables have. */
    long rows() throws SQLException, IOException {
        long[] rows = {0};
        for (Source source : Source.ALL) {
            if (export.has(source.table())) {
                export.forEach("SELECT count(*) FROM " + source.table(), row -> rows[0] += row.getLong(1));
            }
        }
        return rows[0];
    }

    void forEach(Export.Task<ResultSet> task) throws SQLException, IOException {
        // A runtime call and the driver call inside it can share their id; the outer one is kept.
        export.execute(
                "CREATE TEMP TABLE calls(id, process, start, end, thread, name, result, PRIMARY KEY (process, id)) WITHOUT ROWID");
        if (export.has(CALLS)) {
            export.execute(
                    "INSERT INTO temp.calls SELECT correlationId, globalTid >> 24, start, end, globalTid, nameId, returnValue FROM "
                            + CALLS
                            + " WHERE correlationId IS NOT NULL AND globalTid IS NOT NULL ON CONFLICT DO UPDATE SET"
                            + " (start, end, name, result) = (excluded.start, excluded.end, excluded.name, excluded.result) WHERE excluded.start < start");
        }
        StringJoiner union = new StringJoiner(" UNION ALL ", "", " ORDER BY 1, 2 DESC, " + DEVICE_START + ", 3");
        for (int i = 0; i < Source.ALL.size(); i++) {
            Source source = Source.ALL.get(i);
            if (export.has(source.table())) {
                union.add(
                        switch (source) {
                            case RANGE_START -> rangeStarts(i);
                            case RANGE_END -> rangeEnds(i);
                            case FAILED_CALL -> failedCalls(i);
                            default -> source.isOpenAcc() ? openAcc(source, i) : cuda(source, i);
                        });
            }
        }
        export.forEach(union.toString(), task);
    }

    private String rangeStarts(int number) {
        return "SELECT start, ifnull(end, start), " + number + ", 0, globalTid, 0, 0, 0, "
                + optional(Source.RANGE_START, "textId") + ", rowid, 0, 0, substr(text, 1, 1000), 0, 0 FROM " + NVTX
                + " WHERE " + IS_RANGE;
    }

    private static String rangeEnds(int number) {
        return "SELECT max(start, ifnull(end, start)), -2, " + number
                + ", 0, globalTid, 0, 0, 0, 0, rowid, 0, 0, 0, 0, 0 FROM " + NVTX + " WHERE " + IS_RANGE
                + " AND (end IS NOT NULL OR eventType = 34)";
    }

    private static String failedCalls(int number) {
        return "SELECT start, end, " + number
                + ", 0, ifnull(globalTid, 0), 0, 0, nameId, 0, 0, returnValue, 0, 0, 0, 0 FROM " + CALLS
                + " WHERE returnValue NOT IN (0, " + FailedCalls.ANSWERS + ")";
    }

    private String openAcc(Source source, int number) {
        return "SELECT start, end, " + number + ", eventKind, ifnull(globalTid, 0), "
                + optional(
                        source,
                        "cuDeviceId",
                        "cuStreamId",
                        "funcName",
                        "varName",
                        "bytes",
                        "srcFile",
                        "lineNo",
                        "DeviceType")
                + ", 0, 0 FROM " + source.table();
    }

    private String cuda(Source source, int number) {
        String kind = source == Source.MEMCPY ? "copyKind" : source == Source.SYNCHRONIZATION ? "syncType" : "0";
        String details = switch (source) {
            case KERNEL -> optional(source, "shortName", "bytes");
            case MEMCPY, MEMSET -> "-1, bytes";
            default -> optional(source, "eventId", "eventSyncId");
        };
        String detail = switch (source) {
            case KERNEL ->
                export.column(source.table(), "gridX", "NULL").equals("NULL") ? "-1" : "gridX * gridY * gridZ";
            case MEMCPY -> "min(" + optional(source, "srcKind", "dstKind") + ")";
            default -> "-1";
        };
        // An event's record has no host time of its own, and a wait has no other.
        String start = source == Source.CUDA_EVENT ? "c.start" : "ifnull(c.start, " + LATEST_LAUNCH + ")";
        String end = source == Source.SYNCHRONIZATION ? "ifnull(c.end, a.end)" : "ifnull(c.end, -1)";
        return "SELECT " + start + ", " + end + ", " + number + ", " + kind
                + ", coalesce(c.thread, globalPid, 0), deviceId, streamId,"
                + " ifnull(c.name, -1), " + details + ", ifnull(c.result, 0), contextId, " + detail
                + (source == Source.CUDA_EVENT ? ", 0, 0" : ", a.start, a.end") + " FROM " + source.table()
                + " a "
                + (source == Source.CUDA_EVENT ? "CROSS" : "LEFT")
                + " JOIN temp.calls c ON c.id = +correlationId AND c.process = globalPid >> 24";
    }

    private String optional(Source source, String... names) {
        return Stream.of(names)
                .map(name -> "ifnull(" + export.column(source.table(), name, "NULL") + ", -1)")
                .collect(Collectors.joining(", "));
    }
}
