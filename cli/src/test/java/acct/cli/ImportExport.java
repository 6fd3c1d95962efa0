package acct.cli;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Writes an export of Nsight Systems, one call after the other. Every edge takes 10 ns. */
final class ImportExport {
    static final int LAUNCH = 4;
    static final int UPLOAD = 5;
    static final int DOWNLOAD = 6;
    static final int WAIT = 7;
    static final int COMPUTE = 9;
    static final int UPDATE = 10;
    static final int ENTER_DATA = 11;
    private static final long PID = (1L << 48) + (4711L << 24);
    private static final String KIND = "CUPTI_ACTIVITY_KIND_";

    private final List<String> statements = new ArrayList<>();
    private final List<String> strings = new ArrayList<>();
    private long now;
    private int calls;
    private long thread = PID + 1;
    private int line;
    private int stream;

    ImportExport() throws IOException {
        sql(Files.readString(Workspace.TESTDATA.resolve("imports/nsys_schema.sql")));
        sql(
                "INSERT INTO TARGET_INFO_SYSTEM_ENV VALUES ('TOKEN', 'hunter2'); INSERT INTO TARGET_INFO_GPU VALUES (5, 1, 80)");
    }

    ImportExport sql(String script) {
        statements.add(script);
        return this;
    }

    ImportExport onThread(int number) {
        thread = PID + number;
        return this;
    }

    private int string(String text) {
        if (!strings.contains(text)) {
            strings.add(text);
            insert("StringIds", strings.size(), "'" + text + "'");
        }
        return strings.indexOf(text) + 1;
    }

    private void insert(String table, Object... values) {
        sql(Stream.of(values)
                .map(String::valueOf)
                .collect(Collectors.joining(", ", "INSERT INTO " + table + " VALUES (", ")")));
    }

    private long tick() {
        now += 10;
        return now;
    }

    /** An OpenACC operation of wave.c. */
    void construct(int kind, int reportedLine, int onStream, Runnable inside) {
        line = reportedLine;
        stream = onStream;
        openAcc("OTHER", kind, "", inside);
    }

    private void openAcc(String table, int kind, String more, Runnable inside) {
        long start = tick();
        inside.run();
        insert(
                KIND + "OPENACC_" + table,
                start,
                tick(),
                thread,
                kind,
                4,
                line,
                1,
                stream,
                string("wave.c"),
                string("step") + more);
    }

    void launch() {
        openAcc("LAUNCH", LAUNCH, "", () -> kernel("cuLaunchKernel", stream, "step_gpu"));
    }

    void transfer(int kind, String variable, long bytes) {
        openAcc(
                "DATA",
                kind,
                ", " + bytes + ", " + string(variable),
                () -> copy("cuMemcpyAsync", stream, kind == UPLOAD ? 1 : 2, bytes));
    }

    /** As in exports up to 2022: it has no size, and its stream need not be its construct's. */
    void oldTransfer(int kind, int onStream, long bytes) {
        stream = onStream;
        openAcc("OTHER", kind, "", () -> copy("cuMemcpyAsync", stream, kind == UPLOAD ? 1 : 2, bytes));
    }

    void implicitWait() {
        openAcc("OTHER", WAIT, "", () -> sync("cuStreamSynchronize", 3, stream, -1, 0));
    }

    int call(String name, int result) {
        insert(KIND + "RUNTIME", tick(), tick(), thread, ++calls, string(name), result);
        return calls;
    }

    void kernel(String call, int onStream, String name) {
        int id = call(call, 0);
        insert(KIND + "KERNEL", now + 1, now + 8, 1, 2, onStream, id, PID, string(name), 4, 2, 1);
    }

    void copy(String call, int onStream, int copyKind, long bytes) {
        int id = call(call, 0);
        insert(
                KIND + "MEMCPY",
                now + 1,
                now + 4,
                1,
                2,
                onStream,
                id,
                PID,
                bytes,
                copyKind,
                copyKind == 1 ? 0 : 2,
                copyKind == 2 ? 1 : 2);
    }

    /** As in real exports, the row names device 0 whatever the context's device is. */
    void sync(String call, int type, long onStream, long event, int result) {
        int id = call(call, result);
        insert(
                KIND
                        + "SYNCHRONIZATION(start, end, deviceId, contextId, streamId, correlationId, globalPid, syncType, eventId)",
                now - 9,
                now - 1,
                0,
                2,
                onStream & 0xffff_ffffL,
                id,
                PID,
                type,
                event & 0xffff_ffffL);
    }

    /** Adds what schema 3.25 has. */
    ImportExport newSchema() {
        return sql("ALTER TABLE " + KIND + "SYNCHRONIZATION ADD eventSyncId; CREATE TABLE " + KIND
                + "CUDA_EVENT(deviceId, contextId, streamId, correlationId INTEGER, globalPid, eventId, eventSyncId)");
    }

    void recordEvent(int onStream, int event) {
        insert(KIND + "CUDA_EVENT", 1, 2, onStream, call("cudaEventRecord_v3020", 0), PID, event, "NULL");
    }

    void range(String name, Runnable inside) {
        long start = tick();
        inside.run();
        insert("NVTX_EVENTS", start, tick(), 59, "NULL", thread, string(name));
    }

    /** Like a real export, it has no table without rows. */
    Path write(Path file) throws SQLException {
        try (Connection connection = DriverManager.getConnection("jdbc:sqlite:" + file.toUri());
                Statement statement = connection.createStatement()) {
            statement.executeUpdate("BEGIN;" + String.join(";", statements) + ";COMMIT");
            for (String table : List.of(
                    "OPENACC_OTHER",
                    "OPENACC_LAUNCH",
                    "OPENACC_DATA",
                    "RUNTIME",
                    "KERNEL",
                    "MEMCPY",
                    "SYNCHRONIZATION")) {
                if (statements.stream().noneMatch(sql -> sql.startsWith("INSERT INTO " + KIND + table))) {
                    statement.executeUpdate("DROP TABLE " + KIND + table);
                }
            }
        }
        return file;
    }
}
