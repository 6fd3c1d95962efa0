package acct.analyzers.replay;

import acct.formats.dataset.Dataset;
import acct.formats.dataset.Rows;
import java.io.Closeable;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Executor;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import org.jspecify.annotations.Nullable;

/** The open tables of one process, and the thread that decodes them ahead of the replay. */
final class Cursors implements Closeable, Executor {
    private final Dataset dataset;
    private final int process;
    private final List<Cursor> all = new ArrayList<>();
    private @Nullable ExecutorService decoder;

    Cursors(Dataset dataset, int process) {
        this.dataset = dataset;
        this.process = process;
    }

    Cursor open(Layout layout) throws IOException {
        Rows rows = dataset.rows(layout.table, process, layout.names.toArray(new String[0]));
        all.add(new Cursor(layout, rows, this));
        return all.get(all.size() - 1);
    }

    @Override
    public void execute(Runnable decoding) {
        decoder = decoder != null ? decoder : Executors.newSingleThreadExecutor();
        decoder.execute(decoding);
    }

    @Override
    public void close() throws IOException {
        if (decoder != null) {
            decoder.shutdown();
        }
        for (Cursor cursor : all) {
            cursor.close();
        }
    }
}
