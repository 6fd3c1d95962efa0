package acct.formats.dataset;

import static acct.formats.parquet.Column.NULL;

import java.io.Closeable;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** Writes one process's file of the counters table. */
public final class PassWriter implements Closeable {
    private final RowWriter row;
    private final int process;
    private long passes;

    public PassWriter(DatasetBuilder dataset, int process) throws IOException {
        this.row = new RowWriter(dataset, Tables.COUNTERS, process);
        this.process = process;
    }

    public void add(Pass pass) throws IOException {
        for (Count count : pass.counts) {
            Counter counter = count.counter();
            row.number(process).text(counter.name()).number(cell(count.value())).number(cell(count.realValue()));
            row.text(counter.unit())
                    .constant(counter.scope())
                    .constant(counter.mode())
                    .number(counter.level() ? 1 : 0);
            row.number(cell(count.coverage())).number(cell(count.spread())).number(cell(count.expected()));
            row.text(count.reason()).number(passes).constant(pass.kind).text(pass.region);
            row.number(cell(pass.thread))
                    .number(cell(pass.tid))
                    .number(cell(pass.seq))
                    .number(cell(pass.site));
            row.text(pass.file).number(cell(pass.line));
            row.number(cell(pass.startNs)).number(cell(pass.durationNs)).number(cell(pass.cpuNs));
            row.number(cell(pass.nested)).number(cell(pass.contextSwitches)).number(cell(pass.migrations));
            row.end();
        }
        passes++;
    }

    private static long cell(@Nullable Long value) {
        return value == null ? NULL : value;
    }

    private static long cell(@Nullable Double value) {
        // The bits of -0.0 are those of NULL.
        return value == null ? NULL : Double.doubleToLongBits(value + 0.0);
    }

    @Override
    public void close() throws IOException {
        row.close();
    }
}
