package acct.formats.parquet;

import java.io.IOException;
import java.io.InterruptedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Executor;
import java.util.concurrent.Executors;
import java.util.concurrent.FutureTask;

/** One table's outstanding jobs. Whoever waits runs those that no thread has taken, so a small table needs no pool. */
final class Workers {
    private final List<FutureTask<?>> jobs = new ArrayList<>();

    private static final class Pool {
        static final Executor SHARED =
                Executors.newFixedThreadPool(Math.max(1, Runtime.getRuntime().availableProcessors() - 1), job -> {
                    Thread thread = new Thread(job, "acct-parquet");
                    thread.setDaemon(true);
                    return thread;
                });
    }

    void add(Runnable job, boolean inBackground) {
        FutureTask<?> task = new FutureTask<>(Executors.callable(job));
        jobs.add(task);
        if (inBackground) {
            Pool.SHARED.execute(task);
        }
    }

    /** Returns when all jobs are done, or throws what the first of them threw. */
    void finish() throws IOException {
        try {
            for (FutureTask<?> job : jobs) {
                job.run();
            }
            for (FutureTask<?> job : jobs) {
                job.get();
            }
            jobs.clear();
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new InterruptedIOException("interrupted");
        } catch (ExecutionException e) {

            if (e.getCause() instanceof RuntimeException cause) {
                throw cause;
            }
            if (e.getCause() instanceof Error cause) {
                throw cause;
            }
            throw new IllegalStateException(e.getCause());
        }
    }

    /** Drops the jobs that have not started. */
    void cancel() {
        for (FutureTask<?> job : jobs) {
            job.cancel(false);
        }
    }
}
