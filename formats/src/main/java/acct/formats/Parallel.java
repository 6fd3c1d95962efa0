package acct.formats;

import com.sun.management.UnixOperatingSystemMXBean;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.lang.management.ManagementFactory;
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
public final class Parallel implements Scheduler {
    /** Each task holds buffers and open files, so more than this would break the memory limit on a large node. */
    private static final int MOST_AT_ONCE =
            (int) Math.max(1, Runtime.getRuntime().maxMemory() / (96 << 20));

    private static final int FEW_THREADS = 4;
    private static final int FILES_OF_A_TASK = 24;

    Parallel() {}

    public interface Job<R> {
        R run(int index) throws IOException;
    }

    /** The results of tasks 0 to {@code count - 1}, in that order. */
    public static <R> List<R> map(int count, Job<R> task) throws IOException {
        List<R> results = new ArrayList<>();
        forEachInOrder(count, count, task, results::add);
        return results;
    }

    @Override
    public <C, I, R> void forEachInOrder(
            C shared, Recipe<C> recipe, List<I> items, Task<C, I, R> task, Consumer<R> fold) throws IOException {
        forEachInOrder(items.size(), i -> task.run(shared, items.get(i)), fold);
    }

    /** Hands the results over in order, on the caller's thread, and holds only a few at a time. */
    public static <R> void forEachInOrder(int count, Job<R> task, Consumer<R> consumer) throws IOException {
        forEachInOrder(count, 2 * threads(count), task, consumer);
    }

    private static int threads(int count) {
        int threads =
                Math.min(Math.min(MOST_AT_ONCE, count), Runtime.getRuntime().availableProcessors());
        // Asking for the limit slows the start, and a few threads fit any.
        if (threads > FEW_THREADS
                && ManagementFactory.getOperatingSystemMXBean() instanceof UnixOperatingSystemMXBean system) {
            long free = system.getMaxFileDescriptorCount() - system.getOpenFileDescriptorCount();
            return (int) Math.max(1, Math.min(threads, free / FILES_OF_A_TASK));
        }
        return threads;
    }

    /** The same, with at most {@code held} tasks waiting, running or done before the oldest is handed over. */
    public static <R> void forEachInOrder(int count, int held, Job<R> task, Consumer<R> consumer) throws IOException {
        if (count == 0) {
            return;
        } else if (count == 1) {
            consumer.accept(task.run(0));
            return;
        }
        ExecutorService pool = Executors.newFixedThreadPool(threads(count));
        try {
            Deque<Future<R>> running = new ArrayDeque<>();
            for (int next = 0; next < count || !running.isEmpty(); ) {
                if (next < count && running.size() < held) {
                    int index = next++;
                    running.add(pool.submit(() -> task.run(index)));
                } else {
                    consumer.accept(await(running.remove()));
                }
            }
        } finally {
            pool.shutdownNow();
        }
    }

    /** A task's result, or what it threw. */
    public static <R> R await(Future<R> task) throws IOException {
        try {
            return task.get();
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
        }
    }
}
