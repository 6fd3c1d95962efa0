package acct.formats.nsys;

import java.io.IOException;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.List;
import java.util.StringJoiner;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The query that puts the rows of an export's tables in the order in which the host began them. */
final class Timeline {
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
    static final int DEVICE_TYPE = 13;

    /** In the order in which rows with the same times enclose each other. */
    enum Source {
        OPENACC_OTHER,
        OPENACC_LAUNCH,
        OPENACC_DATA,
        KERNEL,
        MEMCPY,
        MEMSET,
        SYNCHRONIZATION,
        CUDA_EVENT;

        static final List<Source> ALL = List.of(values());

        String table() {
            return PREFIX + name();
        }

        boolean isOpenAcc() {
            return name().startsWith("OPENACC");
        }
    }

    private final Export export;

    Timeline(Export export) {
        this.export = export;
    }

    boolean isEmpty() {
        return Source.ALL.stream().noneMatch(source -> export.has(source.table()));
    }

    void forEach(Export.Task<ResultSet> task) throws SQLException, IOException {
        // A runtime call and the driver call inside it can share their id; the outer one is kept.
        export.execute(
                "CREATE TEMP TABLE calls(id, process, start, end, thread, name, result, PRIMARY KEY (id, process)) WITHOUT ROWID");
        if (export.has(CALLS)) {
            export.execute(
                    "INSERT INTO temp.calls SELECT correlationId, globalTid >> 24, start, end, globalTid, nameId, returnValue FROM "
                            + CALLS
                            + " WHERE correlationId IS NOT NULL AND globalTid IS NOT NULL ON CONFLICT DO UPDATE SET"
                            + " (start, end, name, result) = (excluded.start, excluded.end, excluded.name, excluded.result) WHERE excluded.start < start");
        }
        StringJoiner union = new StringJoiner(" UNION ALL ", "", " ORDER BY 1, 2 DESC, 3");
        for (int i = 0; i < Source.ALL.size(); i++) {
            Source source = Source.ALL.get(i);
            if (export.has(source.table())) {
                union.add(source.isOpenAcc() ? openAcc(source, i) : cuda(source, i));
            }
        }
        export.forEach(union.toString(), task);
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
                + " FROM " + source.table();
    }

    private String cuda(Source source, int number) {
        String kind = source == Source.MEMCPY ? "copyKind" : source == Source.SYNCHRONIZATION ? "syncType" : "0";
        String details = switch (source) {
            case KERNEL -> optional(source, "shortName", "bytes");
            case MEMCPY, MEMSET -> "-1, bytes";
            default -> optional(source, "eventId", "eventSyncId");
        };
        // An event's record has no host time of its own, and a wait has no other.
        String start = source == Source.CUDA_EVENT ? "c.start" : "ifnull(c.start, a.start)";
        String end = source == Source.SYNCHRONIZATION ? "ifnull(c.end, a.end)" : "ifnull(c.end, -1)";
        return "SELECT " + start + ", " + end + ", " + number + ", " + kind
                + ", coalesce(c.thread, globalPid, 0), deviceId, streamId,"
                + " ifnull(c.name, -1), " + details + ", ifnull(c.result, 0), contextId, -1 FROM " + source.table()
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
