package acct.analyzers.replay;

import static acct.formats.parquet.Column.NULL;

import acct.formats.dataset.CudaCallRow;
import acct.formats.dataset.Dataset;
import acct.formats.dataset.ProcessRow;
import acct.formats.dataset.Tables;
import java.io.IOException;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** A row of the cuda_calls table. Numbers that it lacks are NULL. */
public record CudaCall(
        long thread,
        long startNs,
        long endNs,
        CudaCallRow.Action action,
        @Nullable String name,
        @Nullable String kernel,
        long context,
        long stream,
        long handle,
        long bytes,
        @Nullable String file,
        @Nullable Integer line,
        @Nullable String function) {

    private static final Layout LAYOUT = new Layout(Tables.CUDA_CALLS, false);
    private static final int THREAD = LAYOUT.column("thread");
    private static final int START_NS = LAYOUT.column("start_ns");
    private static final int END_NS = LAYOUT.column("end_ns");
    private static final int ACTION = LAYOUT.column("action");
    private static final int NAME = LAYOUT.column("name");
    private static final int KERNEL = LAYOUT.column("kernel");
    private static final int CONTEXT = LAYOUT.column("context");
    private static final int STREAM = LAYOUT.column("stream");
    private static final int HANDLE = LAYOUT.column("handle");
    private static final int BYTES = LAYOUT.column("bytes");
    private static final int FILE = LAYOUT.column("file");
    private static final int LINE = LAYOUT.column("line");
    private static final int FUNCTION = LAYOUT.column("function");

    /** In the order in which they returned; those that never did come last. */
    public static void forEach(Dataset dataset, ProcessRow process, Consumer<CudaCall> visitor) throws IOException {
        try (Cursors cursors = new Cursors(dataset, process.process())) {
            for (Cursor row = cursors.open(LAYOUT); row.next(); ) {
                visitor.accept(new CudaCall(
                        row.get(THREAD),
                        row.get(START_NS),
                        row.get(END_NS),
                        row.constant(ACTION, CudaCallRow.Action.class),
                        row.text(NAME),
                        row.text(KERNEL),
                        row.get(CONTEXT),
                        row.get(STREAM),
                        row.get(HANDLE),
                        row.get(BYTES),
                        row.text(FILE),
                        row.get(LINE) == NULL ? null : (int) row.get(LINE),
                        row.text(FUNCTION)));
            }
        }
    }
}
