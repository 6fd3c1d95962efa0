package acct.formats.dataset;

import static acct.formats.parquet.Column.NULL;

import java.io.Closeable;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** Streams one process's rows of the counters table, a pass at a time. */
public final class PassReader implements Closeable {
    private static final int NAME = column("name");
    private static final int VALUE = column("value");
    private static final int REAL_VALUE = column("real_value");
    private static final int UNIT = column("unit");
    private static final int SCOPE = column("scope");
    private static final int MODE = column("mode");
    private static final int IS_LEVEL = column("is_level");
    private static final int COVERAGE = column("coverage");
    private static final int SPREAD = column("spread");
    private static final int EXPECTED = column("expected");
    private static final int REASON = column("reason");
    private static final int PASS = column("pass");
    private static final int KIND = column("kind");
    private static final int REGION = column("region");
    private static final int THREAD = column("thread");
    private static final int TID = column("tid");
    private static final int SEQ = column("seq");
    private static final int SITE = column("site");
    private static final int FILE = column("file");
    private static final int LINE = column("line");
    private static final int START = column("start_ns");
    private static final int DURATION = column("duration_ns");
    private static final int CPU = column("cpu_ns");
    private static final int NESTED = column("nested");
    private static final int SWITCHES = column("context_switches");
    private static final int MIGRATIONS = column("migrations");

    private final Rows rows;
    private boolean started;
    private boolean hasRow;

    public PassReader(Dataset dataset, int process) throws IOException {
        rows = dataset.rows(Tables.COUNTERS, process);
    }

    private static int column(String name) {
        return Tables.COUNTERS.column(name);
    }

    /** Null at the end. */
    public @Nullable Pass next() throws IOException {
        if (!started) {
            started = true;
            hasRow = rows.next();
        }
        if (!hasRow) {
            return null;
        }
        Pass pass = pass();
        long number = rows.get(PASS);
        do {
            pass.counts.add(count());
            hasRow = rows.next();
        } while (hasRow && rows.get(PASS) == number);
        return pass;
    }

    private Pass pass() throws IOException {
        Pass pass = new Pass(rows.constant(KIND, Pass.Kind.class), rows.text(REGION));
        pass.thread = whole(THREAD);
        pass.tid = whole(TID);
        pass.seq = whole(SEQ);
        pass.site = whole(SITE);
        pass.file = rows.text(FILE);
        pass.line = whole(LINE);
        pass.startNs = whole(START);
        pass.durationNs = whole(DURATION);
        pass.cpuNs = whole(CPU);
        pass.nested = whole(NESTED);
        pass.contextSwitches = whole(SWITCHES);
        pass.migrations = whole(MIGRATIONS);
        return pass;
    }

    private Count count() throws IOException {
        String name = rows.text(NAME);
        if (name == null) {
            throw rows.unexpected(NAME);
        }
        Counter counter = new Counter(
                name,
                rows.text(UNIT),
                rows.constant(SCOPE, Counter.Scope.class),
                rows.constant(MODE, Counter.Mode.class),
                rows.get(IS_LEVEL) == 1);
        return new Count(
                counter,
                whole(VALUE),
                real(REAL_VALUE),
                real(COVERAGE),
                real(SPREAD),
                real(EXPECTED),
                rows.text(REASON));
    }

    private @Nullable Long whole(int column) {
        return rows.get(column) == NULL ? null : rows.get(column);
    }

    private @Nullable Double real(int column) {
        return rows.get(column) == NULL ? null : Double.longBitsToDouble(rows.get(column));
    }

    @Override
    public void close() throws IOException {
        rows.close();
    }
}
