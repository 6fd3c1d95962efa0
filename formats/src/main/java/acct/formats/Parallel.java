package acct.formats;

import java.io.IOException;
import java.io.InterruptedIOException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.function.Consumer;

/** Runs one task for each process of a run, on all cores. */
public final class Parallel {
    /** Each task holds buffers and open files, so more than this would break the memory limit on a large node. */
    private static final int MOST_AT_ONCE =
            (int) Math.max(1, Runtime.getRuntime().maxMemory() / (96 << 20));

    private Parallel() {}

    public interface Task<R> {
        R run(int index) throws IOException;
    }

    /** The results of tasks 0 to {@code count - 1}, in that order. */
    public static <R> List<R> map(int count, Task<R> task) throws IOException {
        List<R> results = new ArrayList<>();
        forEachInOrder(count, task, results::add);
        return results;
    }

    /** Hands the results over in order, on the caller's thread, and holds only a few at a time. */
    public static <R> void forEachInOrder(int count, Task<R> task, Consumer<R> consumer) throws IOException {
        if (count == 1) {
            consumer.accept(task.run(0));
            return;
        }
        int threads = Math.min(MOST_AT_ONCE, Runtime.getRuntime().availableProcessors());
        ExecutorService pool = Executors.newFixedThreadPool(threads);
        try {
            Deque<Future<R>> running = new ArrayDeque<>();
            for (int next = 0; next < count || !running.isEmpty(); ) {
                if (next < count && running.size() < 2 * threads + 4) {
                    int index = next++;
                    running.add(pool.submit(() -> task.run(index)));
                } else {
                    consumer.accept(running.remove().get());
                }
            }
        } catch (ExecutionException e) {
            if (e.getCause() instanceof IOException failure) {
                throw failure;
            } else if (e.getCause() instanceof Error error) {
                throw error;
            }
            throw e.getCause() instanceof RuntimeException bug ? bug : new IllegalStateException(e);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new InterruptedIOException("interrupted");
        } finally {
            pool.shutdownNow();
        }
    }
}
