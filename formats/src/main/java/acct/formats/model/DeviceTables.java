package acct.formats.model;

import static acct.formats.parquet.Column.NULL;

import acct.formats.dataset.DatasetBuilder;
import acct.formats.dataset.RowWriter;
import acct.formats.dataset.Tables;
import java.io.Closeable;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Writes one process's device work, stream waits and NVTX ranges. */
public final class DeviceTables implements Closeable {
    /** Past this, a program that never ends its ranges has them written as unended at once. */
    private static final int MOST_OPEN_RANGES = 100_000;

    private final int process;
    private final RowWriter work;
    private final RowWriter waits;
    private final RowWriter ranges;
    private final Map<Object, Deque<Range>> open = new LinkedHashMap<>();
    private int openCount;

    private record Range(long thread, @Nullable String name, long startNs, long firstSeq) {}

    public DeviceTables(DatasetBuilder dataset, int process) throws IOException {
        this.process = process;
        work = new RowWriter(dataset, Tables.DEVICE_WORK, process);
        waits = new RowWriter(dataset, Tables.STREAM_WAITS, process);
        ranges = new RowWriter(dataset, Tables.NVTX_RANGES, process);
    }

    public void work(DeviceWork done, long seq, long site, long queue) throws IOException {
        work.number(process).number(seq).number(site).constant(done.kind).number(done.startNs);
        work.number(done.endNs - done.startNs).number(done.device).number(queue).number(done.stream);
        work.number(done.callStartNs).number(done.callEndNs == NULL ? NULL : done.callEndNs - done.callStartNs);
        work.number(done.bytes).number(done.pageable).text(done.name);
        work.number(done.blocks).number(done.multiprocessors).end();
    }

    public void streamWait(long seq, long startNs, long waiting, long awaited, long upToNs) throws IOException {
        waits.number(process).number(seq).number(startNs);
        waits.number(waiting).number(awaited).number(upToNs).end();
    }

    /** Ranges with equal keys nest. */
    public void beginRange(Object key, long thread, @Nullable String name, long startNs, long nextSeq)
            throws IOException {
        if (openCount == MOST_OPEN_RANGES) {
            writeUnended();
        }
        openCount++;
        open.computeIfAbsent(key, any -> new ArrayDeque<>(1)).push(new Range(thread, name, startNs, nextSeq));
    }

    public void endRange(Object key, long endNs, long nextSeq) throws IOException {
        Deque<Range> stack = open.get(key);
        if (stack != null) {
            Range range = stack.pop();
            openCount--;
            write(range, endNs - range.startNs(), nextSeq);
            if (stack.isEmpty()) {
                open.remove(key);
            }
        }
    }

    private void write(Range range, long durationNs, long endSeq) throws IOException {
        ranges.number(process).number(range.thread()).text(range.name()).number(range.startNs());
        ranges.number(durationNs).number(range.firstSeq()).number(endSeq).end();
    }

    private void writeUnended() throws IOException {
        for (Deque<Range> stack : open.values()) {
            for (Range range : stack) {
                write(range, NULL, NULL);
            }
        }
        open.clear();
        openCount = 0;
    }

    public long workCount() {
        return work.rows();
    }

    @Override
    public void close() throws IOException {
        try (work;
                waits;
                ranges) {
            writeUnended();
        }
    }
}
