package acct.analyzers.profile;

import static acct.formats.parquet.Column.NULL;

import acct.formats.dataset.Dataset;
import acct.formats.dataset.Rows;
import acct.formats.dataset.Tables;
import java.io.Closeable;
import java.io.IOException;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** One process's counter readings. */
public final class CounterCursor implements Closeable {
    private static final int NAME = 0;
    private static final int VALUE = 1;
    private static final int REAL_VALUE = 2;
    private static final int UNIT = 3;
    private static final int IS_LEVEL = 4;
    private static final int COVERAGE = 5;
    private static final int REASON = 6;
    private static final int KIND = 7;
    private static final int REGION = 8;
    private static final int THREAD = 9;
    private static final int SITE = 10;
    private static final int START_NS = 11;
    private static final int DURATION_NS = 12;

    private final Rows rows;

    public CounterCursor(Dataset dataset, int process) throws IOException {
        rows = dataset.rows(
                Tables.COUNTERS,
                process,
                "name",
                "value",
                "real_value",
                "unit",
                "is_level",
                "coverage",
                "reason",
                "kind",
                "region",
                "thread",
                "site",
                "start_ns",
                "duration_ns");
    }

    public boolean next() throws IOException {
        return rows.next();
    }

    public String name() {
        return String.valueOf(rows.text(NAME));
    }

    /** NaN if nothing was counted. */
    public double value() {
        if (rows.get(REAL_VALUE) != NULL) {
            return Double.longBitsToDouble(rows.get(REAL_VALUE));
        }
        return rows.get(VALUE) == NULL ? Double.NaN : (double) rows.get(VALUE);
    }

    public @Nullable String unit() {
        return rows.text(UNIT);
    }

    boolean isLevel() {
        return rows.get(IS_LEVEL) == 1;
    }

    double coverage() {
        return rows.get(COVERAGE) == NULL ? 1 : Double.longBitsToDouble(rows.get(COVERAGE));
    }

    @Nullable
    String reason() {
        return rows.text(REASON);
    }

    public String kind() {
        return String.valueOf(rows.text(KIND));
    }

    /** The kind, if it has no name. */
    public String region() {
        return Objects.requireNonNullElse(rows.text(REGION), kind());
    }

    /** Negative if it is not known. */
    public long thread() {
        return rows.get(THREAD);
    }

    public int site() {
        return rows.get(SITE) == NULL ? Span.NO_SITE : (int) rows.get(SITE);
    }

    public boolean hasTimes() {
        return rows.get(START_NS) != NULL && rows.get(DURATION_NS) != NULL;
    }

    public long startNs() {
        return rows.get(START_NS);
    }

    public long durationNs() {
        return rows.get(DURATION_NS);
    }

    @Override
    public void close() throws IOException {
        rows.close();
    }
}
